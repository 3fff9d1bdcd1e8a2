package nqueens_test

import (
	"errors"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func onTorus(piece string, n int) board.Problem {
	return board.Problem{N: n, Rule: board.Rule{Piece: testkit.Piece(piece), Torus: true}}
}

var torusPieces = []string{"queen", "semiqueen", "superqueen", "rook", "rook+king", "rook+nightrider", "rook+rider:2,2", "semiqueen+leaper:2,3"}

func TestToriAgainstBruteForce(t *testing.T) {
	for _, piece := range torusPieces {
		for n := 1; n <= 7; n++ {
			p := onTorus(piece, n)
			all := testkit.BruteForce(p)
			for unique, want := range map[bool]int{false: len(all), true: len(leastOfEachClass(p, all))} {
				for _, strategy := range []nqueens.Strategy{"auto", "tightest", "sat"} {
					o := nqueens.Options{Strategy: strategy, Unique: unique, Tasks: "torus-1"}
					plan, err := nqueens.NewPlan(p, o)
					if err != nil {
						t.Fatal(err)
					}
					if got, inTasks := count(t, p, o), totalOf(t, plan); got != uint64(want) || inTasks != uint64(want) {
						t.Errorf("%s, n=%d, unique=%v: %s counts %d, and %d in tasks; want %d", piece, n, unique, strategy, got, inTasks, want)
					}
				}
			}
		}
	}
}

func TestToroidalQueens(t *testing.T) {
	for n, want := range map[int]uint64{11: 88, 13: 4524, 17: 140692, 19: 820496} { // OEIS A007705
		if got := count(t, onTorus("queen", n), nqueens.Options{}); got != want {
			t.Errorf("n=%d: got %d, want %d", n, got, want)
		}
	}
	p, unique := onTorus("queen", 13), nqueens.Options{Unique: true}
	if got, want := count(t, p, unique), len(list(t, p, unique)); got != uint64(want) {
		t.Errorf("counted %d classes, but listed %d", got, want)
	}
}

func TestSlowToroidalQueens(t *testing.T) {
	testkit.Slow(t)
	if got := count(t, onTorus("queen", 23), nqueens.Options{}); got != 128850048 {
		t.Errorf("got %d, want 128850048", got)
	}
}

func TestLargeToriAreSolvedByALine(t *testing.T) {
	given := onTorus("queen", 100_001).With(board.Square{Row: 77, Col: 5})
	for _, p := range []board.Problem{onTorus("queen", 100_001), onTorus("semiqueen", 99_999), onTorus("superqueen", 100_001), given} {
		var stats nqueens.Stats
		b, err := nqueens.Solve(t.Context(), p, nqueens.Options{Stats: &stats})
		if err != nil || board.NewChecker(p).Check(b) != nil || stats.Strategy != "construct" {
			t.Errorf("%v, n=%d: %s gives no solution: %v", p.Rule, p.N, stats.Strategy, err)
		}
	}
}

func TestTheoremsRefuteAnyTorusOfTheirSizes(t *testing.T) {
	withMore := onTorus("superqueen", 999).With(board.Square{Row: 3, Col: 4})
	withMore.Clauses = []board.Clause{{Queen: []board.Square{{Row: 1, Col: 1}}}}
	for _, p := range []board.Problem{onTorus("queen", 60), onTorus("queen", 99_999), onTorus("semiqueen", 1000), withMore} {
		if _, err := nqueens.Solve(t.Context(), p, nqueens.Options{}); !errors.Is(err, nqueens.ErrNoSolution) {
			t.Errorf("%v, n=%d: solved with %v", p.Rule, p.N, err)
		}
		if listed, counted := list(t, p, nqueens.Options{}), count(t, p, nqueens.Options{}); len(listed) != 0 || counted != 0 {
			t.Errorf("%v, n=%d: listed %d and counted %d", p.Rule, p.N, len(listed), counted)
		}
	}
}
