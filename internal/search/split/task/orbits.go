package task

import (
	"context"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// orbits1 yields some hundreds of problems, or as many more as keep each to about a minute of a join.
func orbits1(ctx context.Context, p board.Problem, yield func(split.Piece) bool) {
	linesFor(p).Pieces(ctx, p, p.Symmetries())(yield)
}

func linesFor(p board.Problem) split.Lines {
	const tasks, mostNodes = 256, 4e11
	limit := min(sizeOf(p).Nodes/tasks, mostNodes)
	return split.Lines{Small: func(size remainder.Estimate) bool { return size.Nodes <= limit }}
}

// sizeOf estimates the search of a problem, in the same way on every CPU.
func sizeOf(p board.Problem) remainder.Estimate { return remainder.Of(p).Size() }
