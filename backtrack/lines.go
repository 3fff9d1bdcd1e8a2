package backtrack

import (
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/kernel"
	"github.com/nqueens/nqueens/internal/remainder"
)

// lines lays a grid's open squares out for [Tightest]. Row i is line i, and
// column j is line 64+j. Each square has a bit in its row and one in its column:
// bit b of a line is the b-th of its squares that were open at the start.
// So a sparse problem needs only 16 bits a line, which is one kernel.Plane.
type lines struct {
	grid     *remainder.Grid
	planes   int
	masks    [kernel.Lines]uint64     // for each line, the other lines that it meets in an open square
	squareAt [kernel.Lines][64]uint16 // for each line and bit, the index of its square
	squares  []square
	colIndex []int8         // for each column of the board, its index in the grid, or -1
	attacked []kernel.Plane // for each square in turn, the planes of those that it attacks
}

const firstColumn = kernel.Lines / 2

type square struct {
	row, col uint8
	known    bool // its part of attacked is filled in
	attacked int32
}

func (l *lines) index(g *remainder.Grid) {
	l.grid, l.masks, l.squares = g, [kernel.Lines]uint64{}, l.squares[:0]
	longest := 1
	meet := func(line, other int) {
		count := bits.OnesCount64(l.masks[line])
		l.squareAt[line][count], longest = uint16(len(l.squares)), max(longest, count+1)
		l.masks[line] |= 1 << other
	}
	for i, open := range g.Masks() {
		for ; open != 0; open &= open - 1 {
			j := bits.TrailingZeros64(open)
			meet(i, j)
			meet(firstColumn+j, i)
			l.squares = append(l.squares, square{row: uint8(i), col: uint8(j)})
		}
	}
	l.planes = (longest + kernel.PlaneBits - 1) / kernel.PlaneBits
	l.attacked = slices.Grow(l.attacked[:0], len(l.squares)*l.planes)
	l.colIndex = slices.Repeat([]int8{-1}, len(g.Placed))
	for j, col := range g.Cols {
		l.colIndex[col] = int8(j)
	}
}

// squaresOf returns the bits of a line.
func squaresOf(planes []kernel.Plane, line int) (squares uint64) {
	for p := range planes {
		squares |= uint64(planes[p][line%kernel.Lines]) << (p * kernel.PlaneBits & 63)
	}
	return squares
}

// square returns the square for the lowest of a line's bits.
func (l *lines) square(line int, squares uint64) *square {
	return &l.squares[l.squareAt[line][bits.TrailingZeros64(squares)&63]]
}

// mark sets the two bits of square (i, j), if it has any.
func (l *lines) mark(planes []kernel.Plane, i, j int) {
	if l.masks[i]>>j&1 == 0 {
		return
	}
	for _, pair := range [...][2]int{{i, j}, {firstColumn + j, i}} {
		bit := bits.OnesCount64(l.masks[pair[0]] & (1<<pair[1] - 1))
		planes[bit/kernel.PlaneBits][pair[0]] |= 1 << (bit % kernel.PlaneBits)
	}
}

func (l *lines) everySquare() []kernel.Plane {
	planes := make([]kernel.Plane, l.planes)
	for _, s := range l.squares {
		l.mark(planes, int(s.row), int(s.col))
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
	for i, row := range l.grid.Rows {
		l.mark(planes, int(s.row), i)
		l.mark(planes, i, int(s.col))
		for _, col := range [...]int{queen.Col + row - queen.Row, queen.Col - row + queen.Row} {
			if uint(col) < uint(len(l.colIndex)) && l.colIndex[col] >= 0 {
				l.mark(planes, i, int(l.colIndex[col]))
			}
		}
	}
}
