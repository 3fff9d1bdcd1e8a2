package search

import (
	"cmp"
	"context"
	"errors"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// race has the Racers take turns, and returns the first answer: a board or ErrNoSolution. The Stats are the winner's.
func (m *meter) race(ctx context.Context, r *strategy.Recipe, attempt uint64) (board.Board, error) {
	if r.Problem.Contradiction() != nil { // Local search would not see it.
		m.hire(r).dismiss()
		return nil, ErrNoSolution
	}
	type outcome struct {
		crew  *crew
		board board.Board
		err   error
	}
	outcomes, entrants := make([]outcome, len(r.Racers)), make([]portfolio.Entrant, len(r.Racers))
	for i, racer := range r.Racers {
		entrants[i] = portfolio.Entrant{Handicap: racer.Handicap, Run: func(ctx context.Context) bool {
			o := &outcomes[i]
			// Even to ask whether an engine takes the problem means a look at every square, which the favourite need not wait for.
			if left := portfolio.Steps(min(r.Problem.Left(), 1<<13)); i > 0 && portfolio.Spend(ctx, 10*left*left) != nil {
				return false
			}
			recipe, err := r.Racing(racer.Spec, attempt)
			if o.err = err; err == nil {
				o.crew = newMeter(Watch{}).hire(recipe)
				o.board, o.err = o.crew.first(ctx)
			}
			return !errors.Is(o.err, ErrUnknown) && !errors.Is(o.err, strategy.ErrUnsupported)
		}}
	}
	// If nobody has won, the favourite says why.
	o := outcomes[max(portfolio.Run(ctx, r.Jobs(), portfolio.Forever, entrants), 0)]
	if o.crew != nil {
		m.watch.Stats.Pieces += o.crew.watch.Stats.Pieces
		o.crew.meter = m
		o.crew.dismiss()
	}
	if err := cmp.Or(ctx.Err(), o.err); err != nil {
		return nil, err
	}
	return o.board, nil
}

// weigh returns ErrNoSolution if the recipe asks for a counting argument, and there is one.
func (m *meter) weigh(ctx context.Context, r *strategy.Recipe) error {
	if !r.Weighs {
		return nil
	}
	w, err := counting.Find(ctx, r.Problem)
	if w == nil {
		return err
	}
	by, err := r.By("weights", r.Goal)
	if err != nil {
		return err
	}
	m.hire(by).dismiss()
	return ErrNoSolution
}
