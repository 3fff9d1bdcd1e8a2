package backtrack

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// Tightest treats rows and columns alike, as lines that each need one queen. It
// fills any line with one open square left at once, and otherwise branches on
// the line with the fewest for its weight. A line gains weight each time that
// it runs out of squares (Boussemart, Hemery, Lecoutre and Sais, 2004).
//
// It takes any rule. Regions, and the diagonals of a torus, are then such lines too, as far as there is room for them.
// Its cost depends on the queens left to place, and hardly on the board's size.
type Tightest struct {
	// Kernel is one of [Kernels]. Empty means the fastest.
	Kernel string
	// InOrder branches on the first empty row instead, so that boards come in lexicographic order.
	InOrder bool

	meter
	chosenKernel
	lines
	stack    []kernel.Plane // the open squares at each depth of branching
	failures [kernel.Lines]uint64
	found    func() bool
	narrator *narrator // nil unless somebody traces
}

// Takes accepts any board with up to 64 queens left to place.
func (e *Tightest) Takes(p board.Problem) error {
	if err := cmp.Or(e.choose(e.Kernel), takesSize(p, "tightest", board.MaxSize)); err != nil {
		return err
	}
	if left := p.Left(); left > remainder.MaxMask {
		return fmt.Errorf("%d queens to place is %w for tightest, which takes up to %d", left, ErrTooLarge, remainder.MaxMask)
	}
	return nil
}

// Each calls yield with each solution of p, until it returns false.
func (e *Tightest) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	if yield == nil {
		return errNilYield
	}
	return e.search(ctx, p, func() bool { return yield(slices.Clone(e.grid.Placed)) })
}

// Count returns the number of solutions of p.
func (e *Tightest) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return countCalls(func(found func() bool) error { return e.search(ctx, p, found) })
}

func (e *Tightest) search(ctx context.Context, p board.Problem, found func() bool) error {
	if err := cmp.Or(e.Takes(p), e.start(ctx)); err != nil {
		return err
	}
	e.index(remainder.Of(p))
	e.price = portfolio.Steps(50 + 30*e.planes)
	if err := portfolio.Spend(ctx, portfolio.Steps(20*(p.N+p.Givens())+150*len(e.squares))); err != nil {
		return err
	}
	e.found, e.failures = found, [kernel.Lines]uint64{}
	e.narrator = nil
	if observer := event.From(ctx); observer != nil {
		e.narrator = newNarrator(e, p, observer)
	}
	size := (e.grid.Left() + 2) * e.planes
	e.stack = slices.Grow(e.stack[:0], size)[:size]
	e.nodes++
	empty := e.every
	if e.settle(e.stack[:e.planes], e.everySquare(), make([]kernel.Plane, e.planes), &empty) {
		e.branch(e.stack, empty)
	}
	return e.err
}

// branch searches on from the open squares at the front of stack. Empty is the lines with no queen.
func (e *Tightest) branch(stack []kernel.Plane, empty kernel.LineSet) (more bool) {
	open, below := stack[:e.planes], stack[e.planes:]
	for empty[0] != 0 {
		if !e.visit(0) {
			return false
		}
		line := e.tightest(open, empty)
		squares := squaresOf(open, line)
		for ; squares&(squares-1) != 0; squares &= squares - 1 {
			guess, rest := e.square(line, squares), empty
			if e.narrator != nil {
				e.narrator.guess(line, guess)
			}
			if e.settle(below[:e.planes], open, e.place(guess, &rest), &rest) && !e.branch(below, rest) {
				return false
			}
			if e.narrator != nil {
				e.narrator.takeBack()
			}
		}
		// Nothing comes back to this depth after the last square, so it is tried in place.
		last := e.square(line, squares)
		if e.narrator != nil {
			e.narrator.force(line, last)
		}
		if !e.settle(open, open, e.place(last, &empty), &empty) {
			return true
		}
	}
	if e.narrator != nil {
		e.narrator.solutions++
	}
	return e.found()
}

// place puts a queen on a square, and returns the squares that it closes.
func (e *Tightest) place(s *square, empty *kernel.LineSet) []kernel.Plane {
	e.nodes++
	e.grid.Placed[e.grid.Rows[s.row]] = e.grid.Cols[s.col]
	empty[0] &^= s.fills[0]
	empty[1] &^= s.fills[1]
	return e.attacks(s)
}

// settle sets open to from without the closed squares, and then places every
// forced queen. It reports false if a line is left with no open square.
func (e *Tightest) settle(open, from, closed []kernel.Plane, empty *kernel.LineSet) bool {
	var c kernel.Census
	for {
		e.set.Narrow(open, from, closed, &c)
		if dead := (kernel.LineSet{c.None[0] & empty[0], c.None[1] & empty[1]}); dead[0]|dead[1] != 0 {
			e.failures[dead.First()]++
			if e.narrator != nil {
				e.narrator.conflict(dead.First())
			}
			return false
		}
		forced := kernel.LineSet{c.AtMostOne[0] & empty[0], c.AtMostOne[1] & empty[1]}
		if forced[0]|forced[1] == 0 {
			return true
		}
		line := forced.First()
		last := e.square(line, squaresOf(open, line))
		if e.narrator != nil {
			e.narrator.force(line, last)
		}
		from, closed = open, e.place(last, empty)
	}
}

func (e *Tightest) tightest(open []kernel.Plane, empty kernel.LineSet) int {
	if e.InOrder {
		return empty.First()
	}
	best, bestWeight, bestSpare := 0, uint64(0), uint64(1)
	for half, lines := range empty {
		for ; lines != 0; lines &= lines - 1 {
			line := half*firstColumn + bits.TrailingZeros64(lines)
			spare := uint64(bits.OnesCount64(squaresOf(open, line)) - 1)
			if weight := e.failures[line%kernel.Lines] + 1; weight*bestSpare > bestWeight*spare {
				best, bestWeight, bestSpare = line, weight, spare
			}
		}
	}
	return best
}
