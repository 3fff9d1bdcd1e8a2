package nqueens_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestProofsUnderRandomRules(t *testing.T) {
	refutations := 0
	for i, s := range ruledSamples(t, 240) {
		o := nqueens.Options{Proof: filepath.Join(t.TempDir(), "proof"), Unique: i%2 == 0}
		_, err := nqueens.Count(t.Context(), s.Problem, o)
		if len(s.Clauses) > 0 {
			if err == nil {
				t.Fatalf("%+v: a proof is written, although none can state clauses", s.Problem)
			}
			continue
		}
		if err != nil {
			t.Fatalf("%+v: %v", s.Problem, err)
		}
		about, boards, err := nqueens.VerifyProof(t.Context(), o.Proof)
		if err != nil || boards.Int64() != int64(len(s.all)) {
			t.Fatalf("%+v: got %v boards, %v; want %d", s.Problem, boards, err, len(s.all))
		}
		if about.Rule.String() != s.Rule.String() {
			t.Fatalf("the proof is about %v, want %v", about.Rule, s.Rule)
		}
		_, classes, err := nqueens.VerifyClasses(t.Context(), o.Proof)
		if err != nil || classes.Int64() != int64(len(s.unique)) {
			t.Fatalf("%+v: got %v classes, %v; want %d", s.Problem, classes, err, len(s.unique))
		}
		if gophersatAccepts(t, o.Proof) {
			refutations++
		}
	}
	if refutations < 50 {
		t.Errorf("only %d of the proofs are refutations", refutations)
	}
}

func TestCausesUnderRandomRules(t *testing.T) {
	blamedClauses := 0
	for _, s := range ruledSamples(t, 360) {
		if len(s.Clauses) > 0 { // These two leave no board.
			corner := []board.Square{{}}
			s.Clauses, s.all = append(s.Clauses, board.Clause{Queen: corner}, board.Clause{Empty: corner}), nil
		}
		cause, err := nqueens.Explain(t.Context(), s.Problem, nqueens.Options{})
		if len(s.all) > 0 && errors.Is(err, nqueens.ErrSolvable) {
			continue
		}
		if err != nil {
			t.Fatalf("%+v: %v", s.Problem, err)
		}
		if cause.Rule.String() != s.Rule.String() || len(testkit.BruteForce(cause)) > 0 {
			t.Fatalf("%+v: %+v is no cause", s.Problem, cause)
		}
		for _, less := range withOneDropped(cause) {
			if len(testkit.BruteForce(less)) == 0 {
				t.Fatalf("%+v: the cause %+v is not minimal", s.Problem, cause)
			}
		}
		blamedClauses += len(cause.Clauses)
	}
	if blamedClauses < 10 {
		t.Errorf("only %d clauses were to blame", blamedClauses)
	}
}

func withOneDropped(p board.Problem) (all []board.Problem) {
	add := func(count int, drop func(less *board.Problem, i int)) {
		for i := range count {
			less := p
			drop(&less, i)
			all = append(all, less)
		}
	}
	add(len(p.Queens), func(less *board.Problem, i int) { less.Queens = slices.Concat(p.Queens[:i], p.Queens[i+1:]) })
	add(len(p.Blocked), func(less *board.Problem, i int) { less.Blocked = slices.Concat(p.Blocked[:i], p.Blocked[i+1:]) })
	add(len(p.Diagonals), func(less *board.Problem, i int) { less.Diagonals = slices.Concat(p.Diagonals[:i], p.Diagonals[i+1:]) })
	add(len(p.Clauses), func(less *board.Problem, i int) { less.Clauses = slices.Concat(p.Clauses[:i], p.Clauses[i+1:]) })
	return all
}
