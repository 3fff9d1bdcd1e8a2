package search

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/strategy"
)

// Solve returns one solution.
func Solve(ctx context.Context, r *strategy.Recipe, w Watch) (board.Board, error) {
	m := newMeter(w)
	if why := r.Problem.Contradiction(); why != nil { // The checker found it, so there is no engine to confirm.
		m.hire(r).dismiss()
		return nil, fmt.Errorf("%w: %w", ErrNoSolution, why)
	}
	b, err := m.solve(ctx, r)
	if errors.Is(err, ErrNoSolution) && r.Check != nil {
		if err := m.confirmNone(ctx, r.Check); err != nil {
			return nil, err
		}
	}
	return b, err
}

func (m *meter) solve(ctx context.Context, r *strategy.Recipe) (board.Board, error) {
	b, err := m.hire(r).first(ctx)
	if errors.Is(err, ErrUnknown) {
		if next := r.Next(); next != nil {
			return m.solve(ctx, next)
		}
	}
	return b, err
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
	least := slices.MinFunc(images(first, c.Classes), slices.Compare)
	if err := c.vet(ctx, least); err != nil {
		return nil, err
	}
	return least, nil
}
