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
	"github.com/nqueens/nqueens/internal/formula"
	"github.com/nqueens/nqueens/internal/machine"
	"github.com/nqueens/nqueens/internal/parallel"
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

	work     engine.Solver
	blocking engine.Blocking
}

// Report adds the formulas, the blocking clauses, and the work of a solver that tells it.
func (e *Engine) Report(sum *engine.Counters) {
	e.Maker.Report(sum)
	b := engine.Group(&sum.Blocking)
	b.Clauses, b.Literals = b.Clauses+e.blocking.Clauses, b.Literals+e.blocking.Literals
	if e.Command == nil {
		s := engine.Group(&sum.Solver)
		s.Conflicts, s.Decisions, s.Propagations = s.Conflicts+e.work.Conflicts, s.Decisions+e.work.Decisions, s.Propagations+e.work.Propagations
	}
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
	clause := make([]z.Lit, 0, p.N+1)
	for {
		if satisfiable, err := s.solve(ctx); !satisfiable {
			return err
		}
		// Adding a clause wipes the model, so the board is read first.
		b, err := decoder.Board(s)
		if err != nil {
			return err
		}
		// Only the queens are blocked: auxiliary variables give a board many models.
		clause = clause[:0]
		for row, col := range b {
			if lit, ok := formula.Lit(board.Square{Row: row, Col: col}); ok {
				clause = append(clause, lit.Not())
			}
		}
		if !yield([]board.Board{b}) {
			return nil
		}
		for _, lit := range append(clause, z.LitNull) {
			s.Add(lit)
		}
		e.blocking.Clauses++
		e.blocking.Literals += uint64(len(clause))
	}
}

func (e *Engine) open(ctx context.Context, f *encode.Formula) (solver, error) {
	if e.Command != nil {
		return newOutside(e.Command, e.Options.Seed, f)
	}
	const perVariable, perClause, large = 219, 50, 32 << 20 // bytes that gini keeps
	need := perVariable*uint64(f.Variables()) + perClause*uint64(f.Clauses())
	if need > large {
		if limit := machine.MemoryCap(); 0 < limit && limit < need {
			return nil, fmt.Errorf("%w: gini would take %d MiB, and this process may use %d MiB", encode.ErrTooLarge, need>>20, limit>>20)
		}
	}
	quick := len(f.Numbering().Squares) <= quickSquares && e.Encoder == nil // An encoder's clauses could be anything.
	return parallel.Detached(ctx, need > large, func() (solver, error) { return newGini(f.Variables(), f.Clauses(), quick), nil })
}
