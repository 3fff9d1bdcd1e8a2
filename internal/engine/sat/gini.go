package sat

import (
	"context"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
)

// giniSolver keeps gini away from the calls that end the process or hang.
//
//   - Solving again after "unsatisfiable" can call log.Fatalf, so that answer is remembered.
//   - Deadlines (Try), assumptions, activation literals and Copy are never used.
//   - A background search has one owner, who takes its result exactly once.
type giniSolver struct {
	g             *gini.Gini
	internals     *internals // or nil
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
	return solverOf(gini.NewVc(max(variables, 1), clauses), quick)
}

func solverOf(g *gini.Gini, quick bool) *giniSolver {
	return &giniSolver{g: g, internals: internalsOf(g), quick: quick}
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
	const price, betweenPauses = 150, 20_000
	running := s.g.GoSolve()
	for {
		result, paused := running.Pause()
		propagations := s.paid + betweenPauses
		if s.internals != nil {
			propagations = s.internals.counter(propagationsField).Count
		}
		err := portfolio.Spend(ctx, portfolio.Steps(propagations-s.paid)*price)
		if s.paid = propagations; !paused {
			return result
		}
		if running.Unpause(); err != nil {
			return running.Stop()
		}
	}
}

func (s *giniSolver) close(work *engine.Solver) {
	if s.internals != nil {
		work.Add(s.internals.work())
	}
}
