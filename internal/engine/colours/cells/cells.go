// Package cells sorts solutions by the colours of their queens.
//
// A square is white if its row and column are both even or both odd. Let a and b be
// the even rows and columns whose queens are white, and c and d the odd ones. Those four
// sets are a solution's cell. They have one size, but on an odd board a and b have a line more.
//
// The tasks of colours-1 and colours-2 are made here, so these may never change: what cells are and weigh, the order
// of the sets in Boxes and Sheets, the results of Size, Count and PaneEdge, and how Runs, Strips, Tiles and Panes cut.
// To tune an engine, change what it passes them.
package cells

import (
	"math/bits"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// MaxSize is the largest board that has cells.
const MaxSize = 32

// A Set is some lines of one parity. The nearer a line is to the centre, the higher its bit.
type Set uint32

// The parities of lines.
const (
	Even = 0
	Odd  = 1
)

// A Space is the cells of a problem, with some of its symmetries.
type Space struct {
	Problem board.Problem
	// Lines has, for each parity, the line of each bit of a Set.
	Lines [2][]int
	// Open has, for each row, the columns that may hold its queen.
	Open []uint32

	symmetries []board.Symmetry
	byColumns  bool // if so, the symmetries are those of the transposed problem
}

// New returns the cells of a valid problem of up to MaxSize.
func New(p board.Problem, symmetries []board.Symmetry) *Space {
	s := &Space{Problem: p, Open: make([]uint32, p.N), symmetries: symmetries}
	for i := range p.N { // From the edges inward.
		line := i / 2
		if i%2 == 1 {
			line = p.N - 1 - line
		}
		s.Lines[line%2] = append(s.Lines[line%2], line)
	}
	if p.Contradiction() != nil {
		return s
	}
	grid := remainder.Of(p)
	for _, q := range p.Queens {
		s.Open[q.Row] = 1 << q.Col
	}
	for i, row := range grid.Rows {
		s.Open[row] = uint32(grid.Columns(i))
	}
	return s
}

// Others returns the lines of a parity that are not in a set.
func (s *Space) Others(set Set, parity int) Set { return set ^ (1<<len(s.Lines[parity]) - 1) }

// Mask returns a set with a bit for each line of the board.
func (s *Space) Mask(set Set, parity int) (mask uint32) {
	for ; set != 0; set &= set - 1 {
		mask |= 1 << s.Lines[parity][bits.TrailingZeros32(uint32(set))]
	}
	return mask
}

// SetOf is the inverse of Mask, and ignores the lines of the other parity.
func (s *Space) SetOf(mask uint32, parity int) (set Set) {
	for bit, line := range s.Lines[parity] {
		set |= Set(mask>>line&1) << bit
	}
	return set
}
