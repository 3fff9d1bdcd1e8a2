package encode

import (
	"fmt"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
)

// A Numbering says which variable of a formula stands for which square.
type Numbering struct {
	Problem board.Problem
	// Squares[i] has the variable First+i. All other variables are auxiliary.
	First   z.Var
	Squares []board.Square
	// Lex has the symmetries of any lex-leader clauses. Each model then stands for its board's images too.
	Lex []board.Symmetry
}

// lit returns the literal that is true when Squares[i] has a queen.
func (n *Numbering) lit(i int) z.Lit { return (n.First + z.Var(i)).Pos() }

// RowByRow returns the textbook numbering of a plain board of size n, in which
// square (r,c) is variable r·n+c+1.
func RowByRow(n int) (*Numbering, error) {
	numbering := &Numbering{Problem: board.Problem{N: n}, First: 1}
	if err := numbering.Problem.Validate(); err != nil {
		return nil, err
	}
	if n > maxLines {
		return nil, fmt.Errorf("%w: n=%d has %d variables; the limit is n=%d", ErrTooLarge, n, n*n, maxLines)
	}
	numbering.Squares = make([]board.Square, n*n)
	for i := range numbering.Squares {
		numbering.Squares[i] = board.Square{Row: i / n, Col: i % n}
	}
	return numbering, nil
}
