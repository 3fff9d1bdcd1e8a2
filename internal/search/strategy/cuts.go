package strategy

import (
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// A cutter says how finely an engine wants its work cut, or returns nil for not at all. The sizes
// are estimates that depend on the problem alone, so that the pieces are the same for any number of threads.
type cutter func(board.Problem, Goal) split.Cut

func forBatch(p board.Problem, g Goal) split.Cut {
	switch {
	case g == Count:
		// Queens on the tightest lines spare it many nodes, but smaller pieces would not fill its batches.
		const finer, least, most = 128, 4e6, 2e9
		return split.Lines{Small: upToNodes(min(max(nodesPerPiece(p)/finer, least), most))}
	case g == Solve && !p.Plain():
		// The piece that has a solution is searched more than once, so none may be large.
		return split.Lines{Small: upToNodes(min(nodesPerPiece(p), 1<<25))}
	}
	// A few milliseconds of work, with no more boards than fit in a piece's queue.
	return split.Lines{Small: upToNodes(1 << 19), InOrder: true}
}

// forJoin cuts less finely, because a join gains with the length of its lists.
func forJoin(p board.Problem, _ Goal) split.Cut {
	return split.Lines{Small: upToNodes(max(nodesPerPiece(p), 3e9)), Telling: 2e9}
}

func intoCells(board.Problem, Goal) split.Cut { return split.Cells{} }

// forTurns cuts only a large count, on two rows. Estimates of nodes know nothing of the turn.
func forTurns(p board.Problem, g Goal) split.Cut {
	const small = 18
	left := p.Left()
	if g != Count || left <= small {
		return nil
	}
	return split.Lines{InOrder: true, Small: func(e remainder.Estimate) bool { return e.Left <= left-2 }}
}

func forTightest(p board.Problem, g Goal) split.Cut {
	const queuedBoards = 1 << 12
	nodes := nodesPerPiece(p)
	return split.Lines{Small: func(e remainder.Estimate) bool { return e.Nodes <= nodes && (g != List || e.Boards <= queuedBoards) }}
}

// intoCubes keeps the boards of a cube few, since a solver slows down as
// blocking clauses pile up. A hard problem with few boards is left to the solver.
func intoCubes(p board.Problem, g Goal) split.Cut {
	// With many queens left, one solver reaches its first boards long before the cubes do.
	if g == Solve || g == List && p.Left() > maxBacktracked {
		return nil
	}
	const cubeQueens, cubeBoards = 8, 4
	return split.Lines{Small: func(e remainder.Estimate) bool { return e.Left <= cubeQueens || e.Boards <= cubeBoards }}
}

func upToNodes(limit float64) split.Small {
	return func(e remainder.Estimate) bool { return e.Nodes <= limit }
}

// nodesPerPiece cuts a problem into some hundreds of pieces, unless they would be too small to repay it.
func nodesPerPiece(p board.Problem) float64 {
	const pieces, least = 256, 1e6
	return max(remainder.Guess(remainder.Of(p).Masks()).Nodes/pieces, least)
}

// NodesToCount estimates those of a count by [ForEachBoard], from the problem alone. They are infinite if there can be none.
func NodesToCount(p board.Problem) float64 {
	if (Options{}).validateFor(p, Count) != nil || p.Left() > remainder.MaxMask {
		return math.Inf(1)
	}
	return split.TightNodes(p) / float64(len(p.Symmetries()))
}
