package backtrack

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Bitmask fills the rows in order, lowest column first, and keeps the attacked
// columns of the next row in three words. It is the reference that checks the
// other engines, so it works from the problem itself and takes no short cuts.
// Its boards come in lexicographic order.
type Bitmask struct {
	meter
	allowed []uint64 // for each row
	board   board.Board
	found   func() bool
}

// Takes accepts boards up to n=64.
func (*Bitmask) Takes(p board.Problem) error { return takesClassic(p, "bitmask", 64) }

// Each calls yield with each solution of p, until it returns false.
func (e *Bitmask) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	if yield == nil {
		return errNilYield
	}
	return e.search(ctx, p, func() bool { return yield(slices.Clone(e.board)) })
}

// Count returns the number of solutions of p.
func (e *Bitmask) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return countCalls(func(found func() bool) error { return e.search(ctx, p, found) })
}

func (e *Bitmask) search(ctx context.Context, p board.Problem, found func() bool) error {
	if err := cmp.Or(e.Takes(p), e.start(ctx)); err != nil {
		return err
	}
	e.allowed, e.board, e.found = masksOf(p.N, allowedSquares(p)), make(board.Board, p.N), found
	e.fill(0, 0, 0, 0)
	return e.err
}

// allowedSquares returns a test for the squares that are not ruled out, and that no given queen attacks.
func allowedSquares(p board.Problem) func(board.Square) bool {
	ruledOut := p.RuledOut()
	return func(s board.Square) bool {
		return !ruledOut(s) && !slices.ContainsFunc(p.Queens, func(q board.Square) bool { return p.Attacks(q, s) })
	}
}

func (e *Bitmask) fill(row int, cols, left, right uint64) (more bool) {
	if !e.visit(1) {
		return false
	}
	if row == len(e.allowed) {
		return e.found()
	}
	for open := e.allowed[row] &^ (cols | left | right); open != 0; open &= open - 1 {
		queen := open & -open
		e.board[row] = bits.TrailingZeros64(queen)
		if !e.fill(row+1, cols|queen, (left|queen)<<1, (right|queen)>>1) {
			return false
		}
	}
	return true
}
