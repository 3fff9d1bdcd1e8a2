package search

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"sync"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// Count returns the number of solutions.
func Count(ctx context.Context, r *strategy.Recipe, w Watch) (*big.Int, error) {
	if r.Goal == strategy.List {
		return countByListing(ctx, r, w)
	}
	plan, err := planProof(ctx, r, false)
	if err != nil {
		return nil, err
	}
	m := newMeter(w)
	total, err := m.total(ctx, r)
	if err == nil {
		err = m.writeProof(ctx, r, plan, total)
	}
	if err != nil && !errors.Is(err, ErrUnproved) {
		return nil, err
	}
	return total, err
}

func countByListing(ctx context.Context, r *strategy.Recipe, w Watch) (*big.Int, error) {
	var boards uint64
	if err := List(ctx, r, w, func(block []board.Board) bool { boards += uint64(len(block)); return true }); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(boards), nil
}

func (m *meter) total(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	if err := m.screen(ctx, r); errors.Is(err, ErrNoSolution) {
		return m.countNone(ctx, r)
	} else if err != nil {
		return nil, err
	}
	if r.Check != nil {
		return m.countAndConfirm(ctx, r)
	}
	return m.count(ctx, r)
}

// screen returns ErrNoSolution if there is nothing to count, which an engine that counts may be slow to see.
func (m *meter) screen(ctx context.Context, r *strategy.Recipe) error {
	if r.Racers == nil {
		return m.weigh(ctx, r)
	}
	_, err := m.race(ctx, r, 0)
	if err == nil {
		*m.watch.Stats = Stats{}
	}
	return err
}

func (m *meter) countNone(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	if r.Check != nil {
		if err := m.confirmNone(ctx, r, r.Check); err != nil {
			return nil, err
		}
	}
	return new(big.Int), nil
}

func (m *meter) count(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	c := m.hire(r)
	defer c.dismiss()
	m.timesOver = uint64(len(r.Classes))
	var mu sync.Mutex
	var sum Sum
	err := parallel.Each(ctx, c.Threads, c.pieces(ctx), func(ctx context.Context, thread int, piece split.Piece) error {
		term, err := c.countPiece(ctx, thread, piece)
		if !c.countsByListing(piece) && (piece.Turn == board.Identity || len(r.Classes) > 1) {
			m.found(term)
		}
		if err != nil {
			return err
		}
		defer c.finish(piece.Share)
		mu.Lock()
		defer mu.Unlock()
		sum.Add(term, piece.Turn != board.Identity)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sum.Total(r)
}

// A Sum adds up the pieces or the tasks of a count.
type Sum struct {
	Boards big.Int
	Turned big.Int // from the pieces with a Turn
}

// Add takes in the term of one piece.
func (s *Sum) Add(term uint64, turned bool) {
	to := &s.Boards
	if turned {
		to = &s.Turned
	}
	to.Add(to, new(big.Int).SetUint64(term))
}

// Total returns the answer. By Burnside's lemma, to take each board once for each symmetry that
// keeps it counts every class as often as there are symmetries, which is also a check on the sum.
func (s *Sum) Total(r *strategy.Recipe) (*big.Int, error) {
	symmetries := len(r.Classes)
	if r.Burnside {
		symmetries = len(r.Symmetries)
	}
	classes, rest := new(big.Int).QuoRem(new(big.Int).Add(&s.Boards, &s.Turned), big.NewInt(int64(symmetries)), new(big.Int))
	// No mirror keeps a solution past n=1, so with one among the symmetries the boards come in pairs.
	paired := len(r.Classes) == 1 && len(split.Turned(r.Problem, r.Symmetries)) < len(r.Symmetries)-1
	switch {
	case rest.Sign() != 0, paired && s.Boards.Bit(0) != 0:
		return nil, &WrongError{Reason: "the boards that were counted do not fall into whole symmetry classes"}
	case len(r.Classes) > 1:
		return classes, nil
	}
	return new(big.Int).Set(&s.Boards), nil
}

// PieceCounter returns a function that counts pieces as one thread of the recipe would.
func PieceCounter(r *strategy.Recipe) func(context.Context, split.Piece) (uint64, error) {
	c := newMeter(Watch{}).hire(r)
	return func(ctx context.Context, piece split.Piece) (uint64, error) { return c.countParts(ctx, 0, piece) }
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
	c := newMeter(Watch{Stats: stats}).hire(r)
	defer c.dismiss()
	confirm := c.taskCheck()
	var turn sync.Mutex
	return parallel.Each(ctx, c.Threads, tasks, func(ctx context.Context, thread int, t task.Task) error {
		start := time.Now()
		sum, err := c.countParts(ctx, thread, t.Piece)
		if err != nil {
			return err
		}
		tally := Tally{t, sum, time.Since(start)}
		if err := confirm(ctx, thread, tally); err != nil {
			return err
		}
		c.finish(t.Share)
		turn.Lock()
		defer turn.Unlock()
		return done(tally)
	})
}

// taskCheck returns the function that recounts a task, if the recipe asks for that.
func (c *crew) taskCheck() func(ctx context.Context, thread int, t Tally) error {
	if c.TaskChecker == nil {
		return func(context.Context, int, Tally) error { return nil }
	}
	checker := newMeter(Watch{}).hire(c.TaskChecker)
	checker.engines = make([]engine.Engine, c.Threads)
	return func(ctx context.Context, thread int, t Tally) error {
		again, err := checker.countParts(ctx, thread, t.Piece)
		if err == nil && again != t.Count {
			return &WrongError{Reason: fmt.Sprintf("%s counts %d boards in task %d, but %s finds %d", c.Spec, t.Count, t.Number, checker.Spec, again)}
		}
		return err
	}
}
