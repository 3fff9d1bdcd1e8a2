package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/symmetric"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A term is a count that must not overflow, and the first error on the way to it.
type term struct {
	value uint64
	err   error
}

func (t *term) add(value uint64, err error) {
	t.value += value
	if t.err = cmp.Or(t.err, err); t.value < value {
		t.err = engine.ErrOverflow
	}
}

// countPiece returns a piece's term in the sum: its boards and their images. For a count of classes,
// each is taken once for each of the piece's symmetries that keeps it.
func (c *crew) countPiece(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	if len(c.Classes) == 1 {
		piece.Keeps = c.Classes
	}
	counter, _ := c.engine(thread).(engine.Counter)
	var own, all term
	switch {
	case piece.Box != nil && c.Can&strategy.Cells == 0:
		own.add(c.listBox(ctx, thread, piece))
	case piece.Turn != board.Identity:
		own.add(c.countKept(ctx, counter, piece.Problem, piece.Turn))
	case c.countsByListing(piece):
		own.add(c.weighBoards(ctx, thread, piece.Problem, func(b board.Board) (times int) {
			for _, y := range piece.Keeps {
				if y == board.Identity || y.Keeps(b) {
					times++
				}
			}
			c.found(uint64(times * len(piece.Images)))
			return times
		}))
	default:
		own.add(counter.Count(ctx, piece))
		for _, y := range piece.Keeps[1:] {
			own.add(c.countKept(ctx, counter, piece.Problem, symmetric.Both(c.Turn, y)))
		}
	}
	for range piece.Images {
		all.add(own.value, own.err)
	}
	return all.value, classify(all.err)
}

// An engine that takes its work whole is a reference, and gets no help with the symmetric boards if it can list them.
func (c *crew) countsByListing(piece split.Piece) bool {
	return c.Can&strategy.Counts == 0 || len(c.Classes) > 1 && len(piece.Keeps) > 1 && c.Cut == nil && !c.OnlyCounts
}

// countKept returns the solutions of a problem that a symmetry keeps.
func (c *crew) countKept(ctx context.Context, counter engine.Counter, p board.Problem, y board.Symmetry) (uint64, error) {
	if c.Can&strategy.Cells != 0 {
		return counter.Count(ctx, split.Piece{Problem: p, Turn: y})
	}
	return (&symmetric.Engine{Turn: y}).Count(ctx, p)
}

// weighBoards lists the solutions of a problem, and adds up their weights.
func (c *crew) weighBoards(ctx context.Context, thread int, p board.Problem, weight func(board.Board) int) (sum uint64, err error) {
	err = c.listPiece(ctx, thread, p, c.Classes[:1], func(block []board.Board) bool {
		for _, b := range block {
			sum += uint64(weight(b))
		}
		return true
	})
	return sum, err
}

// listBox counts a box of cells with an engine that knows only problems.
func (c *crew) listBox(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	var sum term
	for rows, cols := range piece.Box.Colourings() {
		for part := range c.refine(ctx, split.Whole(piece.Box.Coloured(rows, cols), piece.Keeps)) {
			sum.add(c.weighBoards(ctx, thread, part.Problem, func(b board.Board) int { return piece.Box.WeightOf(cells.White(b)) }))
		}
		if sum.add(0, ctx.Err()); sum.err != nil {
			break
		}
	}
	return sum.value, sum.err
}

// refine cuts a piece of any cut as the engine likes it. It ends early with the context.
func (c *crew) refine(ctx context.Context, piece split.Piece) iter.Seq[split.Piece] {
	if c.Cut == nil || piece.Box != nil || piece.Turn != board.Identity {
		return slices.Values([]split.Piece{piece})
	}
	return c.Cut.Refine(ctx, slices.Values([]split.Piece{piece}))
}

func (c *crew) countParts(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	var sum term
	for part := range c.refine(ctx, piece) {
		if sum.add(c.countPiece(ctx, thread, part)); sum.err != nil {
			break
		}
	}
	return sum.value, classify(cmp.Or(sum.err, ctx.Err()))
}
