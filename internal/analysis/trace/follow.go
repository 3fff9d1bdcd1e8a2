package trace

import (
	"context"
	"errors"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// An Ending says how a search stood after its last step.
type Ending string

// The endings.
const (
	Solved     Ending = "solved"
	NoSolution Ending = "no solution"
	GaveUp     Ending = "gave up"
	GoesOn     Ending = "goes on" // It has more steps than were wanted.
)

// Follow runs a recipe from [strategy.ForTrace], and passes each step to yield until it returns false.
// The step for which it does so counts as not wanted.
func Follow(ctx context.Context, r *strategy.Recipe, yield func(event.Event) bool) (Ending, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	ending := NoSolution
	tell := func(e event.Event) {
		if running.Err() == nil && !yield(e) {
			ending = GoesOn
			stop()
		}
	}
	// A board is told only once it has passed the checker.
	found := func(boards []board.Board) bool {
		for range boards {
			if ending != GoesOn {
				ending = Solved
			}
			tell(event.Event{Kind: event.Solution, Reason: "every row has its queen"})
		}
		return true
	}
	if why := r.Problem.Contradiction(); why != nil {
		tell(conflictOf(why))
		return ending, ctx.Err()
	}
	err := run(event.With(running, tell), r, found)
	switch {
	case ctx.Err() != nil:
		return ending, ctx.Err()
	case ending == GoesOn, errors.Is(err, search.ErrNoSolution):
		return ending, nil
	case errors.Is(err, search.ErrUnknown):
		return GaveUp, nil
	}
	return ending, err
}

// conflictOf returns the one step of a problem whose givens contradict each other.
func conflictOf(why error) event.Event {
	e := event.Event{Kind: event.Conflict, Reason: why.Error()}
	if attack, ok := errors.AsType[board.Attack](why); ok {
		e.Squares = []board.Square{attack.From, attack.To}
	}
	return e
}

// IsHeuristic reports whether a recipe moves queens about, and so has an energy in place of a tree.
func IsHeuristic(r *strategy.Recipe) bool { return !r.Can.Has(strategy.Lists) }

// lineFilledBy returns "row" or "column" for a textbook program, which fills one at each level, and otherwise "".
func lineFilledBy(r *strategy.Recipe) string {
	return map[strategy.Spec]string{"scan": "row", "arrays": "row", "columns": "column"}[r.Spec]
}

func isTextbook(r *strategy.Recipe) bool { return lineFilledBy(r) != "" }

func run(ctx context.Context, r *strategy.Recipe, found func([]board.Board) bool) error {
	if r.Goal == strategy.List {
		return search.List(ctx, r, search.Watch{}, found)
	}
	b, err := search.Solve(ctx, r, search.Watch{})
	if err == nil {
		found([]board.Board{b})
	}
	return err
}
