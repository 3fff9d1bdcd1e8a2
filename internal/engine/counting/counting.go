// Package counting refutes problems by counting. Give each row and column a weight, and each
// diagonal one of at least 0, so that row + column ≤ rising + falling on every open square. A solution
// uses every row and column and no diagonal twice, so there is none if the rows and columns outweigh the diagonals.
//
// Under another rule, two of its kinds of line take the place of the diagonals, such as the regions.
// A line that needs a queen may weigh less than 0. Leaps and clauses only ever take solutions away, and are left out.
package counting

import (
	"context"
	"math"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// Weights are a counting argument. The lines of given queens weigh nothing.
type Weights struct {
	Rows, Columns []int64
	// Others has up to two kinds. Under the classic rule they are the rising and the falling diagonals.
	Others []Weighted

	rule board.Rule
}

// Weighted is one kind of line, with a weight for each.
type Weighted struct {
	board.Lines
	Weights []int64
}

func (k Weighted) at(s board.Square) int64 { return k.Weights[k.Of(s)] }

// Find returns weights that refute p, as small and plain as it can. It returns nil if it finds none, or p has too many queens left to examine.
func Find(ctx context.Context, p board.Problem) (*Weights, error) {
	if p.Left() > remainder.MaxExamined {
		return nil, nil
	}
	for _, pair := range pairsOfKinds(p) {
		g, err := newGrid(ctx, p, pair)
		if err != nil {
			return nil, err
		}
		if weight := g.refute(); weight != nil {
			return g.onBoard(weight), nil
		}
	}
	return nil, ctx.Err()
}

// pairsOfKinds returns the rule's lines beyond rows and columns, two kinds at a time and the exact ones first.
// Where a kind is lacking the rows stand in for it, and say nothing new.
func pairsOfKinds(p board.Problem) (pairs [][2]board.Lines) {
	all := p.Rule.Lines(p.N)
	others := all[2:]
	for len(others) == 0 || len(others)%2 != 0 {
		standIn := all[row]
		standIn.Exact = false
		others = append(others, standIn)
	}
	exact := slices.DeleteFunc(slices.Clone(others), func(kind board.Lines) bool { return !kind.Exact })
	rest := slices.DeleteFunc(others, func(kind board.Lines) bool { return kind.Exact })
	for pair := range slices.Chunk(append(exact, rest...), 2) {
		pairs = append(pairs, [2]board.Lines(pair))
	}
	return pairs
}

// The kinds of line. Under another rule, rising and falling are the two of a grid's pair.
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

// A grid is a problem's open squares. With k queens left, its lines are k rows, k columns,
// k of each other exact kind, and then those of the rest that have a square.
type grid struct {
	ctx     context.Context
	problem board.Problem
	left    *remainder.Grid
	pair    [2]board.Lines
	exact   int // how many kinds have k lines that each need a queen
	squares []square
	others  []otherLine
	scaling
}

// An otherLine is one of a pair's kinds, and its number on the board.
type otherLine struct{ kind, number int }

func newGrid(ctx context.Context, p board.Problem, pair [2]board.Lines) (*grid, error) {
	const perSquare = 16
	if k := p.Left(); portfolio.Spend(ctx, portfolio.Steps(perSquare*(k*k+p.N+p.Givens()))) != nil {
		return nil, ctx.Err()
	}
	g := &grid{ctx: ctx, problem: p, left: remainder.Of(p), pair: pair, exact: 2}
	k, open := g.left.Left(), g.left.Open()
	g.squares = make([]square, 0, open)
	numbers := [2][]int32{make([]int32, pair[0].Count), make([]int32, pair[1].Count)}
	number := func(kind, line int) int32 {
		if numbers[kind][line] == 0 {
			numbers[kind][line] = int32(2*k + len(g.others))
			g.others = append(g.others, otherLine{kind, line})
		}
		return numbers[kind][line]
	}
	for kind, lines := range pair {
		if lines.Exact && open > 0 { // With no open square, the given queens may even share a line.
			g.exact++
			for _, line := range withoutQueen(lines, p.Queens) {
				number(kind, line)
			}
		}
	}
	for i := range k {
		for j := range k {
			if g.left.IsOpen(i, j) {
				s := g.left.Square(i, j)
				line := [kinds]int32{int32(i), int32(k + j), number(0, pair[0].Of(s)), number(1, pair[1].Of(s))}
				g.squares = append(g.squares, square{line: line})
			}
		}
	}
	g.scaling = newScaling(2*k + len(g.others))
	return g, nil
}

func withoutQueen(kind board.Lines, queens []board.Square) (lines []int) {
	isTaken := make([]bool, kind.Count)
	for _, q := range queens {
		isTaken[kind.Of(q)] = true
	}
	for line, taken := range isTaken {
		if !taken {
			lines = append(lines, line)
		}
	}
	return lines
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
	w := &Weights{Rows: make([]int64, n), Columns: make([]int64, n), rule: g.problem.Rule}
	for _, lines := range g.pair {
		if lines.Kind != "row" {
			w.Others = append(w.Others, Weighted{lines, make([]int64, lines.Count)})
		}
	}
	if row, ok := rowOfWrongQueen(g.problem); ok { // The grid is then a stand-in.
		w.Rows[row] = 1
		return w
	}
	for i := range k {
		w.Rows[g.left.Rows[i]], w.Columns[g.left.Cols[i]] = weight[i], weight[k+i]
	}
	for i, line := range g.others {
		if line.kind < len(w.Others) {
			w.Others[line.kind].Weights[line.number] = weight[2*k+i]
		} else { // A row that stood in for another line moves to its own side of the inequality.
			w.Rows[line.number] -= weight[2*k+i]
		}
	}
	return w
}

// rowOfWrongQueen finds a given queen that is attacked or ruled out. No square of its row is open.
func rowOfWrongQueen(p board.Problem) (row int, ok bool) {
	ruledOut, holder, allLines := p.RuledOut(), map[[2]int]board.Square{}, p.Rule.Lines(p.N)
	for _, q := range p.Queens {
		for kind, lines := range allLines {
			line := [2]int{kind, lines.Of(q)}
			if other, held := holder[line]; held && other != q || ruledOut(q) {
				return q.Row, true
			}
			holder[line] = q
		}
	}
	if p.Rule.Leaps(p.N) != nil {
		for leap := range p.AttacksAmong(p.Queens) {
			return leap.To.Row, true
		}
	}
	return 0, false
}

// Needs reports whether the argument rests on a square being closed.
func (w *Weights) Needs(s board.Square) bool {
	excess := w.Rows[s.Row] + w.Columns[s.Col]
	for _, kind := range w.Others {
		excess -= kind.at(s)
	}
	return excess > 0
}
