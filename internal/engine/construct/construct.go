// Package construct writes down a solution of a plain board, with no search
// (Hoffman, Loessi and Moore, 1969), or of a torus.
package construct

import (
	"context"
	"errors"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/torus"
)

// Engine has no state.
type Engine struct{}

// Takes accepts plain boards, and a torus that a line solves or a theorem refutes.
func (Engine) Takes(p board.Problem) error {
	switch {
	case p.Plain(), SolvesTorus(p), torus.IsRefuted(p):
		return nil
	case p.Rule.Torus:
		return errors.New("construct finds no board with its queens on one line of this torus")
	}
	return errors.New("construct takes only plain boards, with no queens placed or squares ruled out")
}

// Report adds nothing: there is no search.
func (Engine) Report(*engine.Counters) {}

// List yields one solution, if there is any.
func (Engine) List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	if l, found := lineFor(p); found {
		return l.list(ctx, yield)
	}
	if p.N == 2 || p.N == 3 || torus.IsRefuted(p) {
		return ctx.Err()
	}
	// An even board is two staircases of knight's moves, each the other's half
	// turn. They leave the main diagonal free, so an odd board adds a queen in the corner.
	b, even := make(board.Board, p.N), p.N&^1
	b[p.N-1] = p.N - 1
	col := 1
	if even%6 == 2 { // From column 1, the two staircases would share diagonals.
		col = even/2 - 1
	}
	for row := range even / 2 {
		if row%(1<<16) == 0 && ctx.Err() != nil {
			break
		}
		b[row], b[even-1-row] = col, even-1-col
		if col += 2; col >= even {
			col -= even
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	yield([]board.Board{b})
	return nil
}
