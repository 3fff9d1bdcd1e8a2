package proof

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// A Formula is the CNF of a proof. It is part of the stored format, so it may never change.
type Formula struct {
	N int
	// Squares are the open ones. Variable i+1 says that Squares[i] has a queen.
	Squares []board.Square
	// Lines has the variables of each row, then of each column, rising diagonal and falling diagonal.
	Lines [][]int32
}

// NewFormula returns the formula of a valid problem.
func NewFormula(p board.Problem) *Formula {
	f := &Formula{p.N, OpenSquares(p), make([][]int32, 6*p.N)}
	for i, s := range f.Squares {
		for _, line := range linesOf(s, p.N) {
			f.Lines[line] = append(f.Lines[line], int32(i+1))
		}
	}
	return f
}

// Clauses passes on the clauses, each valid only during the call: a row or column has at least
// one queen, and any line at most one. It returns how many variables and clauses there are.
func (f *Formula) Clauses(take func([]int32)) (variables, clauses int) {
	const longestPairwise = 32
	last, pair := int32(len(f.Squares)), make([]int32, 2)
	either := func(a, b int32) { pair[0], pair[1], clauses = a, b, clauses+1; take(pair) }
	for number, line := range f.Lines {
		if number < 2*f.N {
			clauses++
			take(line)
		}
		for i, x := range line {
			if len(line) <= longestPairwise {
				for _, y := range line[i+1:] {
					either(-x, -y)
				}
				continue
			}
			// A ladder (Sinz, 2005): a new variable for each square says that it or an earlier one has a queen.
			if last++; i > 0 {
				either(-(last - 1), -x)
				either(-(last - 1), last)
			}
			either(-x, last)
		}
	}
	return int(last), clauses
}

// Blocking appends the clause that forbids a board, which is given as the column of each row's queen.
// It reports one that is no solution.
func (f *Formula) Blocking(clause, columns []int32) ([]int32, error) {
	if len(columns) != f.N {
		return nil, fmt.Errorf("the board has %d queens, not %d", len(columns), f.N)
	}
	taken := make([]bool, 6*f.N)
	for row, col := range columns {
		queen := board.Square{Row: row, Col: int(col)}
		i, open := slices.BinarySearchFunc(f.Lines[row], queen.Col, func(x int32, col int) int { return cmp.Compare(f.Squares[x-1].Col, col) })
		if !open {
			return nil, fmt.Errorf("the queen on %v is not on an open square", queen)
		}
		for _, line := range linesOf(queen, f.N) {
			if taken[line] {
				return nil, fmt.Errorf("the queen on %v is attacked", queen)
			}
			taken[line] = true
		}
		clause = append(clause, -f.Lines[row][i])
	}
	return clause, nil
}
