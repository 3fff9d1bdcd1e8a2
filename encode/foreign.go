package encode

import (
	"fmt"
	"slices"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// foreign is what a Formula knows of its [CNF].
type foreign struct {
	*CNF
	// literals has those of each square, row by row and as written. It is nil if square (r,c) is variable r·n+c+1.
	literals [][]z.Lit
	// defined lists the squares that get a variable beside their literals, as indices of those.
	defined []int
	// renamed has our number for each of the CNF's variables. It is nil if they stay as written.
	renamed []z.Var
}

func (c *foreign) rename(lit z.Lit) z.Lit {
	switch {
	case c.renamed == nil:
		return lit
	case lit.IsPos():
		return c.renamed[lit.Var()].Pos()
	}
	return c.renamed[lit.Var()].Neg()
}

// measureCNF takes the place of measureRule.
func (f *Formula) measureCNF() error {
	n, c := f.grid.Left(), &foreign{CNF: f.options.CNF}
	f.cnf, f.squares = c, n*n
	var s Sink
	_ = c.addClauses(&s, func() error { return nil })
	f.clauses = s.clauses
	if len(c.squares.lines) > 0 {
		var err error
		if c.literals, err = c.squares.byRows(n); err != nil {
			return err
		}
		f.squares = len(variablesOf(c.literals))
		c.defined = f.squaresToDefine()
		for _, square := range c.defined {
			f.clauses += len(c.literals[square]) + 1
		}
	}
	f.aux, f.decided = c.variables-f.squares+len(c.defined), len(c.defined)
	return nil
}

// squaresToDefine returns those that stand in a choice of queens, which their literals cannot state in few clauses.
// No other square gets a variable, since that would change the encoding's size and its search.
func (f *Formula) squaresToDefine() (squares []int) {
	n := f.grid.Left()
	inChoice := slices.Repeat([]bool{breaksSymmetry(f.options.Lex)}, n*n)
	for _, c := range f.options.Clauses {
		if len(c.Queen) > 1 {
			for _, s := range c.Queen {
				inChoice[s.Row*n+s.Col] = true
			}
		}
	}
	for square, lits := range f.cnf.literals {
		if inChoice[square] && len(lits) != 1 {
			squares = append(squares, square)
		}
	}
	return squares
}

// numberCNF follows number, which has put the squares in order. If that is shuffled, their variables
// go to the top in the same order, and the others keep theirs below: just as in our own formulas.
func (f *Formula) numberCNF() error {
	n, c := f.grid.Left(), f.cnf
	if c.variables < f.squares {
		return fmt.Errorf(`the formula has %s, but the squares of n=%d take %d, unless "c nqueens square" lines give their literals`,
			text.Plural(c.variables, "variable"), n, f.squares)
	}
	if f.options.Shuffle {
		c.renamed = make([]z.Var, c.variables+1)
		next := f.numbering.First
		take := func(v z.Var) {
			if c.renamed[v] == 0 {
				c.renamed[v] = next
				next++
			}
		}
		for _, s := range f.numbering.Squares {
			if c.literals == nil {
				take(z.Var(s.Row*n + s.Col + 1))
				continue
			}
			for _, lit := range c.literals[s.Row*n+s.Col] {
				take(lit.Var())
			}
		}
		next = 1
		for v := range z.Var(c.variables) {
			take(v + 1)
		}
	}
	if c.literals != nil {
		f.numberLiterals()
	}
	return nil
}

// numberLiterals lists the squares row by row, since their order says nothing of their variables.
func (f *Formula) numberLiterals() {
	n, c := f.grid.Left(), f.cnf
	f.numbering.First, f.numbering.Literals = 0, make([][]z.Lit, n*n)
	for i, written := range c.literals {
		lits := text.Map(written, c.rename)
		f.numbering.Squares[i], f.numbering.Literals[i] = board.Square{Row: i / n, Col: i % n}, lits
		f.lits[i] = z.LitNull
		if len(lits) == 1 {
			f.lits[i] = lits[0]
		}
	}
	for i, square := range c.defined {
		f.lits[square] = (f.lastOfCNF() + 1 + z.Var(i)).Pos()
	}
}

// lastOfCNF returns the variable after which our own auxiliary ones start.
func (f *Formula) lastOfCNF() z.Var { return f.lastBeforeAux + z.Var(f.cnf.variables-f.squares) }

// addCNF takes the place of the clauses for the rule.
func (f *Formula) addCNF(s *Sink, stopped func() error) error {
	s.begin(group{kind: cnfGroup})
	if err := f.cnf.addClauses(s, stopped); err != nil {
		return err
	}
	s.last = f.lastOfCNF()
	s.begin(group{kind: definitionsGroup})
	for _, square := range f.cnf.defined {
		queen, lits := s.Fresh(), f.numbering.Literals[square]
		for _, lit := range lits {
			s.Clause(queen.Not(), lit)
		}
		s.require(append(text.Map(lits, z.Lit.Not), queen)...)
	}
	return nil
}

func (c *foreign) addClauses(s *Sink, stopped func() error) error {
	const betweenLooks = 1 << 16
	var clause []z.Lit
	for i, lit := range c.lits {
		if lit == z.LitNull {
			s.require(clause...)
			clause = clause[:0]
		} else {
			clause = append(clause, c.rename(lit))
		}
		if i%betweenLooks == 0 && stopped() != nil {
			return stopped()
		}
	}
	return nil
}

// addClauseInLiterals takes the place of addClause where the squares have [Numbering.Literals].
func (f *Formula) addClauseInLiterals(s *Sink, c Clause) {
	var clause []z.Lit
	for _, square := range c.Empty {
		lits, _ := f.Lits(square)
		clause = append(clause, text.Map(lits, z.Lit.Not)...)
	}
	if len(c.Queen) == 1 {
		lits, _ := f.Lits(c.Queen[0])
		for _, lit := range lits {
			s.require(append(clause, lit)...)
		}
		return
	}
	for _, square := range c.Queen {
		lit, _ := f.Lit(square)
		clause = append(clause, lit)
	}
	s.require(clause...)
}
