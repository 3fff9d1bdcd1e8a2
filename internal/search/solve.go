package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/proof/prover"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Solve returns one solution.
func Solve(ctx context.Context, r *strategy.Recipe, w Watch) (board.Board, error) {
	m := newMeter(w)
	if r.Proof != "" {
		if _, err := prover.Room(r.Proof); err != nil {
			return nil, err
		}
	}
	if why := r.Problem.Contradiction(); why != nil { // The checker found it, so there is no engine to confirm.
		m.hire(r).dismiss()
		return nil, cmp.Or(m.proveNone(ctx, r), fmt.Errorf("%w: %w", ErrNoSolution, why))
	}
	b, err := m.solve(ctx, r)
	if !errors.Is(err, ErrNoSolution) {
		return b, err
	}
	if r.Check != nil {
		if err := m.confirmNone(ctx, r, r.Check); err != nil {
			return nil, err
		}
	}
	return nil, cmp.Or(m.proveNone(ctx, r), err)
}

func (m *meter) solve(ctx context.Context, r *strategy.Recipe) (board.Board, error) {
	if r.Racers != nil {
		return m.race(ctx, r, 0)
	}
	if err := m.weigh(ctx, r); err != nil {
		return nil, err
	}
	return m.hire(r).first(ctx)
}

// first returns the least board of the first class that the engines meet.
func (c *crew) first(ctx context.Context) (first board.Board, err error) {
	defer c.dismiss()
	err = c.inOrder(ctx, func(block []board.Board) []board.Board { return block[:1] }, func(block []board.Board) bool { first = block[0]; return false })
	switch {
	case err != nil:
		return nil, err
	case first == nil:
		return nil, ErrNoSolution
	case len(c.Classes) == 1:
		return first, nil
	}
	least := first.LeastImage(c.Classes)
	if err := c.vet(ctx, least); err != nil {
		return nil, err
	}
	return least, nil
}

// Refutes gives auto a moment to prove that a problem with givens has no solution, which no random method could.
func Refutes(ctx context.Context, p board.Problem, jobs int, limit time.Duration) bool {
	if p.Plain() || p.Left() > remainder.MaxExamined {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r, err := strategy.Choose(p, strategy.Options{Jobs: jobs}, strategy.Solve)
	if err == nil {
		_, err = Solve(ctx, r, Watch{})
	}
	return errors.Is(err, ErrNoSolution)
}
