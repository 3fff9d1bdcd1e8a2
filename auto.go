package nqueens

import (
	"context"
	"errors"
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/crosscheck"
	"github.com/nqueens/nqueens/internal/kernel"
	"github.com/nqueens/nqueens/internal/local"
	"github.com/nqueens/nqueens/internal/remainder"
)

const (
	// maxBatch is the largest board that strategy batch takes.
	maxBatch = 32
	// Up to maxTiny, a first board takes less time than vectors and threads take to set up.
	maxTiny = 19
	// With more than maxBacktracked queens left on a roomy board, one early choice
	// can keep a backtracking search from its first board for a very long time.
	maxBacktracked = 32
	// maxExamined is the most queens left for which auto looks at every square.
	maxExamined = 2000
)

// auto picks strategies from the problem's features. If the first gives up, the next takes over.
func auto(p board.Problem, o Options, g goal) []Strategy {
	if o.AtMostOne != nil || len(o.Clauses) > 0 {
		return []Strategy{"sat"}
	}
	if g == counting && suitsJoin(p, o.Kernel) {
		return []Strategy{"join"}
	}
	if g == solving && p.Plain() && p.N <= maxTiny {
		return []Strategy{"bitmask"}
	}
	if p.N <= maxBatch && (g == listing || p.Plain()) { // These must be in lexicographic order.
		return []Strategy{"batch"}
	}
	left := p.Left()
	roomy := p.Plain() || left > maxExamined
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
		return []Strategy{"sat"}
	case p.Plain() && g == solving:
		return []Strategy{"construct"}
	case left > remainder.MaxMask:
		return []Strategy{"local", "sat"}
	case left > maxBacktracked && roomy && g != counting:
		return []Strategy{"local", "tightest"}
	case p.N <= maxBatch && suitsBatch(grid, g):
		return []Strategy{"batch"}
	}
	return []Strategy{"tightest"}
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
func suitsBatch(grid *remainder.Grid, g goal) bool {
	const dense, tiny, greatMany = 0.4, 5e5, 1e10
	e := remainder.Guess(grid.Masks())
	return float64(grid.Open()) >= dense*float64(e.Left*e.Left) && e.Nodes > tiny && (g == counting || e.Boards < greatMany)
}

// reference picks the native engine that checks a SAT solver.
func reference(p board.Problem) Strategy {
	if p.Plain() && p.N <= maxBatch {
		return "bitmask"
	}
	return "tightest"
}

// fallBack moves on to auto's next strategy, if there is one that takes the problem.
func (s *search) fallBack() bool {
	if len(s.fallback) == 0 {
		return false
	}
	o := s.Options
	o.Strategy, s.fallback = s.fallback[0], s.fallback[1:]
	next, err := newSearch(s.problem, o, s.goal)
	if err == nil {
		s.spec, s.whole, s.engines = next.spec, next.whole, next.engines
	}
	return err == nil
}

// sample lists a large, roomy problem by local search from one seed after another.
// Such a problem has more boards than anyone can read. Should they run short all
// the same, a complete strategy lists the rest.
func (s *search) sample(ctx context.Context, yield func(board.Board) bool) error {
	seen := map[crosscheck.Digest]bool{}
	for seed := s.Seed; ; seed++ {
		b, err := Solve(ctx, s.problem, Options{Strategy: s.spec.text, Seed: seed, Unique: s.Unique})
		if key := crosscheck.Of(b); err == nil && !seen[key] {
			if seen[key] = true; !yield(b) {
				return nil
			}
			continue
		}
		switch {
		case errors.Is(err, ErrNoSolution):
			return nil
		case err != nil && !errors.Is(err, ErrUnknown):
			return err
		case !s.fallBack():
			return classify(local.ErrGaveUp)
		}
		return s.list(ctx, func(b board.Board) bool { return seen[crosscheck.Of(b)] || yield(b) })
	}
}
