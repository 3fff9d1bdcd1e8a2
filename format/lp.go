package format

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/text"
)

// MaxLPSize is the largest n that [WriteLP] takes. Its model has 4 million variables, in about 250 MB.
// A piece with more moves than a queen gets a model of no greater size, and so a smaller board.
const MaxLPSize = 2000

// CheckLP reports a problem that [WriteLP] would refuse.
func CheckLP(p board.Problem) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if p.N > MaxLPSize {
		return fmt.Errorf("%w: the 0-1 model takes n up to %d, not %d", ErrTooLarge, MaxLPSize, p.N)
	}
	const queenLines = 4
	kinds := len(p.Rule.Lines(p.N)) + 2*len(p.Rule.Leaps(p.N)) // so many constraints may have one square
	if largest := int(MaxLPSize * math.Sqrt(queenLines/float64(kinds))); p.N > largest {
		return fmt.Errorf("%w: for %v the 0-1 model takes n up to %d, not %d", ErrTooLarge, p.Rule, largest, p.N)
	}
	return nil
}

// WriteLP writes the 0-1 model of p in the LP format, which Gurobi, CPLEX, HiGHS, CBC, SCIP and GLPK read.
// The variable x_R_C is 1 if square (R,C) has a queen. There is one constraint for each group of squares that attack
// each other, each given and each clause, and nothing to optimize. [ReadBoards] reads the solvers' solution files.
func WriteLP(to io.Writer, p board.Problem) error {
	if to == nil {
		return errors.New("there is no writer")
	}
	if err := CheckLP(p); err != nil {
		return err
	}
	s, err := statementOf(p)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(to)
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) } // Flush reports the first error.
	printf("\\ The queens problem for n=%d. x_R_C is 1 if row R has a queen in column C, both from 0.\n", p.N)
	attacks := attackGroups(s.n)
	if !s.rule.Classic() {
		printf("\\ The rule: %v.\n", s.rule)
		attacks = ruleGroups(s.n, s.rule)
	}
	printf("Minimize\n obj: 0 x_0_0\nSubject To\n") // Some solvers refuse an empty objective.
	for _, groups := range []iter.Seq[group]{attacks, givenGroups(s)} {
		for g := range groups {
			printf(" %s_%d:", g.kind, g.index)
			writeVariables(w, g.squares, " +")
			if _, err := fmt.Fprintf(w, " %s\n", g.demand); err != nil {
				return err
			}
		}
	}
	for i, clause := range s.clauses {
		writeClause(w, i, clause, s.n)
	}
	printf("Binary\n")
	for row := range s.n {
		writeVariables(w, between(board.Square{Row: row}, board.Square{Row: row, Col: s.n - 1}), "")
		printf("\n")
	}
	printf("End\n")
	return w.Flush()
}

// writeVariables keeps its lines far below the 510 characters that CPLEX takes.
func writeVariables(w io.Writer, squares []board.Square, separator string) {
	const perLine = 10
	var sum []byte
	for i, s := range squares {
		if i > 0 {
			if i%perLine == 0 {
				sum = append(sum, '\n')
			}
			sum = append(sum, separator...)
		}
		sum = strconv.AppendInt(append(sum, " x_"...), int64(s.Row), 10)
		sum = strconv.AppendInt(append(sum, '_'), int64(s.Col), 10)
	}
	_, _ = w.Write(sum)
}

// writeClause names each variable once, as solvers demand. A clause that always holds is left out.
func writeClause(w io.Writer, index int, literals []int, n int) {
	literals = slices.Compact(slices.Sorted(slices.Values(literals)))
	for _, literal := range literals {
		if _, hasOpposite := slices.BinarySearch(literals, -literal); hasOpposite {
			return
		}
	}
	clause, _ := identity.ClauseOf(literals, n) // They are those of a valid problem.
	least := 1 - len(clause.Empty)
	if len(literals) == 0 { // A constraint needs a variable.
		clause.Queen, least = []board.Square{{}}, 2
	}
	_, _ = fmt.Fprintf(w, " clause_%d:", index)
	writeVariables(w, clause.Queen, " +")
	if len(clause.Empty) > 0 {
		_, _ = io.WriteString(w, " -")
		writeVariables(w, clause.Empty, " -")
	}
	_, _ = fmt.Fprintf(w, " >= %d\n", least)
}

// A group is some squares, and a demand on the number of their queens.
type group struct {
	kind    string
	index   int
	squares []board.Square
	demand  demand
}

type demand string

const (
	exactlyOne demand = "= 1"
	atMostOne  demand = "<= 1"
	noQueen    demand = "= 0"
)

// attackGroups is the classic rule. The rows come first, so that a solver numbers the squares row by row.
func attackGroups(n int) iter.Seq[group] {
	kinds := []struct {
		name   string
		lines  int
		ends   func(i int) (first, last board.Square)
		demand demand
	}{
		{"row", n, func(i int) (_, _ board.Square) { return board.Square{Row: i}, board.Square{Row: i, Col: n - 1} }, exactlyOne},
		{"column", n, func(i int) (_, _ board.Square) { return board.Square{Col: i}, board.Square{Row: n - 1, Col: i} }, exactlyOne},
		{"rising", 2*n - 1, func(i int) (_, _ board.Square) { return board.Diagonal{Rising: true, Index: i}.Ends(n) }, atMostOne},
		{"falling", 2*n - 1, func(i int) (_, _ board.Square) { return board.Diagonal{Index: i}.Ends(n) }, atMostOne},
	}
	return func(yield func(group) bool) {
		for _, kind := range kinds {
			for i := range kind.lines {
				if !yield(group{kind.name, i, between(kind.ends(i)), kind.demand}) {
					return
				}
			}
		}
	}
}

// ruleGroups is any other rule. Here too the rows come first.
func ruleGroups(n int, rule board.Rule) iter.Seq[group] {
	squares := make([]board.Square, n*n)
	for i := range squares {
		squares[i] = board.Square{Row: i / n, Col: i % n}
	}
	return func(yield func(group) bool) {
		counts := map[string]int{}
		for g := range (board.Problem{N: n, Rule: rule}).Groups(squares) {
			kind, demand := "leap", atMostOne
			switch {
			case g.Lines == nil:
			case g.Lines.Move == board.Move{}:
				kind = g.Lines.Kind
			default:
				kind = "line"
			}
			if g.Exact {
				demand = exactlyOne
			}
			members := text.Map(g.Members, func(i int) board.Square { return squares[i] })
			if !yield(group{kind, counts[kind], members, demand}) {
				return
			}
			counts[kind]++
		}
	}
}

// givenGroups are constraints and not bounds, since two bounds on one square would replace each other.
func givenGroups(s statement) iter.Seq[group] {
	return func(yield func(group) bool) {
		more := true
		for i, q := range s.queens {
			more = more && yield(group{"queen", i, []board.Square{q}, exactlyOne})
		}
		for i, b := range s.blocked {
			more = more && yield(group{"block", i, []board.Square{b}, noQueen})
		}
		for i, d := range s.diagonals {
			more = more && yield(group{"without_diagonal", i, between(d.Ends(s.n)), noQueen})
		}
	}
}

// between returns the squares of a line, with both its ends.
func between(first, last board.Square) []board.Square {
	down, across := cmp.Compare(last.Row, first.Row), cmp.Compare(last.Col, first.Col)
	squares := []board.Square{first}
	for s := first; s != last; {
		s = board.Square{Row: s.Row + down, Col: s.Col + across}
		squares = append(squares, s)
	}
	return squares
}
