package task

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// orbits1 yields some hundreds of problems, or as many more as keep each to about a minute of a join.
func orbits1(ctx context.Context, p board.Problem, yield func(split.Piece) bool) {
	const tasks, mostNodes = 256, 4e11
	nodes, _ := sizeOf(remainder.Of(p).Masks())
	s := lineSplitter{ctx: ctx, limit: min(nodes/tasks, mostNodes), yield: yield}
	for _, piece := range byOrbits(p) {
		if s.grid = remainder.Of(piece.Problem); !s.split(piece, s.grid.Rows, s.grid.Masks(), 1<<s.grid.Left()-1) {
			return
		}
	}
}

// sizeOf estimates a search from the open squares of its rows. The conversion keeps
// a compiler from fusing the arithmetic, which would differ between CPUs.
func sizeOf(rows []uint64) (nodes, boards float64) {
	boards, scale := 1.0, 1/float64(len(rows)*len(rows))
	for placed, open := range rows {
		left := len(rows) - placed
		boards = float64(boards * float64(bits.OnesCount64(open)*left*left) * scale)
		nodes += boards
	}
	return nodes, boards
}

type lineSplitter struct {
	ctx       context.Context
	limit     float64
	yield     func(split.Piece) bool
	grid      *remainder.Grid
	unclaimed float64 // the share of dead ends, which goes to the next task
}

// split takes the empty rows of a piece, their open squares, and its free columns.
func (s *lineSplitter) split(piece split.Piece, rows []int, open []uint64, cols uint64) bool {
	if nodes, _ := sizeOf(open); len(rows) == 0 || nodes <= s.limit {
		piece.Share, s.unclaimed = piece.Share+s.unclaimed, 0
		return s.yield(piece)
	}
	squares := s.tightest(piece.Problem.N, rows, open, cols)
	piece.Share /= float64(len(squares))
	for _, at := range squares {
		queen, part := board.Square{Row: rows[at.Row], Col: s.grid.Cols[at.Col]}, piece
		otherRows, left := slices.Concat(rows[:at.Row], rows[at.Row+1:]), slices.Concat(open[:at.Row], open[at.Row+1:])
		var covered uint64
		for i, row := range otherRows {
			for _, col := range [...]int{queen.Col, queen.Col + row - queen.Row, queen.Col - row + queen.Row} {
				if j, found := slices.BinarySearch(s.grid.Cols, col); found {
					left[i] &^= 1 << j
				}
			}
			covered |= left[i]
		}
		if part.Problem = piece.Problem.With(queen); slices.Contains(left, 0) || covered != cols&^(1<<at.Col) {
			s.unclaimed += piece.Share
		} else if !s.split(part, otherRows, left, covered) {
			return false
		}
	}
	return s.ctx.Err() == nil
}

// tightest returns the open squares, as indices, of the first line with the fewest, and of those the nearest to the centre.
func (s *lineSplitter) tightest(n int, rows []int, open []uint64, cols uint64) (squares []board.Square) {
	var inColumn [remainder.MaxMask]int
	least, inRows, inCols := int64(math.MaxInt64), uint64(0), uint64(0)
	consider := func(open, at int, rows, cols uint64) {
		if cost := int64(open)*int64(n) + int64(offCentre(at, n)); cost < least {
			least, inRows, inCols = cost, rows, cols
		}
	}
	for i, row := range rows {
		consider(bits.OnesCount64(open[i]), row, 1<<i, math.MaxUint64)
		for rest := open[i]; rest != 0; rest &= rest - 1 {
			inColumn[bits.TrailingZeros64(rest)]++
		}
	}
	for ; cols != 0; cols &= cols - 1 {
		j := bits.TrailingZeros64(cols)
		consider(inColumn[j], s.grid.Cols[j], math.MaxUint64, 1<<j)
	}
	for i := range rows {
		for rest := open[i] & inCols; rest != 0 && inRows>>i&1 != 0; rest &= rest - 1 {
			squares = append(squares, board.Square{Row: i, Col: bits.TrailingZeros64(rest)})
		}
	}
	return squares
}
