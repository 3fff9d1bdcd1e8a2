package search

import (
	"context"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// PieceCounter returns a function that counts pieces as one thread of the recipe would.
func PieceCounter(r *strategy.Recipe) func(context.Context, split.Piece) (uint64, error) {
	p := newTracker(Watch{}).newPool(r)
	return func(ctx context.Context, piece split.Piece) (uint64, error) { return p.countParts(ctx, 0, piece) }
}

// A Tally is the outcome of a task.
type Tally struct {
	task.Task
	Count   uint64 // its term in the sum
	Elapsed time.Duration
}

// CountTasks counts tasks by a recipe from strategy.ForTasks, and passes each tally to
// done as soon as it is known: one call at a time, in any order. An error from done ends the work.
func CountTasks(ctx context.Context, r *strategy.Recipe, stats *Stats, tasks iter.Seq[task.Task], done func(Tally) error) error {
	p := newTracker(Watch{Stats: stats}).newPool(r)
	defer p.close()
	recount := recounter(r)
	var mu sync.Mutex
	return parallel.Each(ctx, p.Threads, tasks, func(ctx context.Context, thread int, t task.Task) error {
		start := time.Now()
		sum, err := p.countParts(ctx, thread, t.Piece)
		if err != nil {
			return err
		}
		tally := Tally{t, sum, time.Since(start)}
		if err := recount(ctx, thread, tally); err != nil {
			return err
		}
		p.finishPiece(t.Share)
		mu.Lock()
		defer mu.Unlock()
		return done(tally)
	})
}

// recounter returns the function that confirms a tally, if the recipe asks for that.
func recounter(r *strategy.Recipe) func(ctx context.Context, thread int, t Tally) error {
	if r.Recount == nil {
		return func(context.Context, int, Tally) error { return nil }
	}
	checker := newTracker(Watch{}).newPool(r.Recount)
	checker.engines = make([]engine.Engine, r.Threads)
	return func(ctx context.Context, thread int, t Tally) error {
		again, err := checker.countParts(ctx, thread, t.Piece)
		if err == nil && again != t.Count {
			return &WrongError{Reason: fmt.Sprintf("%s counts %d boards in task %d, but %s finds %d", r.Spec, t.Count, t.Number, checker.Spec, again)}
		}
		return err
	}
}
