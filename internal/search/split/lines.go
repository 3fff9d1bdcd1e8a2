package split

import (
	"context"
	"iter"
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// Small says whether a piece of this size needs no more splitting.
type Small func(remainder.Estimate) bool

// Lines is the Cut that places queens, each on the row or column with the fewest open squares.
type Lines struct {
	Small Small
	// InOrder takes the first empty row instead, so that boards come in lexicographic order.
	InOrder bool
	// MinTimedNodes is the smallest piece worth timing: on smaller ones, start-up hides the engine's speed.
	MinTimedNodes float64
	// Skip, if set, is asked about each part with its estimated nodes, and reports one that surely has no solution.
	// Parts below SkipFrom nodes are not worth the question.
	Skip     func(ctx context.Context, p board.Problem, nodes float64) bool
	SkipFrom float64
}

// Pieces splits by the symmetries first, and then by lines.
func (l Lines) Pieces(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[Piece] {
	return l.Refine(ctx, Orbits(Whole(p, symmetries)))
}

// Refine splits pieces until they are small. It leaves one whole if it has more than remainder.MaxMask queens left.
func (l Lines) Refine(ctx context.Context, pieces iter.Seq[Piece]) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		s := lineSearch{Lines: l, ctx: ctx, yield: yield}
		for s.parent = range pieces {
			if !s.splitParent() {
				return
			}
		}
	}
}

type lineSearch struct {
	Lines
	ctx   context.Context
	yield func(Piece) bool

	unclaimed float64 // the share of dead ends, which goes to the next piece

	parent  Piece
	grid    *remainder.Grid
	attacks *remainder.Attacks
	queens  []board.Square
	parts   [remainder.MaxMask + 1]part // by the number of queens placed
}

// A part is the rows of the grid that are still empty, and their open squares.
type part struct {
	rows []int
	open []uint64
	cols uint64
}

// A line is the index of a row in a part, or the bit of a column.
type line struct {
	isRow bool
	index int
}

func (s *lineSearch) splitParent() bool {
	if s.parent.Problem.Left() > remainder.MaxMask {
		return s.yield(s.parent)
	}
	s.start()
	return s.split(s.parent.Share)
}

func (s *lineSearch) start() {
	s.grid = remainder.Of(s.parent.Problem)
	s.attacks = s.grid.Attacks()
	rows := make([]int, s.grid.Left())
	for i := range rows {
		rows[i] = i
	}
	s.parts[0] = part{rows, s.grid.Masks(), 1<<s.grid.Left() - 1}
}

func (s *lineSearch) split(share float64) bool {
	p := &s.parts[len(s.queens)]
	size := s.grid.Guess(p.open)
	if s.Skip != nil && size.Nodes >= s.SkipFrom && s.Skip(s.ctx, s.parent.Problem.With(s.queens...), size.Nodes) {
		s.unclaimed += share
		return true
	}
	if len(p.rows) == 0 || s.Small(size) {
		piece := s.parent
		piece.Share, s.unclaimed = share+s.unclaimed, 0
		if len(s.queens) > 0 {
			piece.Problem = piece.Problem.With(s.queens...)
		}
		return s.yield(piece)
	}
	l := line{isRow: true}
	if !s.InOrder {
		l = s.tightest(p)
	}
	share /= float64(p.openOn(l))
	for i, open := range p.open {
		for open &= l.squaresIn(i); open != 0; open &= open - 1 {
			more := true
			if s.place(i, bits.TrailingZeros64(open)) {
				more = s.split(share)
			} else {
				s.unclaimed += share
			}
			s.queens = s.queens[:len(s.queens)-1]
			if !more {
				return false
			}
		}
	}
	return portfolio.Spend(s.ctx, portfolio.Steps(4*len(p.rows)*len(p.rows))) == nil
}

// place adds a queen, and reports whether every other line still has an open square.
func (s *lineSearch) place(i, j int) bool {
	from, to := &s.parts[len(s.queens)], &s.parts[len(s.queens)+1]
	s.queens = append(s.queens, s.grid.Square(from.rows[i], j))
	to.rows, to.open, to.cols = to.rows[:0], to.open[:0], from.cols&^(1<<j)
	var covered uint64
	for other, row := range from.rows {
		if other == i {
			continue
		}
		open := from.open[other] &^ s.attacks.In(row, from.rows[i], j)
		if open == 0 {
			return false
		}
		to.rows, to.open, covered = append(to.rows, row), append(to.open, open), covered|open
	}
	return covered == to.cols
}

// squaresIn returns the mask of the line's squares in row i.
func (l line) squaresIn(i int) uint64 {
	switch {
	case !l.isRow:
		return 1 << l.index
	case i == l.index:
		return ^uint64(0)
	}
	return 0
}

func (p *part) openOn(l line) int {
	if l.isRow {
		return bits.OnesCount64(p.open[l.index])
	}
	count := 0
	for _, open := range p.open {
		count += int(open >> l.index & 1)
	}
	return count
}

// tightest breaks ties toward the centre, whose queens attack the most squares.
func (s *lineSearch) tightest(p *part) line {
	n := s.parent.Problem.N
	best, least := line{}, int64(math.MaxInt64)
	consider := func(l line, at int) {
		if cost := int64(p.openOn(l))*int64(n) + int64(offCentre(at, n)); cost < least {
			best, least = l, cost
		}
	}
	for i, row := range p.rows {
		consider(line{true, i}, s.grid.Rows[row])
	}
	for cols := p.cols; cols != 0; cols &= cols - 1 {
		j := bits.TrailingZeros64(cols)
		consider(line{false, j}, s.grid.Cols[j])
	}
	return best
}
