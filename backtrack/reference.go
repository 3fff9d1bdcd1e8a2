package backtrack

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Reference fills the rows in order, lowest column first, under any rule. It is there to check the
// other engines, so it knows only the plain definition of an attack. Its boards come in lexicographic order.
type Reference struct {
	meter
	problem  board.Problem
	attacked map[board.Square][]uint64 // by a queen on that square, in each row
	open     [][]uint64                // at each depth, in each row
	board    board.Board
	found    func() bool
}

// Takes accepts boards up to n=64.
func (*Reference) Takes(p board.Problem) error { return takesSize(p, "reference", 64) }

// Each calls yield with each solution of p, until it returns false.
func (e *Reference) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	if yield == nil {
		return errNilYield
	}
	return e.search(ctx, p, func() bool { return yield(slices.Clone(e.board)) })
}

// Count returns the number of solutions of p.
func (e *Reference) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return countCalls(func(found func() bool) error { return e.search(ctx, p, found) })
}

func (e *Reference) search(ctx context.Context, p board.Problem, found func() bool) error {
	if err := cmp.Or(e.Takes(p), e.start(ctx)); err != nil {
		return err
	}
	e.problem, e.attacked, e.board, e.found = p, map[board.Square][]uint64{}, make(board.Board, p.N), found
	e.open = slices.Collect(slices.Chunk(make([]uint64, (p.N+1)*p.N), p.N))
	e.open[0] = masksOf(p.N, allowedSquares(p))
	e.fill(0)
	return e.err
}

// masksOf returns a word for each row, with a bit for each square that passes a test.
func masksOf(n int, passes func(board.Square) bool) []uint64 {
	masks := make([]uint64, n)
	for row := range n {
		for col := range n {
			if passes(board.Square{Row: row, Col: col}) {
				masks[row] |= 1 << col
			}
		}
	}
	return masks
}

func (e *Reference) attackedBy(queen board.Square) []uint64 {
	masks, isKnown := e.attacked[queen]
	if !isKnown {
		masks = masksOf(e.problem.N, func(s board.Square) bool { return e.problem.Attacks(queen, s) })
		e.attacked[queen] = masks
	}
	return masks
}

func (e *Reference) fill(row int) (more bool) {
	if !e.visit(1) {
		return false
	}
	if row == len(e.board) {
		return e.found()
	}
	open, below := e.open[row], e.open[row+1]
	for squares := open[row]; squares != 0; squares &= squares - 1 {
		e.board[row] = bits.TrailingZeros64(squares)
		for i, attacked := range e.attackedBy(board.Square{Row: row, Col: e.board[row]}) {
			below[i] = open[i] &^ attacked
		}
		if !slices.Contains(below[row+1:], 0) && !e.fill(row+1) {
			return false
		}
	}
	return true
}
