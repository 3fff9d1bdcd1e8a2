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
	// Lines has the variables of each row, then of each column, rising diagonal and falling diagonal. Under another
	// rule the lines of its [Families] follow the columns, and then each two squares that are a leap apart.
	Lines [][]int32
	// Exact is how many of the first Lines need a queen. Each n of those divide the board.
	Exact int

	ruling *ruling // nil for the classic rule
	whole  int     // how many of the Lines are no leaps
}

// NewFormula returns the formula of a valid problem.
func NewFormula(p board.Problem) *Formula {
	f := &Formula{N: p.N, Exact: 2 * p.N, whole: 6 * p.N}
	if p.Rule.Classic() {
		f.Squares = OpenSquares(p)
	} else {
		f.ruling = newRuling(p)
		f.Squares = f.ruling.openSquares(newGivens(p))
		f.whole, f.Exact = f.ruling.lines()
	}
	f.Lines = make([][]int32, f.whole)
	var lines []int
	for i, s := range f.Squares {
		lines = f.AppendLines(lines[:0], s)
		for _, line := range lines {
			f.Lines[line] = append(f.Lines[line], int32(i+1))
		}
	}
	if f.ruling != nil {
		f.addLeaps()
	}
	return f
}

func (f *Formula) addLeaps() {
	for i, s := range f.Squares {
		for _, m := range f.ruling.leaps {
			target, lands := f.ruling.leap(s, m)
			if !lands {
				continue
			}
			if other, isOpen := f.variable(target); isOpen {
				f.Lines = append(f.Lines, []int32{int32(i + 1), other})
			}
		}
	}
}

// AppendLines appends, in order, the numbers of the lines through any square. Leaps are not among them.
func (f *Formula) AppendLines(lines []int, s board.Square) []int {
	if f.ruling != nil {
		return f.ruling.appendLines(lines, s)
	}
	four := linesOf(s, f.N)
	return append(lines, four[0], four[1], four[2], four[3])
}

func (f *Formula) variable(s board.Square) (x int32, isOpen bool) {
	row := f.Lines[s.Row]
	i, isOpen := slices.BinarySearchFunc(row, s.Col, func(x int32, col int) int { return cmp.Compare(f.Squares[x-1].Col, col) })
	if !isOpen {
		return 0, false
	}
	return row[i], true
}

// Clauses passes on the clauses, each valid only during the call: an exact line has at least
// one queen, and any line at most one. It returns how many variables and clauses there are.
func (f *Formula) Clauses(take func([]int32)) (variables, clauses int) {
	const longestPairwise = 32
	last, pair := int32(len(f.Squares)), make([]int32, 2)
	either := func(a, b int32) { pair[0], pair[1], clauses = a, b, clauses+1; take(pair) }
	for number, line := range f.Lines {
		if number < f.Exact {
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
	taken, lines := make([]bool, f.whole), make([]int, 0, 4)
	for row, col := range columns {
		queen := board.Square{Row: row, Col: int(col)}
		x, isOpen := f.variable(queen)
		if !isOpen {
			return nil, fmt.Errorf("the queen on %v is not on an open square", queen)
		}
		isAttacked := f.ruling != nil && f.ruling.leapsOnQueen(queen, columns)
		lines = f.AppendLines(lines[:0], queen)
		for _, line := range lines {
			isAttacked = isAttacked || taken[line]
			taken[line] = true
		}
		if isAttacked {
			return nil, fmt.Errorf("the queen on %v is attacked", queen)
		}
		clause = append(clause, -x)
	}
	return clause, nil
}
