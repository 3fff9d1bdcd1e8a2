package split

import (
	"context"
	"iter"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/remainder"
)

// Lasting returns the tasks that run directories refer to by number. They must
// never change, and so neither may Orbits, TightestLines or remainder.Guess:
// to tune one of those, keep a copy of it for this function.
//
// There are some hundreds of tasks, or as many more as keep each to about a minute.
func Lasting(ctx context.Context, p board.Problem) iter.Seq[Task] {
	const pieces, mostNodes = 256, 4e11
	limit := min(remainder.Guess(remainder.Of(p).Masks()).Nodes/pieces, mostNodes)
	return TightestLines(ctx, Orbits(Whole(p, p.Symmetries())), func(e remainder.Estimate) bool { return e.Nodes <= limit })
}
