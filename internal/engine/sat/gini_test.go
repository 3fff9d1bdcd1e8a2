package sat

import (
	"bytes"
	"context"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
)

// Any order of adding, solving and cancelling must give the right answers, and
// leave the process alive. Bare gini dies on many of these sequences.
func TestAnySequenceOfCalls(t *testing.T) {
	const variables = 6
	r := testkit.Random(1)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for i := range 3000 {
		s := newGini(variables, 40, i%20 != 19)
		var models []int
		for model := range 1 << variables {
			models = append(models, model)
		}
		holds := func(model int, lit z.Lit) bool { return (model>>(lit.Var()-1)&1 == 1) == lit.IsPos() }
		for range 40 {
			clause := make([]z.Lit, min(r.IntN(40), 1+r.IntN(4)))
			for j := range clause {
				clause[j] = z.Lit(2 + r.IntN(2*variables))
				s.Add(clause[j])
			}
			s.Add(z.LitNull)
			models = slices.DeleteFunc(models, func(m int) bool {
				return !slices.ContainsFunc(clause, func(lit z.Lit) bool { return holds(m, lit) })
			})
			for range r.IntN(3) {
				if satisfiable, err := s.solve(cancelled); satisfiable || err == nil {
					t.Fatalf("sequence %d: a cancelled call answered", i)
				}
				if satisfiable, err := s.solve(t.Context()); err != nil || satisfiable != (len(models) > 0) {
					t.Fatalf("sequence %d: got %v, %v with %d models", i, satisfiable, err, len(models))
				}
			}
		}
	}
}

func TestCountersAreThereAndRepeatable(t *testing.T) {
	var runs []engine.Solver
	watched, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	for _, ctx := range []context.Context{context.Background(), watched} {
		e := Engine{Maker: &formula.Maker{Options: encode.Options{Shuffle: true}}}
		count := 0
		if err := e.List(ctx, board.Problem{N: 9}, func([]board.Board) bool { count++; return true }); count != 352 || err != nil {
			t.Fatal(count, err)
		}
		runs = append(runs, e.work)
	}
	if s := runs[0]; s != runs[1] || s.Conflicts.Count == 0 || s.Decisions.Count == 0 || s.Propagations.Count <= s.Decisions.Count {
		t.Errorf("got %+v", runs)
	}
}

// Otherwise the order of the boards would depend on which thread had which cube before.
func TestAReusedSolverSearchesAsANewOne(t *testing.T) {
	list := func(e *Engine, p board.Problem) (boards []board.Board) {
		e.work = engine.Solver{}
		if err := e.List(t.Context(), p, func(block []board.Board) bool { boards = append(boards, block...); return true }); err != nil {
			t.Fatal(err)
		}
		return boards
	}
	r, maker := testkit.Random(2), &formula.Maker{Options: encode.Options{Shuffle: true}}
	used := &Engine{Maker: maker}
	for i := range 400 {
		used.Steered = i%2 == 0
		p, fresh := testkit.Problem(r, 8-i%5), &Engine{Maker: maker, Steered: used.Steered}
		if !reflect.DeepEqual(list(used, p), list(fresh, p)) || used.work != fresh.work {
			t.Fatalf("%+v: %+v, but a new solver has %+v", p, used.work, fresh.work)
		}
	}
	if used.small == nil {
		t.Error("no solver was reused")
	}
}

func TestSteeringSavesConflictsInCubes(t *testing.T) {
	work := func(steered bool) (boards int, conflicts uint64) {
		e := Engine{Maker: &formula.Maker{Options: encode.Options{Shuffle: true}}, Blocking: Minimal, Steered: steered}
		for cols := range 100 {
			p := board.Problem{N: 10, Queens: []board.Square{{Row: 4, Col: cols / 10}, {Row: 5, Col: cols % 10}}}
			if err := e.List(t.Context(), p, func(block []board.Board) bool { boards += len(block); return true }); err != nil {
				t.Fatal(err)
			}
		}
		return boards, e.work.Conflicts.Count
	}
	_, unsteered := work(false)
	if boards, conflicts := work(true); boards != 724 || 4*conflicts > 3*unsteered {
		t.Errorf("%d boards in %d conflicts, against %d conflicts", boards, conflicts, unsteered)
	}
}

func TestGiniVersionIsThatOfTheModule(t *testing.T) {
	if module, err := os.ReadFile("../../../go.mod"); !bytes.Contains(module, []byte("irifrance/gini "+knownVersion+"\n")) {
		t.Errorf("go.mod has another: %v", err)
	}
}

func TestAGiniWithOtherFieldsIsNotKnown(t *testing.T) {
	type driver struct{ Conflicts float64 }
	type core struct{ Driver *driver }
	others := []reflect.Type{
		reflect.TypeFor[struct{}](), reflect.TypeFor[struct{ xo int }](), reflect.TypeFor[struct{ xo *core }](),
	}
	for _, other := range others {
		if hasFields(other) {
			t.Errorf("%v is taken for gini", other)
		}
	}
	if !isKnownGini() {
		t.Error("our own gini is not known")
	}
}
