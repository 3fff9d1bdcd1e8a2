package search

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/split"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/task"
)

// Count returns the number of solutions.
func Count(ctx context.Context, r *strategy.Recipe, w Watch) (*big.Int, error) {
	m := newMeter(w)
	if r.Check != nil {
		return m.countAndConfirm(ctx, r)
	}
	return m.count(ctx, r)
}

func (m *meter) count(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	c := m.hire(r)
	defer c.dismiss()
	var mu sync.Mutex
	sum := new(big.Int)
	err := parallel.Each(ctx, c.Threads, c.pieces(ctx), func(ctx context.Context, thread int, piece split.Piece) error {
		term, err := c.countPiece(ctx, thread, piece)
		if err != nil {
			return err
		}
		defer c.finish(piece.Share)
		mu.Lock()
		defer mu.Unlock()
		sum.Add(sum, term)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return Total(r, sum)
}

// countPiece returns the number of boards that a piece stands for. By Burnside's
// lemma, a count of classes takes each board once for each symmetry that keeps it.
// Few pieces can hold a symmetric board, and only those have to be listed.
func (c *crew) countPiece(ctx context.Context, thread int, piece split.Piece) (*big.Int, error) {
	var count uint64
	var err error
	if len(c.Classes) == 1 {
		piece.Keeps = c.Classes
	}
	if c.Can&strategy.Counts != 0 && len(c.Clauses) == 0 && len(piece.Keeps) == 1 {
		count, err = c.engine(thread).(engine.Counter).Count(ctx, piece)
	} else {
		err = c.listPiece(ctx, thread, piece.Problem, piece.Images[:1], func(block []board.Board) bool {
			for _, b := range block {
				for _, y := range piece.Keeps {
					if y == board.Identity || y.Keeps(b) {
						count++
					}
				}
			}
			return true
		})
	}
	weighted := new(big.Int).SetUint64(count)
	return weighted.Mul(weighted, big.NewInt(int64(len(piece.Images)))), classify(err)
}

// Total turns the sum over all pieces or tasks into the answer.
func Total(r *strategy.Recipe, sum *big.Int) (*big.Int, error) {
	classes, rest := new(big.Int).QuoRem(sum, big.NewInt(int64(len(r.Classes))), new(big.Int))
	if rest.Sign() != 0 {
		return nil, &WrongError{Reason: "the boards that were counted do not fall into whole symmetry classes"}
	}
	return classes, nil
}

// countParts counts a piece of any cut, in the pieces that the engine likes.
func (c *crew) countParts(ctx context.Context, thread int, piece split.Piece) (*big.Int, error) {
	sum, parts := new(big.Int), slices.Values([]split.Piece{piece})
	if c.Cut != nil {
		parts = c.Cut.Refine(ctx, parts)
	}
	for part := range parts {
		term, err := c.countPiece(ctx, thread, part)
		if err != nil {
			return nil, err
		}
		sum.Add(sum, term)
	}
	return sum, ctx.Err() // The parts may have ended early.
}

// PieceCounter returns a function that counts pieces as one thread of the recipe would.
func PieceCounter(r *strategy.Recipe) func(context.Context, split.Piece) (*big.Int, error) {
	c := newMeter(Watch{}).hire(r)
	return func(ctx context.Context, piece split.Piece) (*big.Int, error) { return c.countParts(ctx, 0, piece) }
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
	var turn sync.Mutex
	return parallel.Each(ctx, c.Threads, tasks, func(ctx context.Context, thread int, t task.Task) error {
		start := time.Now()
		sum, err := c.countParts(ctx, thread, t.Piece)
		if err != nil {
			return err
		}
		c.finish(t.Share)
		turn.Lock()
		defer turn.Unlock()
		// To pass 64 bits, one task would have to run for decades.
		return done(Tally{t, sum.Uint64(), time.Since(start)})
	})
}
