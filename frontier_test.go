package nqueens_test

import (
	"errors"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func withPiece(name string, n int) board.Problem {
	return board.Problem{N: n, Rule: board.Rule{Piece: testkit.Piece(name)}}
}

// It is not among the contenders, which all take the classic rule.
func TestFrontierEqualsBruteForceOrRefuses(t *testing.T) {
	answered := 0
	for i, s := range ruledSamples(t, 360) {
		c := contender{Options: nqueens.Options{Strategy: "frontier", Jobs: 1 + i%3}}
		if _, err := nqueens.Solve(t.Context(), s.Problem, c.Options); errors.Is(err, nqueens.ErrUnsupported) {
			continue
		}
		answered++
		c.answers(t, s.Problem, s.all)
		if c.Unique = true; len(s.Clauses) == 0 {
			c.answers(t, s.Problem, s.unique)
		}
	}
	if answered < 50 {
		t.Errorf("only %d problems were answered", answered)
	}
}

func TestFrontierIsCheckedAndSaved(t *testing.T) {
	for _, p := range []board.Problem{withPiece("semiqueen", 10), withPiece("rook+king", 9), withPiece("rook+knight", 9)} {
		for _, unique := range []bool{false, true} {
			want := count(t, p, nqueens.Options{Strategy: "tightest", Unique: unique})
			o := nqueens.Options{Strategy: "frontier", Unique: unique}
			plan, err := nqueens.NewPlan(p, o)
			if err != nil {
				t.Fatal(err)
			}
			if got := totalOf(t, plan); got != want {
				t.Errorf("%v, unique=%v: the tasks add up to %d, want %d", p.Rule, unique, got, want)
			}
			o.Check = true
			if got := count(t, p, o); got != want {
				t.Errorf("%v, unique=%v: counted %d, want %d", p.Rule, unique, got, want)
			}
		}
	}
}

// A search would take hours.
func TestAutoCountsByFrontier(t *testing.T) {
	if got := count(t, withPiece("rook+king", 16), nqueens.Options{}); got != 2806878055610 {
		t.Errorf("got %d, want A002464(16)", got)
	}
	if _, err := nqueens.Count(t.Context(), withPiece("semiqueen", 30), nqueens.Options{}); !errors.Is(err, nqueens.ErrUnsupported) {
		t.Errorf("n=30: got %v, want a refusal of states that take terabytes", err)
	}
}
