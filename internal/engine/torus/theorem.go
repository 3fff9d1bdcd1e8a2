// Package torus has what only a torus allows: theorems that rule out whole sizes, and a count by its many symmetries.
package torus

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Refutation names the theorem by which p has no solution, or returns nil. Givens, regions, clauses
// and further moves only take solutions away, so they do not matter.
//
// Rows, columns and wrapped diagonals each have one queen, so their numbers have equal sums modulo n, and so do
// their squares. The sums cannot agree for an even n (Euler, 1782), nor the squares for a multiple of 3 (Pólya, 1918).
func Refutation(p board.Problem) error {
	piece := p.Rule.Piece
	switch {
	case !p.Rule.Torus:
		return nil
	case piece.HasDiagonals() && (p.N%2 == 0 || p.N%3 == 0):
		return errors.New("by Pólya's theorem, queens on a torus need an n with no factor 2 or 3")
	case p.N%2 == 0 && slices.Contains(piece.Moves(), board.Move{Down: 1, Across: -1, Rides: true}):
		return errors.New("by Euler's theorem, semi-queens on a torus need an odd n")
	}
	return nil
}

// IsRefuted reports whether p has a [Refutation].
func IsRefuted(p board.Problem) bool { return Refutation(p) != nil }

// Theorem is the engine for the problems that have a [Refutation].
type Theorem struct{}

// Takes refuses any other problem.
func (Theorem) Takes(p board.Problem) error {
	if !IsRefuted(p) {
		return errors.New("polya takes only a torus whose size rules out any solution")
	}
	return nil
}

// Each finds no board.
func (t Theorem) Each(ctx context.Context, p board.Problem, _ func(board.Board) bool) error {
	return cmp.Or(t.Takes(p), ctx.Err())
}

// Count finds no board.
func (t Theorem) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return 0, t.Each(ctx, p, nil)
}

// Nodes is 0: there is no search.
func (Theorem) Nodes() uint64 { return 0 }

// Shifts reports whether every shift of a solution of p is again one.
func Shifts(p board.Problem) bool {
	return p.Rule.Torus && p.Rule.Regions == nil && p.Givens() == 0 && len(p.Clauses) == 0
}
