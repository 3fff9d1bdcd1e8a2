package strategy

import (
	"slices"
	"testing"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine/sat"
)

type literals []z.Lit

func (l *literals) Add(lit z.Lit) { *l = append(*l, lit) }

func TestDPLLGetsTheFormulaAndTheHelpOfOneSolver(t *testing.T) {
	p := board.Problem{N: 20, Queens: []board.Square{{Row: 1, Col: 2}}}
	given := func(s Spec) (r *Recipe, clauses literals) {
		r, err := Choose(p, Options{Strategy: s, Seed: 7}, List)
		if err != nil {
			t.Fatal(err)
		}
		_, err = r.NewEngine().(*sat.Engine).Make(t.Context(), p, func(f *encode.Formula) error { return f.AddTo(t.Context(), &clauses) })
		if err != nil || len(clauses) == 0 {
			t.Fatal("no formula: ", err)
		}
		return r, clauses
	}
	for _, options := range []Spec{"", ":pairwise", ":sequential:rows", ":lean:full"} {
		dpll, ours := given("dpll" + options)
		gini, theirs := given("sat:single" + options)
		if !slices.Equal(ours, theirs) {
			t.Errorf("dpll%s gets other clauses than sat", options)
		}
		if dpll.Help != gini.Help || dpll.Cut != nil {
			t.Errorf("dpll%s has the help %+v and the cut %v, want %+v and none", options, dpll.Help, dpll.Cut, gini.Help)
		}
		if dpll.Family == gini.Family {
			t.Errorf("dpll%s is of gini's family", options)
		}
	}
	if r, _ := given("dpll:cubes"); r.Cut == nil || r.Steering != "unsteered" {
		t.Errorf("dpll:cubes has the cut %v and is %q, want unsteered cubes", r.Cut, r.Steering)
	}
}
