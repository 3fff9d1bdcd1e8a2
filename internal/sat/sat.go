// Package sat is the only code that calls a SAT solver. It holds the one
// blocking loop: solve, decode the board, forbid it, solve again.
package sat

import (
	"context"
	"fmt"
	"time"

	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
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
	Options encode.Options
	// Command runs an outside solver in place of gini.
	Command []string

	formulas engine.Formulas
	work     engine.Solver
}

// Takes reports a problem whose formula would be too large.
func (e *Engine) Takes(p board.Problem) error { return encode.Fits(p, e.Options) }

// Report adds the formulas, and the work of a solver that tells it.
func (e *Engine) Report(sum *engine.Counters) {
	f := engine.Group(&sum.Formulas)
	f.Variables, f.Clauses, f.Time = f.Variables+e.formulas.Variables, f.Clauses+e.formulas.Clauses, f.Time+e.formulas.Time
	if e.Command == nil {
		s := engine.Group(&sum.Solver)
		s.Conflicts, s.Decisions, s.Propagations = s.Conflicts+e.work.Conflicts, s.Decisions+e.work.Decisions, s.Propagations+e.work.Propagations
	}
}

// List passes on each solution of p as soon as it is found, until yield returns false.
func (e *Engine) List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	start := time.Now()
	formula, err := e.encode(ctx, p)
	if err != nil {
		return err
	}
	e.formulas.Variables += uint64(formula.Variables())
	e.formulas.Clauses += uint64(formula.Clauses())
	s, err := e.open(ctx, formula)
	if err != nil {
		return err
	}
	defer s.close(&e.work)
	err = formula.AddTo(ctx, s)
	e.formulas.Time += time.Since(start)
	if err != nil {
		return err
	}

	decoder := decode.New(formula.Numbering())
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
		for row, col := range b {
			if lit, ok := formula.Lit(board.Square{Row: row, Col: col}); ok {
				s.Add(lit.Not())
			}
		}
		s.Add(z.LitNull)
		if !yield([]board.Board{b}) {
			return nil
		}
	}
}

// Past this size, numbering the squares and allocating a solver take over 50 ms.
const largeBoard = 300

func (e *Engine) encode(ctx context.Context, p board.Problem) (*encode.Formula, error) {
	options := e.Options
	return parallel.Detached(ctx, p.N > largeBoard, func() (*encode.Formula, error) { return encode.New(p, options) })
}

func (e *Engine) open(ctx context.Context, f *encode.Formula) (solver, error) {
	if e.Command != nil {
		return newOutside(e.Command, e.Options.Seed, f)
	}
	squares := len(f.Numbering().Squares)
	large := squares > largeBoard*largeBoard
	const perVariable, perClause = 219, 50 // bytes that gini keeps
	if large {
		need := perVariable*uint64(f.Variables()) + perClause*uint64(f.Clauses())
		if limit := machine.MemoryCap(); 0 < limit && limit < need {
			return nil, fmt.Errorf("%w: gini would take %d MiB, and this process may use %d MiB", encode.ErrTooLarge, need>>20, limit>>20)
		}
	}
	return parallel.Detached(ctx, large, func() (solver, error) { return newGini(f.Variables(), f.Clauses(), squares), nil })
}
