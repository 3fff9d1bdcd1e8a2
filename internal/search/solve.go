package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/proof/prover"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Solve returns one solution.
func Solve(ctx context.Context, r *strategy.Recipe, w Watch) (board.Board, error) {
	t := newTracker(w)
	if r.Proof != "" {
		if _, err := prover.Room(r.Proof); err != nil {
			return nil, err
		}
	}
	if why := r.Problem.Contradiction(); why != nil { // The checker found it, so there is no engine to confirm.
		t.newPool(r).close()
		return nil, cmp.Or(t.proveNone(ctx, r), fmt.Errorf("%w: %w", ErrNoSolution, why))
	}
	b, err := t.solve(ctx, r)
	if !errors.Is(err, ErrNoSolution) {
		return b, err
	}
	if err := t.confirmNone(ctx, r, r.Check); err != nil {
		return nil, err
	}
	return nil, cmp.Or(t.proveNone(ctx, r), err)
}

func (t *tracker) solve(ctx context.Context, r *strategy.Recipe) (board.Board, error) {
	if r.Portfolio != nil {
		return t.solveByPortfolio(ctx, r, 0)
	}
	if err := t.screen(ctx, r); err != nil {
		return nil, err
	}
	p := t.newPool(r)
	defer p.close()
	return p.first(ctx)
}

// first returns the least board of the first class that the engines meet.
func (p *pool) first(ctx context.Context) (first board.Board, err error) {
	onlyFirst := func(block []board.Board) []board.Board { return block[:1] }
	err = p.inOrder(ctx, onlyFirst, func(block []board.Board) bool {
		first = block[0]
		return false
	})
	switch {
	case err != nil:
		return nil, err
	case first == nil:
		return nil, ErrNoSolution
	case !p.Selection.ByClass():
		return first, nil
	}
	least := first.LeastImage(p.Selection.Classes)
	if err := p.verify(ctx, least); err != nil {
		return nil, err
	}
	return least, nil
}
