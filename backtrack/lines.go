package backtrack

import (
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// lines lays a grid's open squares out for [Tightest]. Row i is line i, and
// column j is line 64+j. Each square has a bit in its row and one in its column:
// bit b of a line is the b-th of its squares that were open at the start.
// So a sparse problem needs only 16 bits a line, which is one kernel.Plane.
type lines struct {
	grid     *remainder.Grid
	planes   int
	masks    [kernel.Lines]uint64 // for each line, the other lines that it meets in an open square
	first    [kernel.Lines]uint16 // for each line, where its squares start in byLine
	byLine   []uint16             // indices of squares
	squares  []square
	colIndex []int8         // for each column of the board, its index in the grid, or -1
	attacked []kernel.Plane // for each square in turn, the planes of those that it attacks
}

const firstColumn = kernel.Lines / 2

type square struct {
	row, col       uint8
	rowBit, colBit uint8
	known          bool // its part of attacked is filled in
	attacked       int32
}

func (l *lines) index(g *remainder.Grid) {
	l.grid, l.masks, l.squares = g, [kernel.Lines]uint64{}, slices.Grow(l.squares[:0], g.Open())
	longest := 1
	meet := func(line, other int) (bit uint8) {
		count := bits.OnesCount64(l.masks[line])
		longest = max(longest, count+1)
		l.masks[line] |= 1 << other
		return uint8(count)
	}
	for i, open := range g.Masks() {
		for ; open != 0; open &= open - 1 {
			j := bits.TrailingZeros64(open)
			l.squares = append(l.squares, square{row: uint8(i), col: uint8(j), rowBit: meet(i, j), colBit: meet(firstColumn+j, i)})
		}
	}
	l.planes = (longest + kernel.PlaneBits - 1) / kernel.PlaneBits
	total := 0
	for line, mask := range l.masks {
		l.first[line], total = uint16(total), total+bits.OnesCount64(mask)
	}
	l.byLine, l.attacked = slices.Grow(l.byLine[:0], total)[:total], slices.Grow(l.attacked[:0], 2*g.Left()*l.planes)
	for i, s := range l.squares {
		l.squaresOn(int(s.row))[s.rowBit], l.squaresOn(firstColumn + int(s.col))[s.colBit] = uint16(i), uint16(i)
	}
	l.colIndex = slices.Repeat([]int8{-1}, len(g.Placed))
	for j, col := range g.Cols {
		l.colIndex[col] = int8(j)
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

// mark sets the square's two bits.
func (s square) mark(planes []kernel.Plane) {
	planes[s.rowBit/kernel.PlaneBits][s.row%firstColumn] |= 1 << (s.rowBit % kernel.PlaneBits)
	planes[s.colBit/kernel.PlaneBits][firstColumn+s.col%firstColumn] |= 1 << (s.colBit % kernel.PlaneBits)
}

func (l *lines) everySquare() []kernel.Plane {
	planes := make([]kernel.Plane, l.planes)
	for _, s := range l.squares {
		s.mark(planes)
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
	planes, queen := l.attacked[s.attacked:], l.grid.Square(int(s.row), int(s.col))
	for _, line := range [...]int{int(s.row), firstColumn + int(s.col)} {
		for _, other := range l.squaresOn(line)[:bits.OnesCount64(l.masks[line])] {
			l.squares[other].mark(planes)
		}
	}
	for i, row := range l.grid.Rows {
		for open := (l.colMask(queen.Col+row-queen.Row) | l.colMask(queen.Col-row+queen.Row)) & l.masks[i]; open != 0; open &= open - 1 {
			l.squares[l.squaresOn(i)[bits.OnesCount64(l.masks[i]&(open&-open-1))]].mark(planes)
		}
	}
}

// colMask returns the bit that a column of the board has in a row's mask, or 0.
func (l *lines) colMask(col int) uint64 {
	if uint(col) >= uint(len(l.colIndex)) {
		return 0
	}
	return 1 << uint8(l.colIndex[col])
}
