package strategy

import (
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/cells"
	"github.com/nqueens/nqueens/internal/kernel"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/task"
	"github.com/nqueens/nqueens/internal/turns"
)

const (
	// The largest boards that strategies batch and bitmask take.
	maxBatch, maxBitmask = 32, 64
	// Up to maxTiny, a first board takes less time than vectors and threads take to set up.
	maxTiny = 19
	// With more than maxBacktracked queens left on a roomy board, one early choice
	// can keep a backtracking search from its first board for a very long time.
	maxBacktracked = 32
)

// auto picks strategies from the problem's features. If the first gives up, the next takes over.
func (q request) auto() []Spec {
	p, o, g := q.problem, q.options, q.goal
	if o.AtMostOne != nil || len(o.Clauses) > 0 {
		return []Spec{"sat"}
	}
	if o.Symmetry != board.Identity {
		if (&turns.Engine{Turn: o.Symmetry}).Takes(p) != nil {
			return []Spec{"sat"}
		}
		return []Spec{"turns"}
	}
	if g == Count && (q.parts == parts(task.Colours1) || q.parts == inPieces && suitsColours(p)) {
		return []Spec{"colours"}
	}
	if g == Count && suitsJoin(p, o.Kernel) {
		return []Spec{"join"}
	}
	if g == Solve && p.Plain() && p.N <= maxTiny {
		return []Spec{"bitmask"}
	}
	if p.N <= maxBatch && (g == List || p.Plain()) { // These must be in lexicographic order.
		return []Spec{"batch"}
	}
	left := p.Left()
	roomy := p.Plain() || left > remainder.MaxExamined
	var grid *remainder.Grid
	if !roomy {
		// Below about e² open squares a row, solutions run out and problems are hard.
		// Local search is also poor at lines that leave almost no choice.
		const roomyRow, roomyLine = 12, 4
		grid = remainder.Of(p)
		roomy = grid.Open() >= roomyRow*left && grid.Tightest() >= roomyLine
	}
	switch {
	case left > remainder.MaxMask && !roomy:
		return []Spec{"sat"}
	case p.Plain() && g == Solve:
		return []Spec{"construct"}
	case left > remainder.MaxMask:
		return []Spec{"local", "sat"}
	case left > maxBacktracked && roomy && g != Count:
		return []Spec{"local", "tightest"}
	case p.N <= maxBatch && suitsBatch(grid, g):
		return []Spec{"batch"}
	}
	return []Spec{"tightest"}
}

// suitsColours reports whether there are boards enough, as on a plain board from n=15, and
// enough of them for the cells, which it goes through however few they hold.
func suitsColours(p board.Problem) bool {
	const least, perCell = 2e6, 1.0 / 64
	if p.N > cells.MaxSize {
		return false
	}
	boards := remainder.Guess(remainder.Of(p).Masks()).Boards
	return boards >= least && (p.Plain() || boards >= perCell*cells.Count(p))
}

// suitsJoin reports whether there are boards enough for long lists, as on a plain
// board from n=17. Without vectors, a join has too many pairs to test. Past n=26,
// a part that fits in memory has so many queens placed that its lists are short.
func suitsJoin(p board.Problem, kernelName string) bool {
	const perColumnSet, least, largest = 75, 1e7, 26
	if set, _ := kernel.Find(kernelName); set.Lanes <= 1 || p.N > largest {
		return false
	}
	e := remainder.Guess(remainder.Of(p).Masks())
	return e.Boards/float64(len(p.Symmetries())) >= max(math.Ldexp(perColumnSet, e.Left), least)
}

// suitsBatch reports whether cheap nodes beat well-chosen ones: on a dense
// grid, unless the search is tiny or one of a great many boards will do.
func suitsBatch(grid *remainder.Grid, g Goal) bool {
	const dense, tiny, greatMany = 0.4, 5e5, 1e10
	e := remainder.Guess(grid.Masks())
	return float64(grid.Open()) >= dense*float64(e.Left*e.Left) && e.Nodes > tiny && (g == Count || e.Boards < greatMany)
}

// Rivals returns the strategies that a comparison takes by default: a SAT solver, fast native
// engines, and always one that takes the problem whole, so that a fault in the splitting would show.
func Rivals(p board.Problem, g Goal) []Spec {
	left := p.Left()
	rivals := []Spec{"tightest", "sat"}
	switch {
	case p.Plain() && g != Solve && p.N <= maxBatch:
		return []Spec{"bitmask", "batch", "sat"}
	case p.N <= maxBatch:
		rivals = []Spec{"batch", "tightest", "sat"}
	case p.Plain() && g == Solve:
		return []Spec{"construct", "local", "sat"}
	case left > remainder.MaxMask && g == Solve:
		return []Spec{"local", "sat"}
	}
	if g == Solve || left > remainder.MaxMask { // One solver takes these whole.
		return rivals
	}
	// bitmask is lost on a hard problem, and one solver on a problem with many boards.
	const quick, many = 1e8, 1e4
	if e := remainder.Guess(remainder.Of(p).Masks()); p.N <= maxBitmask && (e.Nodes <= quick || e.Boards > many) {
		return append(rivals, "bitmask")
	}
	return append(rivals, "sat:single")
}

// RivalsForSome is like Rivals, for the first boards of a list that may have no end.
func RivalsForSome(p board.Problem) []Spec {
	if p.N <= maxBatch {
		return []Spec{"batch", "tightest", "sat"}
	}
	return []Spec{"auto", "sat"}
}
