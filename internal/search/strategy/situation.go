package strategy

import (
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/frontier"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// A situation is a request, with what a look at its problem's open squares shows. The rows judge by it.
type situation struct {
	request
	left int
	grid *remainder.Grid // nil if the board is plain, or too large to examine
	// A roomy problem is not sparse, and has no tight line. A patterned one looks drawn by hand, and not at random.
	sparse, roomy, patterned bool
}

func (q request) situation() situation {
	p := q.problem
	s := situation{request: q, left: p.Left(), roomy: true}
	if p.Plain() || s.left > remainder.MaxExamined {
		return s
	}
	s.grid = remainder.Of(p)
	s.sparse = s.grid.Open() < sparseRow*s.left
	s.roomy = !s.sparse && s.grid.Tightest() >= roomyLine
	s.patterned = s.grid.Patterned()
	return s
}

// IsSparse reports whether a problem has so few open squares that its solutions may be few.
func IsSparse(p board.Problem) bool { return request{problem: p}.situation().sparse }

// roughSize estimates a row-by-row search. At most remainder.MaxMask queens may be left.
func roughSize(p board.Problem) remainder.Estimate { return remainder.Of(p).Size() }

func (s situation) size() remainder.Estimate {
	if s.grid == nil {
		return roughSize(s.problem)
	}
	return s.grid.Size()
}

func (s situation) listsInOrder() bool { return s.goal == List && isOrdered(s.problem) }

// isOrdered reports whether auto's list of p is promised to be in lexicographic order.
// A puzzle's is not, since only a search that starts with its small regions is quick.
func isOrdered(p board.Problem) bool {
	if p.Rule.Regions != nil {
		return false
	}
	return p.N <= largestOrderedByRule || p.N <= largestOrdered && p.Rule.Classic()
}

// leavesDoubt reports whether no one engine can be trusted to find the first board soon.
func (s situation) leavesDoubt() bool {
	tooLargeForMasks := s.left > remainder.MaxMask
	mayStallEarly := s.roomy && s.left > mostBacktracked && s.goal != Count
	return tooLargeForMasks || mayStallEarly || s.mayMislead()
}

// mayMislead reports whether a large problem could have far fewer boards than its size says.
func (s situation) mayMislead() bool { return s.patterned && s.left > mostQuick }

// mayStall reports whether a search could take so long that a look for a counting argument would not show.
func (s situation) mayStall() bool {
	if s.left <= mostUnscreened {
		return false
	}
	nodes := s.size().Nodes
	return nodes > stallingNodes || s.patterned && nodes > stallingNodesIfPatterned
}

func (s situation) isLargeAndRandomlySparse() bool {
	return s.left > remainder.MaxMask && s.sparse && !s.patterned
}

// fillsCells reports whether there are boards enough for a count by colours.
func (s situation) fillsCells() bool {
	p := s.problem
	if p.N > cells.MaxSize {
		return false
	}
	boards := s.size().Boards
	return boards >= leastColouredBoards && (p.Plain() || boards >= leastBoardsPerCell*cells.Count(p))
}

// hasFewerStatesThanBoards reports whether frontier would beat a search. If its states
// do not fit and no search would ever end, it is still the choice, so that the user gets its refusal.
func (s situation) hasFewerStatesThanBoards() bool {
	if s.grid == nil || s.left > remainder.MaxMask {
		return false
	}
	boards := frontier.Boards(s.grid)
	if boards < leastSweptBoards {
		return false
	}
	cost, err := frontier.CostOf(s.problem)
	return err == nil && cost.Additions < additionsPerBoard*boards && (boards > hopelessBoards || newFrontier().Fits(cost))
}

// hasLongLists reports whether a join would pay. Without vectors, it has too many pairs to test.
// It lists each half even where the other rules it out, so a pattern can make it a hundred times as slow as a search.
func (s situation) hasLongLists() bool {
	if set, _ := kernel.Find(s.options.Kernel); set.Lanes <= 1 || s.problem.N > largestJoined || s.mayMislead() {
		return false
	}
	size := s.size()
	distinct := size.Boards / float64(len(s.problem.Symmetries()))
	return distinct >= max(math.Ldexp(leastBoardsPerColumnSet, size.Left), leastJoinedBoards)
}

// favoursCheapNodes is true of a dense problem, unless the search is tiny or any of a great many boards will do.
func (s situation) favoursCheapNodes() bool {
	size := s.size()
	isDense := float64(s.grid.Open()) >= denseShare*float64(size.Left*size.Left)
	return isDense && size.Nodes > tinyNodes && (s.goal == Count || size.Boards < abundantBoards)
}
