// Package counting refutes problems by counting. Give each row and column a weight, and each
// diagonal one of at least 0, so that row + column ≤ rising + falling on every open square. A solution
// uses every row and column and no diagonal twice, so there is none if the rows and columns outweigh the diagonals.
package counting

import (
	"context"
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// Weights are a counting argument. The lines of given queens weigh nothing. Diagonals are numbered as in package board.
type Weights struct{ Rows, Columns, Rising, Falling []int64 }

// Find returns weights that refute p, as small and plain as it can. It returns nil if it finds none, or p has too many queens left to examine.
func Find(ctx context.Context, p board.Problem) (*Weights, error) {
	if p.Left() > remainder.MaxExamined {
		return nil, nil
	}
	g, err := newGrid(ctx, p)
	if err != nil {
		return nil, err
	}
	if weight := g.refute(); weight != nil {
		return g.onBoard(weight), nil
	}
	return nil, ctx.Err()
}

// The kinds of line.
const (
	row = iota
	column
	rising
	falling
	kinds
)

// A square has the numbers of its four lines.
type square struct {
	line  [kinds]int32
	share float64 // its chance of a queen, as far as the scales know
}

// A grid is a problem's open squares. With k queens left, its lines are k rows, k columns, and the diagonals that have a square.
type grid struct {
	ctx       context.Context
	problem   board.Problem
	left      *remainder.Grid
	squares   []square
	diagonals []board.Diagonal
	scaling
}

func newGrid(ctx context.Context, p board.Problem) (*grid, error) {
	const perSquare = 16
	if k := p.Left(); portfolio.Spend(ctx, portfolio.Steps(perSquare*(k*k+p.N+p.Givens()))) != nil {
		return nil, ctx.Err()
	}
	g := &grid{ctx: ctx, problem: p, left: remainder.Of(p)}
	k, n := g.left.Left(), p.N
	g.squares = make([]square, 0, g.left.Open())
	numbers := make([]int32, 4*n)
	number := func(at int) int32 {
		if numbers[at] == 0 {
			numbers[at] = int32(2*k + len(g.diagonals))
			g.diagonals = append(g.diagonals, board.Diagonal{Rising: at < 2*n, Index: at % (2 * n)})
		}
		return numbers[at]
	}
	for i, r := range g.left.Rows {
		for j, c := range g.left.Cols {
			if g.left.IsOpen(i, j) {
				g.squares = append(g.squares, square{line: [kinds]int32{int32(i), int32(k + j), number(r + c), number(3*n - 1 + r - c)}})
			}
		}
	}
	g.scaling = newScaling(2*k + len(g.diagonals))
	return g, nil
}

// refute returns a weight for each line, or nil. Those of a pigeonhole are the easiest to follow, so they come first.
func (g *grid) refute() []int64 {
	if weight := g.pigeonhole(); weight != nil {
		return weight
	}
	const sweeps, patience = 400, 1e-4
	if g.census(g.squares); len(g.squares) == 0 || !g.balance(g.ctx, g.squares, sweeps, patience) {
		return nil
	}
	// The smallest numbers that will do.
	exact, weight, largest := g.logarithms(), make([]int64, len(g.scale)), 1.0
	for _, w := range exact {
		largest = max(largest, math.Abs(float64(w)))
	}
	for top := 1.0; top < 2*largest && portfolio.Spend(g.ctx, portfolio.Steps(4*len(g.squares))) == nil; top *= 2 {
		for line, w := range exact {
			weight[line] = int64(math.Round(float64(w) * min(top/largest, 1)))
		}
		if g.slack(g.squares, weight) < 0 {
			return weight
		}
	}
	return nil
}

func (g *grid) onBoard(weight []int64) *Weights {
	n, k := g.problem.N, g.left.Left()
	w := &Weights{make([]int64, n), make([]int64, n), make([]int64, 2*n-1), make([]int64, 2*n-1)}
	if row, ok := rowOfWrongQueen(g.problem); ok { // The grid is then a stand-in.
		w.Rows[row] = 1
		return w
	}
	for i := range k {
		w.Rows[g.left.Rows[i]], w.Columns[g.left.Cols[i]] = weight[i], weight[k+i]
	}
	for i, d := range g.diagonals {
		if d.Rising {
			w.Rising[d.Index] = weight[2*k+i]
		} else {
			w.Falling[d.Index] = weight[2*k+i]
		}
	}
	return w
}

// rowOfWrongQueen finds a given queen that is attacked or ruled out. No square of its row is open.
func rowOfWrongQueen(p board.Problem) (row int, ok bool) {
	ruledOut, holder := p.RuledOut(), map[[2]int]board.Square{}
	for _, q := range p.Queens {
		for kind, index := range [kinds]int{q.Row, q.Col, q.Row + q.Col, q.Row - q.Col} {
			if other, held := holder[[2]int{kind, index}]; held && other != q || ruledOut(q) {
				return q.Row, true
			}
			holder[[2]int{kind, index}] = q
		}
	}
	return 0, false
}

// Needs reports whether the argument rests on a square being closed.
func (w *Weights) Needs(s board.Square) bool {
	return w.Rows[s.Row]+w.Columns[s.Col] > w.Rising[s.Row+s.Col]+w.Falling[s.Row-s.Col+len(w.Rows)-1]
}
