package cells

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// A Box is the cells with any of some sets for a, b and c, and any d that goes with them.
type Box struct {
	*Space
	A, B, C []Set
}

// Boxes returns all the cells of a space from New that the givens and the symmetries leave, in a box for each size of c.
// A and C are in rising order, and B in the order in which a rising a rules its sets out.
func (s *Space) Boxes() []Box {
	boxes := s.bySize()
	for _, box := range boxes {
		slices.SortStableFunc(box.B, func(x, y Set) int { return cmp.Compare(s.least(x, atB), s.least(y, atB)) })
	}
	return boxes
}

// bySize returns a box for each size of c, with its sets in rising order.
func (s *Space) bySize() []Box {
	// can has the lines with an open square of each colour, for rows and for columns.
	var can [2][2]uint32
	for row, open := range s.Open {
		for ; open != 0; open &= open - 1 {
			col := bits.TrailingZeros32(open)
			can[0][(row+col)%2] |= 1 << row
			can[1][(row+col)%2] |= 1 << col
		}
	}
	boxes := slices.Repeat([]Box{{Space: s}}, len(s.Lines[Odd])+1)
	each := func(can [2]uint32, parity int, add func(*Box, Set)) {
		white, black := s.SetOf(can[0], parity), s.SetOf(can[1], parity)
		for set := range Set(1) << len(s.Lines[parity]) {
			size := bits.OnesCount32(uint32(set)) - len(s.Lines[parity]) + len(s.Lines[Odd])
			if size >= 0 && set&^white == 0 && s.Others(set, parity)&^black == 0 {
				add(&boxes[size], set)
			}
		}
	}
	leads := func(set Set) bool { return s.least(set, atA) == set }
	follows := func(set Set) bool {
		return s.Problem.N%2 == 0 || !slices.Contains(s.symmetries, board.FlipCols) || set <= s.mirror(set)
	}
	suitsA, suitsB := leads, follows
	if s.byColumns {
		suitsA, suitsB = follows, leads
	}
	each(can[0], Even, func(box *Box, a Set) {
		if suitsA(a) {
			box.A = append(box.A, a)
		}
	})
	each(can[1], Even, func(box *Box, b Set) {
		if suitsB(b) {
			box.B = append(box.B, b)
		}
	})
	each(can[0], Odd, func(box *Box, c Set) { box.C = append(box.C, c) })
	return slices.DeleteFunc(boxes, func(b Box) bool { return b.Size() == 0 })
}

// Size returns the number of choices of a, b and c. Each takes about the same time.
func (b Box) Size() float64 { return float64(int64(len(b.A)) * int64(len(b.B)) * int64(len(b.C))) }

// Size returns that of all the Strips of some boxes.
func Size(boxes []Box, edge int) (total float64) {
	for _, box := range boxes {
		for strip := range box.Strips(edge) {
			total += strip.Size()
		}
	}
	return total
}

// Count returns about how many cells a problem has, taking d to be any set.
func Count(p board.Problem) (count float64) {
	for _, box := range New(p, []board.Symmetry{board.Identity}).Boxes() {
		count += math.Ldexp(box.Size(), p.N/2)
	}
	return count
}

// Runs cuts sets into the fewest runs of at most so many, of about equal length.
func Runs(sets []Set, most int) (runs [][]Set) {
	for left := (len(sets) + most - 1) / most; left > 0; left-- {
		length := len(sets) / left
		runs, sets = append(runs, sets[:length]), sets[length:]
	}
	return runs
}

// Strips cuts a box into Runs of its sets a, each without the sets b and c that its first a rules out.
func (b Box) Strips(edge int) iter.Seq[Box] {
	return func(yield func(Box) bool) {
		strip := b
		for _, strip.A = range Runs(b.A, edge) {
			for len(strip.B) > 0 && b.least(strip.B[0], atB) < strip.A[0] {
				strip.B = strip.B[1:]
			}
			if beaten := func(c Set) bool { return b.ByC(strip.A[0], c) == Beaten }; slices.ContainsFunc(strip.C, beaten) {
				strip.C = slices.DeleteFunc(slices.Clone(strip.C), beaten)
			}
			if strip.Size() == 0 || !yield(strip) {
				return
			}
		}
	}
}

// Tiles cuts each of the Strips further, into Runs of up to edge sets c, and each of those into Runs of up to depth sets b.
func (b Box) Tiles(edge, depth int) iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for strip := range b.Strips(edge) {
			bs := Runs(strip.B, depth)
			for _, cs := range Runs(strip.C, edge) {
				for _, bs := range bs {
					if !yield(Box{b.Space, strip.A, bs, cs}) {
						return
					}
				}
			}
		}
	}
}

// Colourings yields the white rows and the white even columns of each a, b and c that has any weight, as masks of lines.
func (b Box) Colourings() iter.Seq2[uint32, uint32] {
	return func(yield func(rows, evenCols uint32) bool) {
		for _, a := range b.A {
			for _, c := range b.C {
				for _, cols := range b.B {
					if min(b.ByC(b.Leader(a, cols), c), b.ByB(a, cols)) != Beaten && !yield(b.Mask(a, Even)|b.Mask(c, Odd), b.Mask(cols, Even)) {
						return
					}
				}
			}
		}
	}
}

// Coloured returns the problem whose solutions are those of one of the Colourings.
func (s *Space) Coloured(whiteRows, whiteEvenCols uint32) board.Problem {
	p := s.Problem
	p.Blocked = append(make([]board.Square, 0, len(p.Blocked)+p.N*p.N), p.Blocked...)
	for row := range p.N {
		for col := range p.N {
			white := uint32(row+col+1) & 1
			if whiteRows>>row&1 != white || col%2 == Even && whiteEvenCols>>col&1 != white {
				p.Blocked = append(p.Blocked, board.Square{Row: row, Col: col})
			}
		}
	}
	return p
}
