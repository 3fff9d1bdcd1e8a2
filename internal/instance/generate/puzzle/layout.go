package puzzle

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
)

type square struct{ row, col int }

// A squareSet has a mask of columns for each row.
type squareSet [MaxSize]uint32

func (set *squareSet) has(s square) bool { return set[s.row]>>s.col&1 != 0 }
func (set *squareSet) add(s square)      { set[s.row] |= 1 << s.col }
func (set *squareSet) remove(s square)   { set[s.row] &^= 1 << s.col }

func (set *squareSet) all() iter.Seq[square] {
	return func(yield func(square) bool) {
		for row, cols := range set {
			for ; cols != 0; cols &= cols - 1 {
				if !yield(square{row, bits.TrailingZeros32(cols)}) {
					return
				}
			}
		}
	}
}

// noRegion owns the squares that have not been given out, which are called holes.
const noRegion = -1

// A layout is a board whose regions may not cover it yet.
type layout struct {
	n       int
	owner   [MaxSize][MaxSize]int8
	members [MaxSize]squareSet // of each region
	sizes   [MaxSize]int
	holes   squareSet
}

func newLayout(n int) *layout {
	l := &layout{n: n}
	for row := range n {
		for col := range n {
			l.owner[row][col] = noRegion
			l.holes.add(square{row, col})
		}
	}
	return l
}

func (l *layout) regionOf(s square) int { return int(l.owner[s.row][s.col]) }

func (l *layout) give(s square, region int) {
	l.owner[s.row][s.col] = int8(region)
	l.members[region].add(s)
	l.sizes[region]++
	l.holes.remove(s)
}

func (l *layout) takeBack(s square) {
	region := l.regionOf(s)
	l.owner[s.row][s.col] = noRegion
	l.members[region].remove(s)
	l.sizes[region]--
	l.holes.add(s)
}

// neighbours yields the squares that share a side with s.
func (l *layout) neighbours(s square) iter.Seq[square] {
	return func(yield func(square) bool) {
		for _, t := range [...]square{{s.row - 1, s.col}, {s.row, s.col - 1}, {s.row, s.col + 1}, {s.row + 1, s.col}} {
			if t.row >= 0 && t.row < l.n && t.col >= 0 && t.col < l.n && !yield(t) {
				return
			}
		}
	}
}

// branch returns s and those squares of its region that reach the root only through s.
func (l *layout) branch(s, root square) []square {
	cutOff := l.members[l.regionOf(s)]
	cutOff.remove(s)
	cutOff.remove(root)
	for reached := []square{root}; len(reached) > 0; reached = reached[1:] {
		for t := range l.neighbours(reached[0]) {
			if cutOff.has(t) {
				cutOff.remove(t)
				reached = append(reached, t)
			}
		}
	}
	return slices.AppendSeq([]square{s}, cutOff.all())
}

// solves reports whether queens that neither touch nor share a line are all in different regions.
func (l *layout) solves(queens *solution) bool {
	var seen uint32
	for row := range l.n {
		if region := l.owner[row][queens[row]]; region != noRegion {
			seen |= 1 << region
		}
	}
	return bits.OnesCount32(seen) == l.n
}

// regions returns a full layout. Its numbers are the rows of the planted queens, which the new names don't give away.
func (l *layout) regions() (*board.Regions, error) {
	var order, numbers []int
	for row := range l.n {
		for _, region := range l.owner[row][:l.n] {
			if !slices.Contains(order, int(region)) {
				order = append(order, int(region))
			}
			numbers = append(numbers, slices.Index(order, int(region)))
		}
	}
	return board.NumberedRegions(l.n, numbers)
}
