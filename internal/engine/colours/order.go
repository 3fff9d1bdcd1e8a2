package colours

import (
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/colours/cells"
)

// An order is the sets d of one size that the givens leave, as a table has them: by their rivals, so that
// those which a symmetry rules out come first. Cell 0 comes before them, and takes the placements on any other set.
type order struct {
	size         int
	sets, rivals []cells.Set
}

func newOrder(s *cells.Space, size int) order {
	var keys []uint64
	canWhite, canBlack := oddColumns(s, white), oddColumns(s, black)
	for d := range s.Others(0, cells.Odd) + 1 {
		if bits.OnesCount32(uint32(d)) == size && d&^canWhite == 0 && s.Others(d, cells.Odd)&^canBlack == 0 {
			keys = append(keys, uint64(s.Rival(d))<<32|uint64(d))
		}
	}
	slices.Sort(keys)
	o := order{size: size}
	for _, key := range keys {
		o.sets, o.rivals = append(o.sets, cells.Set(key)), append(o.rivals, cells.Set(key>>32))
	}
	return o
}

// oddColumns returns those that have an open square of a colour.
func oddColumns(s *cells.Space, c colour) cells.Set {
	var open uint32
	for _, row := range s.Lines[c.rowsOn(cells.Odd)] {
		open |= s.Open[row]
	}
	return s.SetOf(open, cells.Odd)
}

// cells returns the length of a table.
func (o order) cells() int { return 1 + len(o.sets) }

// stride is the distance between tables. It is odd, which keeps the same cell of each apart in the cache.
func (o order) stride() int { return o.cells() | 1 }

// firstFrom returns the first cell whose rival is at least this.
func (o order) firstFrom(rival cells.Set) int {
	before, _ := slices.BinarySearch(o.rivals, rival)
	return 1 + before
}
