package encode

import (
	"fmt"
	"slices"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
)

// A Numbering says which variable of a formula stands for which square.
type Numbering struct {
	Problem board.Problem
	// Squares[i] has the variable First+i. All other variables are auxiliary.
	First   z.Var
	Squares []board.Square
	// Literals, if not nil, takes the place of First: Squares[i] has a queen just when all of Literals[i] hold.
	Literals [][]z.Lit
	// Lex has the symmetries of any lex-leader clauses. Each model then stands for its board's images too.
	Lex []board.Symmetry
}

// lit returns the literal that is true when Squares[i] has a queen.
func (n *Numbering) lit(i int) z.Lit { return (n.First + z.Var(i)).Pos() }

// Variables returns those that say where the queens are, from the lowest.
func (n *Numbering) Variables() []z.Var {
	if n.Literals != nil {
		return variablesOf(n.Literals)
	}
	variables := make([]z.Var, len(n.Squares))
	for i := range variables {
		variables[i] = n.First + z.Var(i)
	}
	return variables
}

// Span returns the shortest run of variables that has all of [Numbering.Variables].
func (n *Numbering) Span() (first z.Var, count int) {
	if n.Literals == nil {
		return n.First, len(n.Squares)
	}
	variables := variablesOf(n.Literals)
	if len(variables) == 0 {
		return 1, 0
	}
	return variables[0], int(variables[len(variables)-1]-variables[0]) + 1
}

func variablesOf(literals [][]z.Lit) (variables []z.Var) {
	for _, lits := range literals {
		for _, lit := range lits {
			variables = append(variables, lit.Var())
		}
	}
	slices.Sort(variables)
	return slices.Compact(variables)
}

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
