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
	scale := 1.0
	if !p.Rule.Classic() {
		scale = remainder.KnightsFactor
	}
	switch {
	case g == Count:
		nodes := min(max(nodesPerPiece(p)/batchFinerBy, leastBatchNodes), mostBatchNodes)
		return split.Lines{Small: upToNodes(scale * nodes)}
	case g == Decide:
		return split.Lines{Small: upToNodes(lookAheadNodes)}
	case g == Solve && !p.Plain():
		return split.Lines{Small: upToNodes(min(nodesPerPiece(p), mostSolvedNodes))}
	}
	return split.Lines{Small: upToNodes(scale * orderedNodes), InOrder: true}
}

func forJoin(p board.Problem, _ Goal) split.Cut {
	return split.Lines{Small: upToNodes(max(nodesPerPiece(p), leastJoinNodes)), MinTimedNodes: leastTimedJoinNodes}
}

func intoCells(board.Problem, Goal) split.Cut { return split.Cells{} }

// forSymmetric cuts only a large count, on two rows. Estimates of nodes know nothing of the turn.
func forSymmetric(p board.Problem, g Goal) split.Cut {
	left := p.Left()
	if g != Count || left <= mostWholeSymmetric {
		return nil
	}
	return split.Lines{InOrder: true, Small: func(e remainder.Estimate) bool { return e.Left <= left-2 }}
}

// standsInForBatch reports whether tightest has to list in order, as batch does under the classic rule.
func standsInForBatch(p board.Problem, g Goal) bool {
	return g == List && isOrdered(p) && !p.Rule.Classic()
}

func forTightest(p board.Problem, g Goal) split.Cut {
	if standsInForBatch(p, g) {
		return split.Lines{Small: upToNodes(orderedNodes), InOrder: true}
	}
	if p.Rule.Regions != nil && g == List { // Pieces small enough for their queues would nearly all be empty.
		return nil
	}
	nodes := nodesPerPiece(p)
	if p.Rule.Regions != nil {
		nodes = max(nodes, leastPuzzleNodes)
	}
	return split.Lines{Small: func(e remainder.Estimate) bool { return e.Nodes <= nodes && (g != List || e.Boards <= queuedBoards) }}
}

// intoCubes leaves a hard problem with few boards to the solver.
func intoCubes(p board.Problem, g Goal) split.Cut {
	// With many queens left, one solver reaches its first boards long before the cubes do.
	if g == Solve || g == List && p.Left() > mostBacktracked || seemsTightPuzzle(p) {
		return nil
	}
	// A large puzzle has far fewer boards than the estimate says, and would become millions of empty cubes.
	leastNodes := 0.0
	if p.Rule.Regions != nil {
		leastNodes = roughSize(p).Nodes / piecesPerProblem
	}
	return split.Lines{Small: func(e remainder.Estimate) bool {
		return e.Left <= cubeQueens || e.Boards <= cubeBoards || e.Nodes < leastNodes
	}}
}

func upToNodes(limit float64) split.Small {
	return func(e remainder.Estimate) bool { return e.Nodes <= limit }
}

func nodesPerPiece(p board.Problem) float64 {
	return max(roughSize(p).Nodes/piecesPerProblem, leastPieceNodes)
}

// NodesToCount estimates those of a count by [ForEachBoard], from the problem alone. They are infinite if that cannot be done.
func NodesToCount(p board.Problem) float64 {
	if p.Left() > remainder.MaxMask || (Options{}).validateFor(p, Count) != nil {
		return math.Inf(1)
	}
	return split.TightNodes(p) / float64(len(p.Symmetries()))
}
