package colours

import (
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/colours/family"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

type colour int

const (
	white colour = iota
	black
)

// rowsOn returns the parity of the rows in which columns of a parity have this colour.
func (c colour) rowsOn(columns int) int { return columns ^ int(c) }

// A side is what one colour needs for the cells of one size. Its masks of columns have a bit for each of a parity, from the left.
type side struct {
	space  *cells.Space
	colour colour
	// rows has the colour's squares on the columns of each parity, by the row's bit in a Set.
	rows [2][kernel.ClassLines]kernel.Row
	// It puts so many queens on the odd columns, which are all.
	queens  int
	all     uint32
	cellOf  []uint16        // by the odd columns that it takes
	buckets *kernel.Buckets // if it has two queens for them
	// It fills so many tables at once. If that is two, they count in the halves of shared.
	atOnce int
	shared []kernel.Counts

	covered  []cells.Set // its sets of rows for the odd columns
	families []family.Family
	endings  []kernel.Ending
	rivals   [][kernel.Members]cells.Set // of white's members
	seeds    seeds
}

// squeeze returns the bits of a mask that stand for the lines of one parity.
func squeeze(mask uint32, parity int) uint32 {
	mask = mask >> parity & 0x55555555
	mask = (mask | mask>>1) & 0x33333333
	mask = (mask | mask>>2) & 0x0f0f0f0f
	mask = (mask | mask>>4) & 0x00ff00ff
	return (mask | mask>>8) & 0xffff
}

func columnsOf(s *cells.Space, set cells.Set, parity int) uint32 {
	return squeeze(s.Mask(set, parity), parity)
}

func (s *side) prepare(set *kernel.Set, space *cells.Space, c colour, o order) {
	s.space, s.colour, s.covered = space, c, nil
	for parity := range s.rows {
		for bit, row := range space.Lines[c.rowsOn(parity)] {
			s.rows[parity][bit] = kernel.Row{
				Allowed: squeeze(space.Open[row], parity),
				Rising:  uint32(row+parity) / 2,
				Falling: uint32(parity-row+space.Problem.N-1) / 2,
			}
		}
	}
	s.all = 1<<len(space.Lines[cells.Odd]) - 1
	s.cellOf = make([]uint16, s.all+1)
	for i, d := range o.sets {
		if c == black {
			d = space.Others(d, cells.Odd)
		}
		s.queens = bits.OnesCount32(uint32(d))
		s.cellOf[columnsOf(space, d, cells.Odd)] = uint16(1 + i)
	}
	s.buckets, s.atOnce, s.shared = nil, 1, nil
	if s.queens < 2 {
		return
	}
	// A small board has only a few stems for each bucket.
	if set.CompleteTwins != nil && len(space.Lines[cells.Odd]) <= kernel.MostTwinLines {
		s.atOnce, s.shared = 2, make([]kernel.Counts, o.cells())
	}
	s.buckets = kernel.NewBuckets(s.all, columnsOf(space, oddColumns(space, c), cells.Odd), s.queens, s.cellOf, o.cells(), s.atOnce)
}

// cover sorts the sets of rows for the odd columns into families.
func (s *side) cover(set *kernel.Set, sets []cells.Set, effort int) {
	if slices.Equal(sets, s.covered) {
		return
	}
	s.covered, s.families = slices.Clone(sets), family.Cover(sets, effort)
	if s.colour == white {
		s.rivals = make([][kernel.Members]cells.Set, len(s.families))
		for i, f := range s.families {
			for lane, c := range f.Members {
				s.rivals[i][lane] = s.space.RivalOfC(c)
			}
		}
	}
	if s.buckets != nil {
		s.prepareEndings(set)
	}
}

func (s *side) prepareEndings(set *kernel.Set) {
	lines := s.space.Lines[s.colour.rowsOn(cells.Odd)]
	fromTop := make([]kernel.Row, len(lines))
	for bit, line := range lines {
		fromTop[line/2] = s.rows[cells.Odd][bit]
	}
	s.endings = slices.Grow(s.endings[:0], len(s.families))[:len(s.families)]
	var pairs [][2]int
	for i, f := range s.families {
		pairs = pairs[:0]
		for _, member := range f.Members {
			first, rest := firstOf(member ^ f.Base)
			second, _ := firstOf(rest)
			pairs = append(pairs, [2]int{min(lines[first], lines[second]) / 2, max(lines[first], lines[second]) / 2})
		}
		set.Prepare(&s.endings[i], fromTop, pairs)
	}
}

// firstOf returns the bit of the most central row, whose queen attacks the most squares.
func firstOf(rows cells.Set) (bit int, rest cells.Set) {
	bit = bits.Len32(uint32(rows)) - 1
	return bit, rows &^ (1 << bit)
}
