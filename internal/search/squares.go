package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// Squares has, at [row][col], how many of some boards have a queen there. Each board is seen, so none can overflow.
type Squares [][]uint64

// MaxSquares is the largest board for Squares.
const MaxSquares = 2000

// NewSquares returns those of no boards.
func NewSquares(n int) (Squares, error) {
	if n > MaxSquares {
		return nil, engine.Classed(fmt.Errorf("a count for each square stops at n=%d", MaxSquares), strategy.ErrUnsupported)
	}
	return slices.Collect(slices.Chunk(make([]uint64, n*n), n)), nil
}

// Add takes in some boards. It always wants more.
func (s Squares) Add(block []board.Board) bool {
	for _, b := range block {
		for row, col := range b {
			s[row][col]++
		}
	}
	return true
}

// Boards returns how many there are.
func (s Squares) Boards() (total uint64) {
	for _, boards := range s[0] {
		total += boards
	}
	return total
}

// moveTo empties s into another, with the images of its boards.
func (s Squares) moveTo(sum Squares, images []board.Symmetry) {
	for row := range s {
		for col, boards := range s[row] {
			for i := 0; boards > 0 && i < len(images); i++ {
				image := images[i].Square(board.Square{Row: row, Col: col}, len(s))
				sum[image.Row][image.Col] += boards
			}
		}
		clear(s[row])
	}
}

// BySquare counts the solutions that use each square, by a recipe from strategy.ForEachBoard. A check is of their total.
func BySquare(ctx context.Context, r *strategy.Recipe, w Watch) (Squares, error) {
	sum, err := NewSquares(r.Problem.N)
	if err != nil {
		return nil, err
	}
	t := newTracker(w)
	if err := t.bySquare(ctx, r, sum); err != nil {
		return nil, err
	}
	return sum, nil
}

func (t *tracker) bySquare(ctx context.Context, r *strategy.Recipe, sum Squares) error {
	switch err := t.screen(ctx, r); {
	case errors.Is(err, ErrNoSolution):
		return t.confirmNone(ctx, r, r.Check)
	case err != nil:
		return err
	}
	if err := t.newPool(r).addUp(ctx, sum); err != nil || r.Check == nil {
		return err
	}
	return t.confirm(ctx, r, new(big.Int).SetUint64(sum.Boards()))
}

// addUp mirrors the counts of a piece, which costs far less than to mirror its boards.
func (p *pool) addUp(ctx context.Context, sum Squares) error {
	defer p.close()
	var mu sync.Mutex
	parts := make([]Squares, p.Threads)
	return parallel.Each(ctx, p.Threads, p.pieces(ctx), func(ctx context.Context, thread int, piece split.Piece) error {
		if parts[thread] == nil {
			parts[thread], _ = NewSquares(len(sum)) // The sum is as large.
		}
		if err := p.listPiece(ctx, thread, piece.Problem, piece.Images[:1], parts[thread].Add); err != nil {
			return err
		}
		defer p.finishPiece(piece.Share)
		mu.Lock()
		defer mu.Unlock()
		parts[thread].moveTo(sum, piece.Images)
		return nil
	})
}
