package backtrack

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// A batched search finds boards in no order. To list them in order, Batch places
// the leading queens one by one until a small piece is left, and sorts its boards.
const (
	// pieceRows is how many queens fit in a trail, plus the last, whose column is the one left.
	pieceRows = 64/kernel.TrailBits + 1
	// pieceNodes is the estimated size of a piece.
	pieceNodes = 1 << 19
	// A part of up to probeNodes is first searched for any solution, from its easiest side.
	probeNodes = 1 << 26
)

type lister struct {
	board         board.Board
	yield         func([]board.Board) bool
	trails, spare []uint64
	block         []board.Board
}

// blockBoards is few enough for a block to stay in the first cache.
const blockBoards = 64

// Each calls yield with each solution of p, until it returns false.
func (e *Batch) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	if yield == nil {
		return errNilYield
	}
	return e.Blocks(ctx, p, func(block []board.Board) bool {
		for b := range slices.Chunk(slices.Concat(block...), p.N) {
			if !yield(b) {
				return false
			}
		}
		return true
	})
}

// Blocks is like Each, but faster: it passes several boards at a time, and
// allocates nothing for them. They are overwritten once yield returns true.
func (e *Batch) Blocks(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	if yield == nil {
		return errNilYield
	}
	if err := cmp.Or(e.Takes(p), e.start(ctx)); err != nil {
		return err
	}
	g := remainder.Of(p)
	e.board, e.yield = g.Placed, yield
	r := rowsOf(g)
	if r.count > 0 {
		e.list(&r)
	} else if e.visit(1) {
		yield([]board.Board{e.board})
	}
	return e.err
}

func (e *Batch) list(r *rows) (more bool) {
	nodes := r.nodes()
	if nodes <= pieceNodes && r.count <= pieceRows {
		return e.listPiece(r)
	}
	if nodes <= probeNodes && !e.solvable(r) {
		return e.err == nil
	}
	for open := r.allowed[0]; open != 0; open &= open - 1 {
		e.board[r.row[0]] = bits.TrailingZeros32(open)
		if below := r.after(0, open&-open); !e.visit(1) || !e.list(&below) {
			return false
		}
	}
	return true
}

func (e *Batch) solvable(r *rows) (found bool) {
	e.search(new(r.easiest()), false, func(*kernel.Level) bool { found = true; return false })
	return found
}

func (e *Batch) listPiece(r *rows) (more bool) {
	e.trails = e.trails[:0]
	e.search(r, true, func(last *kernel.Level) bool {
		for i := range last.Size {
			e.trails = append(e.trails, uint64(last.TrailHigh[i])<<32|uint64(last.TrailLow[i]))
		}
		return true
	})
	if e.err != nil {
		return false
	}
	last := r.count - 1
	e.spare = append(e.spare[:0], e.trails...)
	sortTrails(e.trails, e.spare, last)
	for trails := range slices.Chunk(e.trails, blockBoards) {
		if !e.yield(e.unpack(r, trails)) {
			return false
		}
	}
	return true
}

func (l *lister) unpack(r *rows, trails []uint64) []board.Board {
	if n := len(l.board); l.block == nil || len(l.block[0]) != n {
		l.block = slices.Collect(slices.Chunk(make(board.Board, blockBoards*n), n))
	}
	last := r.count - 1
	for i, trail := range trails {
		b, free := l.block[i], r.free
		copy(b, l.board)
		for _, row := range slices.Backward(r.row[:last]) {
			col := trail % maxBatch
			b[row], free, trail = int(col), free^1<<col, trail>>kernel.TrailBits
		}
		b[r.row[last]] = bits.TrailingZeros32(free)
	}
	return l.block[:len(trails)]
}

// sortTrails is a radix sort on the columns, of which the trails differ in only
// the last few. It beats a comparison sort, whose branches cannot be predicted.
func sortTrails(trails, spare []uint64, columns int) {
	const few = 24
	if len(trails) <= few || columns == 0 {
		for i, trail := range trails {
			for ; i > 0 && trails[i-1] > trail; i-- {
				trails[i] = trails[i-1]
			}
			trails[i] = trail
		}
		return
	}
	shift := (columns - 1) * kernel.TrailBits & 63
	var next [maxBatch]int
	for _, trail := range trails {
		next[trail>>shift%maxBatch]++
	}
	start := 0
	for col, count := range next {
		next[col], start = start, start+count
	}
	for _, trail := range trails {
		spare[next[trail>>shift%maxBatch]] = trail
		next[trail>>shift%maxBatch]++
	}
	copy(trails, spare)
	start = 0
	for _, end := range next {
		if end-start > 1 {
			sortTrails(trails[start:end], spare[start:end], columns-1)
		}
		start = end
	}
}
