package encode

import (
	"fmt"
	"iter"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// lines numbers a grid's k rows, then its k columns, then the board's rising
// and falling diagonals, and knows how many open squares each has.
type lines struct {
	grid   *remainder.Grid
	length []int32
}

func linesOf(g *remainder.Grid) lines {
	l := lines{g, make([]int32, 2*g.Left()+4*len(g.Placed))}
	for i := range g.Rows {
		for j := range g.Cols {
			if g.IsOpen(i, j) {
				for _, line := range l.through(i, j) {
					l.length[line]++
				}
			}
		}
	}
	return l
}

func (l lines) through(i, j int) [4]int {
	k, n, s := l.grid.Left(), len(l.grid.Placed), l.grid.Square(i, j)
	return [4]int{i, k + j, 2*k + s.Row + s.Col, 2*k + 3*n + s.Row - s.Col}
}

// gather yields the literals of each row, each column, and each diagonal that has any.
func (l lines) gather(squares []z.Lit) iter.Seq2[int, []z.Lit] {
	return func(yield func(int, []z.Lit) bool) {
		k := l.grid.Left()
		next, total := make([]int32, len(l.length)), int32(0)
		for line, length := range l.length {
			next[line] = total
			total += length
		}
		lits := make([]z.Lit, total)
		for i := range k {
			for j, lit := range squares[i*k : (i+1)*k] {
				if lit == z.LitNull {
					continue
				}
				for _, line := range l.through(i, j) {
					lits[next[line]] = lit
					next[line]++
				}
			}
		}
		for line, end := range next {
			if length := l.length[line]; (line < 2*k || length > 0) && !yield(line, lits[end-length:end:end]) {
				return
			}
		}
	}
}

func (l lines) name(line int) string {
	k, n := l.grid.Left(), len(l.grid.Placed)
	switch {
	case line < k:
		return fmt.Sprint("Row ", l.grid.Rows[line])
	case line < 2*k:
		return fmt.Sprint("Column ", l.grid.Cols[line-k])
	case line < 2*k+2*n:
		return fmt.Sprint("The diagonal r+c = ", line-2*k)
	}
	return fmt.Sprint("The diagonal r-c = ", line-2*k-3*n)
}
