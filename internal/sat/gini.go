package sat

import (
	"context"
	"reflect"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/race"
)

// GiniVersion is the release whose traps these are. A test holds go.mod to it.
const GiniVersion = "1.0.1"

// giniSolver keeps gini away from the calls that end the process or hang.
//
//   - Solving again after "unsatisfiable" can call log.Fatalf, so that answer is remembered.
//   - Deadlines (Try), assumptions, activation literals and Copy are never used.
//   - A background search has one owner, who takes its result exactly once.
type giniSolver struct {
	g             *gini.Gini
	quick         bool
	inClause      bool
	unsatisfiable bool
	paid          uint64 // of its propagations, in a race
}

// quickSquares is the most squares for which any search is over in
// milliseconds, so that it need not be watched from a second goroutine.
const quickSquares = 72

func newGini(variables, clauses int, quick bool) *giniSolver {
	// Outgrowing the capacity adds unused variables, and so changes the search.
	return &giniSolver{g: gini.NewVc(max(variables, 1), clauses), quick: quick}
}

func (s *giniSolver) Add(lit z.Lit) {
	if lit == z.LitNull && !s.inClause {
		s.unsatisfiable = true
	}
	s.inClause = lit != z.LitNull
	if !s.unsatisfiable {
		s.g.Add(lit)
	}
}

func (s *giniSolver) Value(lit z.Lit) bool { return s.g.Value(lit) }

func (s *giniSolver) solve(ctx context.Context) (bool, error) {
	if err := ctx.Err(); err != nil || s.unsatisfiable {
		return false, err
	}
	const satisfiable, stopped = 1, 0
	switch s.search(ctx) {
	case satisfiable:
		return true, nil
	case stopped:
		return false, ctx.Err()
	}
	s.unsatisfiable = true
	return false, nil
}

func (s *giniSolver) search(ctx context.Context) int {
	if s.quick || ctx.Done() == nil {
		return s.g.Solve()
	}
	// Pause returns with the result, or else within some milliseconds. Where it falls does not change the search.
	const price = 150
	running := s.g.GoSolve()
	for {
		result, paused := running.Pause()
		propagations := s.counter("Trail", "Props").Count
		err := race.Spend(ctx, race.Steps(propagations-s.paid)*price)
		if s.paid = propagations; !paused {
			return result
		}
		if running.Unpause(); err != nil {
			return running.Stop()
		}
	}
}

// field reaches what gini does not export, while no search runs. A test fails if one goes missing.
func (s *giniSolver) field(part, name string) reflect.Value {
	core := reflect.ValueOf(s.g).Elem().FieldByName("xo").Elem()
	return writable(core.FieldByName(part).Elem().FieldByName(name))
}

func writable(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func (s *giniSolver) counter(part, name string) engine.Figure {
	return engine.Figure{Count: uint64(s.field(part, name).Int()), Told: true}
}

// activity has a number for each variable. gini decides the highest first.
func (s *giniSolver) activity() []float64 {
	heat, _ := reflect.TypeAssert[[]float64](s.field("Guess", "heat"))
	return heat
}

func (s *giniSolver) close(work *engine.Solver) {
	work.Add(engine.Solver{Conflicts: s.counter("Driver", "Conflicts"), Decisions: s.counter("Guess", "guesses"), Propagations: s.counter("Trail", "Props")})
}
