package sat

import (
	"slices"
	"testing"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
)

// Random formulas have what ours lack: repeated and opposite literals, units, and variables in no clause.
func TestDPLLCountsTheModelsOfRandomFormulas(t *testing.T) {
	const variables = 8
	random := testkit.Random(1)
	for range 300 {
		s, clauses := newDPLL(variables), make([][]z.Lit, random.IntN(30))
		add := func(lits []z.Lit) {
			for _, lit := range append(slices.Clip(lits), z.LitNull) {
				s.Add(lit)
			}
		}
		for i := range clauses {
			for range 1 + random.IntN(3) + random.IntN(3) {
				clauses[i] = append(clauses[i], z.Lit(2+random.IntN(2*variables)))
			}
			add(clauses[i])
		}
		isModel := func(holds func(z.Lit) bool) bool {
			return !slices.ContainsFunc(clauses, func(c []z.Lit) bool { return !slices.ContainsFunc(c, holds) })
		}
		want, got := 0, 0
		for values := range 1 << variables {
			if isModel(func(lit z.Lit) bool { return (values>>(lit.Var()-1)&1 == 1) == lit.IsPos() }) {
				want++
			}
		}
		for ; ; got++ {
			if satisfiable, _ := s.solve(t.Context()); !satisfiable {
				break
			}
			if !isModel(s.Value) {
				t.Fatalf("%v is no model of %v", s.trail, clauses)
			}
			var blocking []z.Lit
			for _, lit := range s.trail {
				blocking = append(blocking, lit.Not())
			}
			add(blocking)
		}
		if got != want {
			t.Fatalf("%v has %d models, want %d", clauses, got, want)
		}
	}
}

func TestFingerprintOfDPLL(t *testing.T) {
	e := &Engine{Maker: &formula.Maker{Options: encode.Options{Shuffle: true, Seed: 1}}, DPLL: true}
	if err := e.List(t.Context(), board.Problem{N: 8}, func([]board.Board) bool { return true }); err != nil {
		t.Fatal(err)
	}
	var sum engine.Counters
	e.Report(&sum)
	got := [3]uint64{sum.Solver.Decisions.Count, sum.Solver.Conflicts.Count, sum.Solver.Propagations.Count}
	if want := [3]uint64{345, 254, 5814}; got != want {
		t.Errorf("decisions, conflicts and propagations are %v, want %v", got, want)
	}
	if leaves := got[1] + testkit.Solutions(8); leaves != got[0]+1 {
		t.Errorf("%d decisions and %d leaves do not make one binary tree", got[0], leaves)
	}
}
