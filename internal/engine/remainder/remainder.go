// Package remainder reduces a problem to what is left to decide: the rows and
// columns without a queen, and which of their squares are still open.
package remainder

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// MaxMask is the most queens left for which one word holds a row's open squares.
const MaxMask = 64

// MaxExamined is the most queens left for which a look at every square costs little.
const MaxExamined = 2000

// A Grid is the k×k part of a board where the k remaining queens go.
// Its square (i, j) is the board's square (Rows[i], Cols[j]).
type Grid struct {
	Rows, Cols []int
	// Placed has the column of each given queen, and -1 in the other rows.
	Placed board.Board

	rule     board.Rule
	strength int // of the rule, for a Guess
	open     []uint64
	words    int // of open, for each row
}

// Of returns the remainder of a valid problem, in time O(n + k² + givens).
// Givens that contradict each other leave one row with no open square, so
// that an engine needs no special case to find no solution. Clauses close no square.
func Of(p board.Problem) *Grid {
	n := p.N
	g := &Grid{Placed: make(board.Board, n), rule: p.Rule, strength: strengthOf(p.Rule)}
	for row := range g.Placed {
		g.Placed[row] = -1
	}
	flags := make([]uint8, 5*n) // 1 for a line that is taken; numbers spare the main loop a branch
	usedCol, rising, falling := flags[:n], flags[n:3*n], flags[3*n:]
	for _, d := range p.Diagonals {
		if d.Rising {
			rising[d.Index] = 1
		} else {
			falling[d.Index] = 1
		}
	}
	left, hasDiagonals := n, p.Rule.Piece.HasDiagonals()
	for _, q := range p.Queens {
		if g.Placed[q.Row] == q.Col {
			continue
		}
		r, f := &rising[q.Row+q.Col], &falling[q.Row-q.Col+n-1]
		if g.Placed[q.Row] >= 0 || usedCol[q.Col]|*r|*f != 0 {
			return g.contradictory()
		}
		g.Placed[q.Row], usedCol[q.Col] = q.Col, 1
		if hasDiagonals {
			*r, *f = 1, 1
		}
		left--
	}

	g.Rows, g.Cols = make([]int, 0, left), make([]int, 0, left)
	for line := range n {
		if g.Placed[line] < 0 {
			g.Rows = append(g.Rows, line)
		}
		if usedCol[line] == 0 {
			g.Cols = append(g.Cols, line)
		}
	}
	g.words = (left + 63) / 64
	g.open = make([]uint64, left*g.words)
	for i, row := range g.Rows {
		for w := range g.words {
			var open uint64
			for j, col := range g.Cols[64*w : min(64*w+64, left)] {
				open |= uint64(1^(rising[row+col]|falling[row-col+n-1])) << (j & 63)
			}
			g.open[i*g.words+w] = open
		}
	}
	if !g.block(p.Blocked) || !p.Rule.Classic() && !g.closeAttacked() {
		return g.contradictory()
	}
	return g
}

// block closes the squares, and reports false if one of them has a queen.
func (g *Grid) block(squares []board.Square) bool {
	if len(squares) == 0 {
		return true
	}
	rowIndex, colIndex := g.Indices()
	for _, s := range squares {
		if g.Placed[s.Row] == s.Col {
			return false
		}
		if i, j := int(rowIndex[s.Row]), int(colIndex[s.Col]); i >= 0 && j >= 0 {
			g.open[i*g.words+j/64] &^= 1 << (j % 64)
		}
	}
	return true
}

// Indices maps each row and each column of the board to its place in the grid, or to -1.
func (g *Grid) Indices() (rows, cols []int32) {
	return indexOf(g.Rows, len(g.Placed)), indexOf(g.Cols, len(g.Placed))
}

func indexOf(lines []int, n int) []int32 {
	index := slices.Repeat([]int32{-1}, n)
	for i, line := range lines {
		index[line] = int32(i)
	}
	return index
}

func (g *Grid) contradictory() *Grid {
	return &Grid{Rows: []int{0}, Cols: []int{0}, Placed: g.Placed, rule: g.rule, strength: g.strength, open: []uint64{0}, words: 1}
}

// Left returns the number of queens to place.
func (g *Grid) Left() int { return len(g.Rows) }

// Square returns the board's square for the grid's (i, j).
func (g *Grid) Square(i, j int) board.Square { return board.Square{Row: g.Rows[i], Col: g.Cols[j]} }

// IsOpen reports whether a queen may go on (i, j).
func (g *Grid) IsOpen(i, j int) bool { return g.open[i*g.words+j/64]>>(j%64)&1 != 0 }

// OpenSquares yields the board's squares that are open, row by row.
func (g *Grid) OpenSquares() iter.Seq[board.Square] {
	return func(yield func(board.Square) bool) {
		for i, row := range g.Rows {
			for w, word := range g.open[i*g.words : (i+1)*g.words] {
				for ; word != 0; word &= word - 1 {
					if !yield(board.Square{Row: row, Col: g.Cols[64*w+bits.TrailingZeros64(word)]}) {
						return
					}
				}
			}
		}
	}
}

// Masks returns a word for each row, with bit j set where (i, j) is open.
// At most MaxMask queens may be left.
func (g *Grid) Masks() []uint64 { return g.open }

// Columns returns the open squares of row i with a bit for each column of the
// whole board, whose size must be at most 64.
func (g *Grid) Columns(i int) uint64 {
	var columns uint64
	for open := g.open[i]; open != 0; open &= open - 1 {
		columns |= 1 << g.Cols[bits.TrailingZeros64(open)]
	}
	return columns
}

// Open returns the number of open squares.
func (g *Grid) Open() (count int) {
	for _, word := range g.open {
		count += bits.OnesCount64(word)
	}
	return count
}

// Tightest returns the fewest open squares that any row or column has, or 1 if no queen is left.
func (g *Grid) Tightest() int {
	k := g.Left()
	if k == 0 {
		return 1
	}
	open := make([]int, 2*k)
	for w, word := range g.open {
		open[w/g.words] += bits.OnesCount64(word)
		for cols := open[k+w%g.words*64:]; word != 0; word &= word - 1 {
			cols[bits.TrailingZeros64(word)]++
		}
	}
	return slices.Min(open)
}

// Patterned reports whether a square says much about the next one in its row or its column, as on
// a board that was drawn by hand. Random blocks, diagonals and queens leave neighbours independent.
func (g *Grid) Patterned() bool {
	var across, down int64
	for w, word := range g.open {
		across += int64(bits.OnesCount64(word & (word >> 1)))
		if w%g.words > 0 {
			across += int64(g.open[w-1] >> 63 & word & 1)
		}
		if w >= g.words {
			down += int64(bits.OnesCount64(word & g.open[w-g.words]))
		}
	}
	// The correlation is (pairs/(k(k-1)) - d²) / (d - d²) at a density of d. It passes if that is over a fifth either way.
	k, open := int64(max(g.Left(), 1)), int64(g.Open())
	expected, spread := open*open/(k*k), open-open*open/(k*k)
	return slices.ContainsFunc([]int64{across, down}, func(pairs int64) bool {
		excess := pairs*k/max(k-1, 1) - expected
		return 5*max(excess, -excess) > spread
	})
}
