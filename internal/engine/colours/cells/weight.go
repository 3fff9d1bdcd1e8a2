package cells

import (
	"math"

	"github.com/nqueens/nqueens/board"
)

// Of the cells that the symmetries map to each other, only those with the least a
// are counted, each for its share of them all. On an odd board a mirror leaves a
// as it is, so b decides next. On an even board any of the four sets can take a's place.
// In a space from ByColumns, a and b exchange their parts in this, and so do c and d.

// A position is that of one of a cell's sets.
type position int

const (
	atA position = iota
	atB
	atC
	atD
)

// mirror returns the image of some even lines of an odd board.
func (s *Space) mirror(set Set) Set {
	paired := Set(1)<<(len(s.Lines[Even])&^1) - 1 // The middle line is its own image.
	return set&^paired | set&paired&0x5555<<1 | set&paired>>1&0x5555
}

// first returns the a of a cell's image, if that comes from the set at this position.
func (s *Space) first(y board.Symmetry, set Set, at position) (a Set, fromThere bool) {
	from, flip, otherFlip := atA, y&board.FlipRows != 0, y&board.FlipCols != 0
	if y&board.Transpose != 0 {
		from, flip, otherFlip = atB, otherFlip, flip
	}
	switch odd := s.Problem.N%2 == 1; {
	case odd && flip:
		set = s.mirror(set)
	case !odd && flip != otherFlip: // One flip exchanges the colours.
		set = s.Others(set, Even)
	}
	if flip && s.Problem.N%2 == 0 {
		from += atC
	}
	return set, from == at
}

// least returns the least a that a symmetry makes of the set at a position, or more than any set if none does.
func (s *Space) least(set Set, at position) Set {
	least := Set(math.MaxUint32)
	for _, y := range s.symmetries {
		if a, fromThere := s.first(y, set, at); fromThere {
			least = min(least, a)
		}
	}
	return least
}

// A Standing is how many symmetries make an image that is level with a cell, on
// account of some of its sets. It is Beaten if an image is less.
type Standing int8

// Beaten is the Standing of a cell that another is counted for.
const Beaten Standing = -1

// Leader returns the set of a cell that the others are measured against.
func (s *Space) Leader(a, b Set) Set {
	if s.byColumns {
		return b
	}
	return a
}

func standing(leader, rival Set) Standing {
	switch {
	case rival < leader:
		return Beaten
	case rival == leader:
		return 1
	}
	return 0
}

// ByB returns the standing on account of a and b, whose leader is from Boxes or Sheets.
func (s *Space) ByB(a, b Set) (level Standing) {
	if s.byColumns {
		a, b = b, a
	}
	if s.Problem.N%2 == 0 {
		if level = standing(a, s.least(b, atB)); level == Beaten {
			return Beaten
		}
		return 1 + level
	}
	for _, y := range s.symmetries {
		rows, cols := a, b
		if y&board.FlipRows != 0 {
			rows = s.mirror(a)
		}
		if y&board.FlipCols != 0 {
			cols = s.mirror(b)
		}
		if y&board.Transpose != 0 {
			rows, cols = cols, rows
		}
		if rows < a || rows == a && cols < b {
			return Beaten
		}
		if rows == a && cols == b {
			level++
		}
	}
	return level
}

// ByC returns the standing on account of c.
func (s *Space) ByC(leader, c Set) Standing { return standing(leader, s.RivalOfC(c)) }

// Rival returns what the leader is measured against on account of d. A lesser one beats it, and an equal one is level.
func (s *Space) Rival(d Set) Set {
	if s.byColumns {
		return s.least(d, atC)
	}
	return s.least(d, atD)
}

// RivalOfC is the same on account of c.
func (s *Space) RivalOfC(c Set) Set {
	if s.byColumns {
		return s.least(c, atD)
	}
	return s.least(c, atC)
}

// MaxWeight is the number of symmetries of a square.
const MaxWeight = 8

// Weight returns how many cells one with these standings is counted for.
func (s *Space) Weight(byB, byC, byD Standing) int {
	if s.byColumns {
		byC, byD = byD, byC
	}
	switch level := int(byB + byC + byD); {
	case min(byB, byC, byD) == Beaten:
		return 0
	case level == 3:
		// On an even board, three of the four sets tie for a's place. So three images of the cell are
		// counted, and a third of the symmetries for each would not be whole. The set that does not tie is
		// c in just one image, and b or d in the others. That one, where byC is 0, takes all the weight.
		return len(s.symmetries) * int(1-byC)
	default:
		return len(s.symmetries) / level
	}
}

// WeightOf returns the weight of the cell with these masks of white lines. Its leader must be from Boxes or Sheets.
func (s *Space) WeightOf(rows, cols uint32) int {
	a, b := s.SetOf(rows, Even), s.SetOf(cols, Even)
	leader := s.Leader(a, b)
	return s.Weight(s.ByB(a, b), s.ByC(leader, s.SetOf(rows, Odd)), standing(leader, s.Rival(s.SetOf(cols, Odd))))
}

// White returns the masks of the rows and the columns whose queens are white.
func White(solution board.Board) (rows, cols uint32) {
	for row, col := range solution {
		white := uint32(row+col+1) & 1
		rows, cols = rows|white<<row, cols|white<<col
	}
	return rows, cols
}
