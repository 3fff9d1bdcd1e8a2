package nqueens

import (
	"context"
	"iter"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/split"
)

// How finely each engine wants its work cut. The sizes are estimates that depend
// on the problem alone, so that the pieces are the same for any number of threads.

func splitForBatch(ctx context.Context, s *search, tasks iter.Seq[split.Task]) iter.Seq[split.Task] {
	switch {
	case s.goal == counting:
		// Queens on the tightest lines spare it many nodes, but smaller pieces would not fill its batches.
		const finer, least, most = 128, 4e6, 2e9
		return split.TightestLines(ctx, tasks, upToNodes(min(max(nodesPerThreadTask(s.problem)/finer, least), most)))
	case s.goal == solving && !s.problem.Plain():
		// The piece that has a solution is searched more than once, so none may be large.
		return split.TightestLines(ctx, tasks, upToNodes(min(nodesPerThreadTask(s.problem), 1<<25)))
	}
	// A few milliseconds of work, with no more boards than fit in a task's queue.
	return split.LeadingRows(ctx, tasks, upToNodes(1<<19))
}

// splitForJoin cuts less finely for a count, because a join gains with the length of its lists.
func splitForJoin(ctx context.Context, s *search, tasks iter.Seq[split.Task]) iter.Seq[split.Task] {
	if s.goal != counting {
		return splitForBatch(ctx, s, tasks)
	}
	return split.TightestLines(ctx, tasks, upToNodes(max(nodesPerThreadTask(s.problem), 3e9)))
}

func splitForTightest(ctx context.Context, s *search, tasks iter.Seq[split.Task]) iter.Seq[split.Task] {
	const queuedBoards = 1 << 12
	nodes := nodesPerThreadTask(s.problem)
	return split.TightestLines(ctx, tasks, func(e remainder.Estimate) bool {
		return e.Nodes <= nodes && (s.goal != listing || e.Boards <= queuedBoards)
	})
}

// splitIntoCubes keeps the boards of a cube few, since a solver slows down as
// blocking clauses pile up. A hard problem with few boards is left to the solver.
func splitIntoCubes(ctx context.Context, s *search, tasks iter.Seq[split.Task]) iter.Seq[split.Task] {
	if s.goal == solving {
		return tasks
	}
	const cubeQueens, cubeBoards = 8, 4
	return split.TightestLines(ctx, tasks, func(e remainder.Estimate) bool {
		return e.Left <= cubeQueens || e.Boards <= cubeBoards
	})
}

func upToNodes(limit float64) split.Small {
	return func(e remainder.Estimate) bool { return e.Nodes <= limit }
}

// nodesPerThreadTask cuts a problem into some hundreds of pieces, unless they would be too small to repay it.
func nodesPerThreadTask(p board.Problem) float64 {
	const pieces, least = 256, 1e6
	return max(remainder.Guess(remainder.Of(p).Masks()).Nodes/pieces, least)
}
