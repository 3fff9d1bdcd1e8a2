package backtrack

import (
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// lines lays a grid's open squares out for [Tightest]. Row i is line i, and column j is line 64+j.
// The numbers that are left go to the rule's other lines that need a queen. A square has a bit in each
// of its lines: bit b of a line is the b-th of its squares that were open at the start.
// So a sparse problem needs only 16 bits a line, which is one kernel.Plane.
type lines struct {
	grid     *remainder.Grid
	rule     *remainder.Attacks
	planes   int
	every    kernel.LineSet       // that is in use
	length   [kernel.Lines]uint8  // for each line, its number of squares
	first    [kernel.Lines]uint16 // for each line, where its squares start in byLine
	byLine   []uint16             // indices of squares
	squares  []square
	attacked []kernel.Plane          // for each square in turn, the planes of those that it attacks
	others   [kernel.Lines]otherLine // for each line that is no row or column
}

// An otherLine is an index into [board.Rule.Lines], and a number among the lines of that kind.
type otherLine struct{ kind, number int32 }

const (
	firstColumn = kernel.Lines / 2
	mostKinds   = 4 // of lines
)

type square struct {
	fills    kernel.LineSet
	row, col uint8
	kinds    uint8 // the length of on
	known    bool  // its part of attacked is filled in
	attacked int32
	on       [mostKinds]struct{ line, bit uint8 }
}

func (l *lines) index(g *remainder.Grid) {
	all := uint64(1)<<g.Left() - 1
	l.grid, l.rule, l.squares = g, g.Attacks(), slices.Grow(l.squares[:0], g.Open())
	l.every, l.length = kernel.LineSet{all, all}, [kernel.Lines]uint8{}
	for i, open := range g.Masks() {
		for ; open != 0; open &= open - 1 {
			j := bits.TrailingZeros64(open)
			l.squares = append(l.squares, square{row: uint8(i), col: uint8(j)})
			l.join(&l.squares[len(l.squares)-1], i)
			l.join(&l.squares[len(l.squares)-1], firstColumn+j)
		}
	}
	if !g.Rule().Classic() {
		l.addOtherLines()
	}
	l.planes = (int(max(slices.Max(l.length[:]), 1)) + kernel.PlaneBits - 1) / kernel.PlaneBits
	total := 0
	for line, length := range l.length {
		l.first[line], total = uint16(total), total+int(length)
	}
	l.byLine, l.attacked = slices.Grow(l.byLine[:0], total)[:total], slices.Grow(l.attacked[:0], 2*g.Left()*l.planes)
	for i := range l.squares {
		for _, on := range l.squares[i].on[:l.squares[i].kinds] {
			l.squaresOn(int(on.line))[on.bit] = uint16(i)
		}
	}
}

// join makes a square the next of a line.
func (l *lines) join(s *square, line int) {
	on := &s.on[s.kinds]
	on.line, on.bit = uint8(line), l.length[line]
	s.fills[line/firstColumn] |= 1 << (line % firstColumn)
	s.kinds++
	l.length[line]++
}

// addOtherLines may leave some out. That only costs time: their squares still attack each other.
func (l *lines) addOtherLines() {
	const rowsAndColumns = 2
	for i, kind := range l.grid.Rule().Lines(len(l.grid.Placed)) {
		if i >= rowsAndColumns && kind.Exact {
			l.addLines(kind, i)
		}
	}
}

// addLines adds those of a kind that have no queen yet. It runs for every piece of a search, and so avoids maps.
func (l *lines) addLines(kind board.Lines, kindIndex int) {
	const skipped = -1
	lineOf, lengths := make([]int, len(l.squares)), make([]int, kind.Count)
	for i, s := range l.squares {
		lineOf[i] = kind.Of(l.grid.Square(int(s.row), int(s.col)))
		lengths[lineOf[i]]++
	}
	numbers := make([]int, kind.Count)
	for i, s := range l.squares {
		if s.kinds == mostKinds {
			numbers[lineOf[i]] = skipped
		}
	}
	for row, col := range l.grid.Placed {
		if col >= 0 {
			numbers[kind.Of(board.Square{Row: row, Col: col})] = skipped
		}
	}
	for line, length := range lengths {
		spare := kernel.LineSet{^l.every[0], ^l.every[1]}
		if numbers[line] == skipped || length > remainder.MaxMask || spare[0]|spare[1] == 0 {
			numbers[line] = skipped
			continue
		}
		number := spare.First()
		numbers[line], l.others[number] = number, otherLine{int32(kindIndex), int32(line)}
		l.every[number/firstColumn] |= 1 << (number % firstColumn)
	}
	for i, line := range lineOf {
		if numbers[line] != skipped {
			l.join(&l.squares[i], numbers[line])
		}
	}
}

// squaresOn returns the index of the square for each of a line's bits, and others after them.
func (l *lines) squaresOn(line int) []uint16 { return l.byLine[l.first[line%kernel.Lines]:] }

// squaresOf returns the bits of a line.
func squaresOf(planes []kernel.Plane, line int) (squares uint64) {
	for p := range planes {
		squares |= uint64(planes[p][line%kernel.Lines]) << (p * kernel.PlaneBits & 63)
	}
	return squares
}

// square returns the square for the lowest of a line's bits.
func (l *lines) square(line int, squares uint64) *square {
	return &l.squares[l.squaresOn(line)[bits.TrailingZeros64(squares)]]
}

// mark sets the square's bits.
func (s *square) mark(planes []kernel.Plane) {
	for _, on := range s.on[:s.kinds] {
		planes[on.bit/kernel.PlaneBits][on.line%kernel.Lines] |= 1 << (on.bit % kernel.PlaneBits)
	}
}

func (l *lines) everySquare() []kernel.Plane {
	planes := make([]kernel.Plane, l.planes)
	for i := range l.squares {
		l.squares[i].mark(planes)
	}
	return planes
}

// attacks returns the squares that a queen on s closes. They are worked out on
// first use, because an easy problem is over before most squares are tried.
func (l *lines) attacks(s *square) []kernel.Plane {
	if !s.known {
		l.learnAttacks(s)
	}
	return l.attacked[s.attacked:][:l.planes]
}

func (l *lines) learnAttacks(s *square) {
	s.known, s.attacked = true, int32(len(l.attacked))
	l.attacked = append(l.attacked, make([]kernel.Plane, l.planes)...)
	planes := l.attacked[s.attacked:]
	for i, open := range l.grid.Masks() {
		closed := open
		if i != int(s.row) {
			closed &= l.rule.In(i, int(s.row), int(s.col))
		}
		for ; closed != 0; closed &= closed - 1 {
			l.squares[l.squaresOn(i)[bits.OnesCount64(open&(closed&-closed-1))]].mark(planes)
		}
	}
}
