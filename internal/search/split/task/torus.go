package task

import (
	"context"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/torus"
	"github.com/nqueens/nqueens/internal/search/split"
)

// suitsTorus1 reports whether a torus has anything to gain over orbits-1.
func suitsTorus1(p board.Problem) bool { return torus.Shifts(p) || torus.IsRefuted(p) }

// torus1 yields the classes of triples for queens, and for any other piece the tasks of
// orbits-1 with a queen on the centre. A problem that a theorem refutes is one task.
func torus1(ctx context.Context, p board.Problem, yield func(split.Piece) bool) {
	switch {
	case torus.IsRefuted(p):
		yield(split.Whole(p, []board.Symmetry{board.Identity}))
	case torus.HasClasses(p):
		split.Triples{}.Pieces(ctx, p, p.Symmetries())(yield)
	default:
		split.Shifts{Cut: linesFor(split.Centred(p))}.Pieces(ctx, p, p.Symmetries())(yield)
	}
}
