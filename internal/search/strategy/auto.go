package strategy

import (
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/engine/symmetric"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

const (
	// The largest boards that strategies batch and bitmask take.
	maxBatch, maxBitmask = 32, 64
	// Up to maxTiny, a first board takes less time than vectors and threads take to set up.
	maxTiny = 19
	// With more than maxBacktracked queens left on a roomy board, one early choice
	// can keep a backtracking search from its first board for a very long time.
	maxBacktracked = 32
	// With up to maxQuick queens left, no search that weights cannot cut short takes long.
	maxQuick = 22
)

// A Racer is a strategy that takes turns with others at finding the first board. A higher Handicap gives it less of the time.
type Racer struct {
	Spec     Spec
	Handicap portfolio.Steps
}

// A pick is what auto makes of a problem.
type pick struct {
	spec Spec
	// racers are there if the features leave doubt. The last is a safe bet for a whole list.
	racers []Racer
	// weighs says to look for a counting argument first, and looksAhead to skip the parts of a list that have no board.
	weighs, looksAhead bool
}

// safeBet returns the strategy that can finish any answer.
func (k pick) safeBet(g Goal) Spec {
	if g == Count || k.racers == nil {
		return k.spec
	}
	return k.racers[len(k.racers)-1].Spec
}

// auto picks from the problem's features.
func (q request) auto() pick {
	p, o, g := q.problem, q.options, q.goal
	switch {
	case o.AtMostOne != nil || len(o.Clauses) > 0, o.Symmetry != board.Identity && (&symmetric.Engine{Turn: o.Symmetry}).Takes(p) != nil:
		return pick{spec: "sat"}
	case o.Symmetry != board.Identity:
		return pick{spec: "turns", weighs: !p.Plain() && p.Left() > maxQuick}
	case p.Plain() && g == Solve && p.N <= maxTiny:
		return pick{spec: "bitmask"}
	case p.Plain() && g == Solve && p.N > maxBatch:
		return pick{spec: "construct"}
	}
	f := featuresOf(p)
	k := pick{spec: q.favourite(f)}
	switch inOrder := g == List && p.N <= maxBatch; {
	case p.Plain() && p.N <= maxBatch, q.inTasks():
	case inOrder:
		k.weighs, k.looksAhead = f.mayStall(), true
	case f.left > remainder.MaxMask, f.left > maxBacktracked && f.roomy && g != Count, f.left > maxQuick && f.patterned:
		if k.racers = f.racers(); g != Count {
			k.spec = k.racers[0].Spec
		}
	default:
		k.weighs = f.mayStall()
	}
	return k
}

// favourite returns the engine for a problem that leaves no doubt.
func (q request) favourite(f features) Spec {
	p, g := q.problem, q.goal
	switch {
	case g == Count && (q.parts == parts(task.Colours1) || q.parts == inPieces && suitsColours(p)):
		return "colours"
	case g == Count && q.parts != seen && suitsJoin(p, q.options.Kernel):
		return "join"
	case p.N <= maxBatch && (g == List || p.Plain() || suitsBatch(f.grid, g)): // A list must be in lexicographic order.
		return "batch"
	}
	return "tightest"
}

// features are what auto knows of a problem's open squares.
type features struct {
	left int
	grid *remainder.Grid // nil if there are too many to examine, or no need
	// A problem is sparse below about e² open squares a row, where solutions run out. It is roomy if no line is tight either.
	sparse, roomy, patterned bool
}

func featuresOf(p board.Problem) features {
	f := features{left: p.Left(), roomy: true}
	if !p.Plain() && f.left <= remainder.MaxExamined {
		const roomyRow, roomyLine = 12, 4
		f.grid = remainder.Of(p)
		f.sparse, f.patterned = f.grid.Open() < roomyRow*f.left, f.grid.Patterned()
		f.roomy = !f.sparse && f.grid.Tightest() >= roomyLine
	}
	return f
}

// IsSparse reports whether a problem has so few open squares that its solutions may be few.
func IsSparse(p board.Problem) bool { return featuresOf(p).sparse }

// mayStall reports whether a search could take so long that a look for weights would not show.
func (f features) mayStall() bool {
	const few, long, longIfPatterned = 12, 3e7, 1e5
	if f.left <= few {
		return false
	}
	e := remainder.Guess(f.grid.Masks())
	return e.Nodes > long || f.patterned && e.Nodes > longIfPatterned
}

// racers gives the most time to weights, which no pattern misleads. Local search wins at once or seldom, and never on a sparse problem.
func (f features) racers() (racers []Racer) {
	const large = 256 // From here on it has a good chance to be first even after a slow start.
	if !f.sparse && f.left < large {
		racers = append(racers, Racer{"local", 2})
	} else if !f.sparse {
		racers = append(racers, Racer{"local", 1})
	}
	switch {
	case f.left <= remainder.MaxMask:
		return append(racers, Racer{"weights", 1}, Racer{"sat", 6}, Racer{"tightest", 1})
	case f.sparse && !f.patterned:
		return append(racers, Racer{"weights", 4}, Racer{"sat", 1})
	}
	return append(racers, Racer{"weights", 1}, Racer{"sat", 2})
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
