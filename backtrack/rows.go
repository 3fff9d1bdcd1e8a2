package backtrack

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// rows is what is left of a search: the empty rows, top first, and the columns that each may use.
type rows struct {
	count   int
	row     [maxBatch]int
	allowed [maxBatch]uint32
	free    uint32 // the columns without a queen
	knights bool   // whether queens also move as knights
}

func rowsOf(g *remainder.Grid) rows {
	r := rows{count: g.Left(), knights: isSuperqueens(g.Rule())}
	for i, row := range g.Rows {
		r.row[i], r.allowed[i] = row, uint32(g.Columns(i))
		r.free |= 1 << g.Cols[i]
	}
	return r
}

// easiest turns the board so that the search starts from the side with the
// fewest open squares. That keeps the number of solutions, but not their order.
func (r *rows) easiest() rows {
	return slices.MinFunc(r.sides(), func(a, b rows) int { return cmp.Compare(a.nodes(), b.nodes()) })
}

// sides returns the board with each of its four sides on top.
func (r *rows) sides() []rows {
	turned := r.turned()
	return []rows{*r, r.upsideDown(), turned, turned.upsideDown()}
}

// turned exchanges rows and columns.
func (r *rows) turned() (turned rows) {
	turned.knights = r.knights
	for free := r.free; free != 0; free &= free - 1 {
		col := bits.TrailingZeros32(free)
		for i, row := range r.row[:r.count] {
			turned.allowed[turned.count] |= r.allowed[i] >> col & 1 << row
			turned.free |= 1 << row
		}
		turned.row[turned.count] = col
		turned.count++
	}
	return turned
}

func (r *rows) upsideDown() rows {
	flipped := *r
	for i := range r.count {
		flipped.row[i], flipped.allowed[i] = maxBatch-1-r.row[r.count-1-i], r.allowed[r.count-1-i]
	}
	return flipped
}

func (r *rows) nodes() float64 {
	nodes := remainder.Guess(r.allowed[:r.count]).Nodes
	if r.knights {
		return nodes / remainder.KnightsFactor
	}
	return nodes
}

// leap returns how many columns aside a knight's move lands in a row at some distance, or 0 if none does.
func (r *rows) leap(distance int) int {
	if !r.knights || distance > 2 {
		return 0
	}
	return 3 - distance
}

// after returns what is left once row i has this queen.
func (r *rows) after(i int, queen uint32) rows {
	rest := rows{free: r.free &^ queen, knights: r.knights}
	for other, row := range r.row[:r.count] {
		if distance := max(row-r.row[i], r.row[i]-row); other != i {
			leap := r.leap(distance)
			attacked := queen | queen<<distance | queen>>distance | queen<<leap | queen>>leap
			rest.row[rest.count], rest.allowed[rest.count] = row, r.allowed[other]&^attacked
			rest.count++
		}
	}
	return rest
}

// tightestLine finds the row or column with the fewest open squares, and of those
// the one nearest the middle. It turns the board if need be, to make that a row.
func (r *rows) tightestLine() (side *rows, row int) {
	least := math.MaxInt
	for _, s := range []*rows{r, new(r.turned())} {
		for i, allowed := range s.allowed[:s.count] {
			if cost := bits.OnesCount32(allowed)*maxBatch + max(2*i-s.count+1, s.count-1-2*i); cost < least {
				side, row, least = s, i, cost
			}
		}
	}
	return side, row
}
