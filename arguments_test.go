package nqueens_test

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
)

func errorOf[T any](_ T, err error) error { return err }

func lastErrorOf[T any](items iter.Seq2[T, error]) (last error) {
	for _, err := range items {
		last = err
	}
	return last
}

func TestBadArgumentsAreErrors(t *testing.T) {
	fail := func(what string, errs ...error) {
		t.Helper()
		if i := slices.Index(errs, nil); i >= 0 {
			t.Errorf("%s: call %d succeeded", what, i)
		}
	}
	searches := func(ctx context.Context, p board.Problem, o nqueens.Options) []error {
		return []error{
			errorOf(nqueens.Solve(ctx, p, o)), lastErrorOf(nqueens.All(ctx, p, o)), errorOf(nqueens.Count(ctx, p, o)), errorOf(nqueens.Explain(ctx, p, o)),
		}
	}
	refused := func(what string, p board.Problem, o nqueens.Options) {
		t.Helper()
		fail(what, append(searches(t.Context(), p, o), nqueens.Countable(p, o), errorOf(nqueens.Formula(p, o)))...)
		for _, o.Tasks = range []string{"", "colours-1", "auto"} {
			fail(what, errorOf(nqueens.NewPlan(p, o)))
		}
	}
	good := board.Problem{N: 4}
	for what, p := range map[string]board.Problem{
		"no size": {}, "a negative size": {N: -1}, "a queen off the board": good.With(board.Square{Row: 4}),
		"a block off the board": {N: 4, Blocked: []board.Square{{Col: -1}}}, "a diagonal off the board": {N: 4, Diagonals: []board.Diagonal{{Index: 7}}},
	} {
		refused(what, p, nqueens.Options{})
	}
	for what, o := range map[string]nqueens.Options{
		"negative jobs": {Jobs: -1}, "no such symmetry": {Symmetry: 99}, "a zero solver": {Solvers: []nqueens.Solver{{}}},
		"a solver with no command": {Strategy: "x", Solvers: []nqueens.Solver{{Name: "x"}}},
		"a clause off the board":   {Clauses: []encode.Clause{{Queen: []board.Square{{Row: 4}}}}},
	} {
		refused(what, good, o)
	}

	var noContext context.Context
	fail("a nil context", searches(noContext, good, nqueens.Options{})...)
	none, ignore := slices.Values([]nqueens.Task{}), func(nqueens.Tally) error { return nil }
	for _, plan := range []*nqueens.Plan{nil, {}} {
		fail("a plan that was not made", lastErrorOf(plan.Tasks(t.Context())), plan.Count(t.Context(), none, ignore), errorOf(plan.Total(new(big.Int))))
	}
	for _, unique := range []bool{false, true} {
		plan, err := nqueens.NewPlan(good, nqueens.Options{Unique: unique})
		if err != nil {
			t.Fatal(err)
		}
		fail("a plan", lastErrorOf(plan.Tasks(noContext)), plan.Count(noContext, none, ignore), plan.Count(t.Context(), nil, ignore),
			plan.Count(t.Context(), none, nil), plan.Count(t.Context(), slices.Values([]nqueens.Task{{}}), ignore),
			errorOf(plan.Total(nil)), errorOf(plan.Total(big.NewInt(-8))))
	}
}
