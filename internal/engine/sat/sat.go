// Package sat is the only code that calls a SAT solver. It holds the one
// blocking loop: solve, decode the board, forbid it, solve again.
package sat

import (
	"context"
	"fmt"

	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/boardset"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
	"github.com/nqueens/nqueens/internal/sys/machine"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// A solver holds one formula, which may grow between calls of solve.
type solver interface {
	inter.Adder
	inter.Model
	solve(ctx context.Context) (satisfiable bool, err error)
	// close frees the solver, and adds its counters to work.
	close(work *engine.Solver)
}

// An Engine gives each problem a fresh solver. It is for one goroutine.
type Engine struct {
	*formula.Maker
	// Command runs an outside solver in place of gini.
	Command []string
	// DPLL takes our own solver, which learns nothing and tells its steps, in place of gini.
	DPLL     bool
	Blocking Blocking
	// Steered tells gini which squares of a small problem to decide first, if it [CanSteer].
	Steered bool

	small    *reusable
	steering steering
	blocker  blocker
	work     engine.Solver
	blocked  engine.Blocking
}

// Report adds the formulas, the blocking clauses, and the work of a solver that tells it.
func (e *Engine) Report(sum *engine.Counters) {
	e.Maker.Report(sum)
	b := engine.Group(&sum.Blocking)
	b.Clauses, b.Literals = b.Clauses+e.blocked.Clauses, b.Literals+e.blocked.Literals
	engine.Group(&sum.Solver).Add(e.work)
}

// List passes on each solution of p as soon as it is found, until yield returns false.
func (e *Engine) List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	var s solver
	formula, err := e.Make(ctx, p, func(f *encode.Formula) error {
		opened, err := e.open(ctx, f)
		if err != nil {
			return err
		}
		s = opened
		return f.AddTo(ctx, s)
	})
	if s != nil {
		defer s.close(&e.work)
	}
	if err != nil {
		return err
	}

	decoder := decode.New(formula.Numbering())
	e.blocker.kind, e.blocker.formula = e.Blocking, formula
	var seen map[boardset.Digest]bool
	if e.blocker.mayRepeat() {
		seen = map[boardset.Digest]bool{}
	}
	for {
		if satisfiable, err := s.solve(ctx); !satisfiable {
			return err
		}
		b, err := decoder.Board(s)
		if err != nil {
			return err
		}
		isNew := true
		if seen != nil {
			key := boardset.Of(b)
			isNew, seen[key] = !seen[key], true
		}
		if isNew && !yield([]board.Board{b}) {
			return nil
		}
		clause := e.blocker.against(b, s) // Adding it wipes the model, so it is made first.
		e.blocked.Clauses++
		if e.blocked.Literals += uint64(len(clause)); len(clause) == 0 {
			return nil
		}
		for _, lit := range clause {
			s.Add(lit)
		}
		s.Add(z.LitNull)
	}
}

func (e *Engine) open(ctx context.Context, f *encode.Formula) (solver, error) {
	if e.Command != nil {
		return newOutside(e.Command, e.Options.Seed, f, e.Blocking == Model)
	}
	const large = 32 << 20
	name, perVariable, perClause := "gini", uint64(219), uint64(50) // bytes that it keeps
	if e.DPLL {
		name, perVariable, perClause = "dpll", 120, 70
	}
	need := perVariable*uint64(f.Variables()) + perClause*uint64(f.Clauses())
	if need > large {
		if limit := machine.MemoryCap(); 0 < limit && limit < need {
			return nil, fmt.Errorf("%w: %s would take %d MiB, and this process may use %d MiB", encode.ErrTooLarge, name, need>>20, limit>>20)
		}
	}
	if e.DPLL {
		return parallel.Detached(ctx, need > large, func() (solver, error) {
			s := newDPLL(f.Variables())
			if tell := event.From(ctx); tell != nil {
				s.narrator = newNarrator(f, s, tell)
			}
			return s, nil
		})
	}
	const price = 250 // It is paid in advance, so that a race which ends soon spends no memory here.
	if err := portfolio.Spend(ctx, portfolio.Steps(f.Clauses())*price); err != nil {
		return nil, err
	}
	if len(f.Numbering().Squares) > quickSquares || e.Encoder != nil { // An encoder's clauses could be anything.
		return parallel.Detached(ctx, need > large, func() (solver, error) { return newGini(f.Variables(), f.Clauses(), false), nil })
	}
	s := e.quickGini(f)
	if e.Steered && s.internals != nil {
		e.steering.set(s.internals.activity(), f.Numbering())
	}
	return s, nil
}

func (e *Engine) quickGini(f *encode.Formula) *giniSolver {
	if f.Variables() > reusableVariables || f.Clauses() > reusableClauses || !isKnownGini() {
		return newGini(f.Variables(), f.Clauses(), true)
	}
	if e.small == nil {
		e.small = newReusable()
	}
	return solverOf(e.small.renewed(), true)
}
