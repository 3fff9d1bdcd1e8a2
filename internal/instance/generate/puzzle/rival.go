package puzzle

import "math/bits"

// A solution has the column of the queen in each row.
type solution [MaxSize]uint8

// The kinds of unit. Each unit needs exactly one queen.
const (
	rowUnit = iota
	colUnit
	regionUnit
	unitKinds
)

type unit struct{ kind, index int }

// An outcome is what a search for a rival came to.
type outcome int

const (
	noRival outcome = iota
	foundRival
	undecided
)

// A finder looks for rivals. It branches on the unit with the fewest open squares for the dead ends that it has
// caused, in this search and earlier ones: the dom/wdeg order of Boussemart, Hemery, Lecoutre and Sais (2004).
type finder struct {
	*layout
	rival    solution
	nodes    int // of all searches
	limit    int // of nodes, at which this search stops
	deadEnds [unitKinds][MaxSize]int64
}

// A position is what the queens placed so far leave.
type position struct {
	open  squareSet
	empty [unitKinds]uint32 // the units with no queen
}

// through looks for a solution with a queen on s, in at most so many nodes.
func (f *finder) through(s square, nodes int) outcome {
	all := uint32(1)<<f.n - 1
	start := position{empty: [unitKinds]uint32{all, all, all}}
	for row := range f.n {
		start.open[row] = all &^ f.holes[row]
	}
	f.limit = f.nodes + nodes
	return f.place(start, s)
}

func (f *finder) place(p position, queen square) outcome {
	f.nodes++
	if f.nodes > f.limit {
		return undecided
	}
	f.rival[queen.row] = uint8(queen.col)
	f.closeAround(&p, queen)
	if p.empty[rowUnit] == 0 {
		return foundRival
	}
	choices := f.openIn(&p, f.tightest(&p))
	for s := range choices.all() {
		if result := f.place(p, s); result != noRival {
			return result
		}
	}
	return noRival
}

func (f *finder) closeAround(p *position, queen square) {
	region, col := f.regionOf(queen), uint32(1)<<queen.col
	p.empty[rowUnit] &^= 1 << queen.row
	p.empty[colUnit] &^= col
	p.empty[regionUnit] &^= 1 << region
	for row, members := range f.members[region][:f.n] {
		p.open[row] &^= members | col
	}
	for row := max(queen.row-1, 0); row < min(queen.row+2, f.n); row++ {
		p.open[row] &^= col<<1 | col>>1
	}
	p.open[queen.row] = 0
}

// tightest returns the unit to branch on. At a dead end that is one with no open square.
func (f *finder) tightest(p *position) (best unit) {
	var counts [unitKinds][MaxSize]int64
	for row, cols := range p.open[:f.n] {
		counts[rowUnit][row] = int64(bits.OnesCount32(cols))
		for ; cols != 0; cols &= cols - 1 {
			col := bits.TrailingZeros32(cols)
			counts[colUnit][col]++
			counts[regionUnit][f.owner[row][col]]++
		}
	}
	var bestChoices, bestWeight int64 = 1, 0
	for kind, empty := range p.empty {
		for ; empty != 0; empty &= empty - 1 {
			index := bits.TrailingZeros32(empty)
			if counts[kind][index] == 0 {
				f.deadEnds[kind][index]++
				return unit{kind, index}
			}
			// The first square costs nothing, so that forced queens come first.
			choices, weight := counts[kind][index]-1, f.deadEnds[kind][index]+1
			if choices*bestWeight < bestChoices*weight {
				best, bestChoices, bestWeight = unit{kind, index}, choices, weight
			}
		}
	}
	return best
}

func (f *finder) openIn(p *position, u unit) (squares squareSet) {
	switch u.kind {
	case rowUnit:
		squares[u.index] = p.open[u.index]
	case colUnit:
		for row, cols := range p.open[:f.n] {
			squares[row] = cols & (1 << u.index)
		}
	case regionUnit:
		for row, cols := range p.open[:f.n] {
			squares[row] = cols & f.members[u.index][row]
		}
	}
	return squares
}
