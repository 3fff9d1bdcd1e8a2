// Package encode turns an n-queens problem into a formula in conjunctive normal
// form, and streams it into a SAT solver or a DIMACS file.
//
// A variable says that a square has a queen. Each row and column has at least
// one queen, and each row, column and diagonal at most one, in the [Encoding]
// of your choice. Under another [board.Rule], its lines and leaps take the place
// of the diagonals. Package decode turns a model back into a board.
package encode

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/text"
)

// The limits on a formula. The largest that passes takes about 9 GB in gini.
const (
	maxClauses = 64_000_000
	maxLines   = 4096 // rows that get variables
	// maxReach bounds the open squares times the kinds of line and leap, so that measuring takes seconds at most.
	maxReach = 4 * maxClauses
)

// ErrTooLarge is wrapped by the error for a formula of over 64,000,000 clauses
// or 4096 rows of variables, and for a piece with too many moves for its board.
var ErrTooLarge = errors.New("the formula is too large")

// Options choose among the formulas for a problem.
type Options struct {
	Encoding Encoding
	// By default the squares have the lowest variables, in board order. With
	// Shuffle they have the highest, and Seed decides the order of the rows and
	// of each row's squares, which makes gini much faster on large boards.
	Shuffle bool
	Seed    uint64
	// By default only open squares have a variable. Full gives one to every
	// square, and states the givens as unit clauses.
	Full bool
	// Clauses are further demands on the board, beside those of the problem.
	Clauses []Clause
	// Lean leaves out the redundant clauses, that each column has a queen, and each region or line of a torus.
	Lean bool
	// Lex adds clauses that allow a board only if it is [board.Board.Least] under these symmetries.
	Lex []board.Symmetry
	// CNF, if set, takes the place of the clauses for the rule, and the Encoding only names it.
	// The formula is then Full. Shuffle renumbers its variables as it does ours; without, they stay as written.
	CNF *CNF
}

// A Clause demands a queen on one of the Queen squares, or none on one of the Empty ones.
type Clause = board.Clause

// A Formula is the CNF for a problem. It knows its size and its variables, but
// stores no clauses: it makes them as they are written. [New] makes one;
// on any other, only the methods that return an error may be called.
type Formula struct {
	options            Options
	grid               *remainder.Grid
	numbering          Numbering
	lits               []z.Lit // of the grid's squares, row by row; LitNull where there is none
	rowIndex, colIndex []int32 // of the board's lines in the grid
	lines              lines
	leaps              []board.Move
	cnf                *foreign // or nil
	lastBeforeAux      z.Var
	squares, aux       int // variables
	decided            int // of the auxiliary ones, by the squares
	clauses            int
	splits             int // unit clauses that oppose others
}

// Fits returns the error that [New] would, at less cost.
func Fits(p board.Problem, options Options) error {
	_, err := measured(p, options)
	return err
}

// New prepares the formula for p.
func New(p board.Problem, options Options) (*Formula, error) {
	f, err := measured(p, options)
	if err != nil {
		return nil, err
	}
	f.numbering = Numbering{Problem: p, First: 1, Squares: make([]board.Square, 0, f.squares), Lex: options.Lex}
	f.lastBeforeAux = z.Var(f.squares)
	if f.options.Shuffle {
		f.numbering.First, f.lastBeforeAux = z.Var(f.aux+1), 0
	}
	f.number()
	if f.cnf != nil {
		if err := f.numberCNF(); err != nil {
			return nil, err
		}
	}
	var demands Sink
	f.addDemands(&demands)
	f.splits = f.countSplits()
	f.clauses += demands.clauses + f.splits
	return f, nil
}

// measured returns a formula that knows the size of its lines, and no more.
func measured(p board.Problem, options Options) (*Formula, error) {
	if options.CNF != nil {
		options.Full = true
	} else if options.Encoding.AtMostOne == nil {
		if name := options.Encoding.Name; name != "" {
			return nil, fmt.Errorf("the encoding %q has no AtMostOne; take one from Encodings", name)
		}
		options.Encoding = Encoding{"mixed", mixed}
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	for _, c := range options.Clauses {
		if err := c.Validate(p.N); err != nil {
			return nil, err
		}
	}
	if len(p.Clauses) > 0 {
		options.Clauses = slices.Concat(p.Clauses, options.Clauses)
	}
	encoded := p
	if options.Full {
		encoded = board.Problem{N: p.N, Rule: p.Rule}
	}
	if left := encoded.Left(); left > maxLines {
		return nil, fmt.Errorf("%w: up to %d variables for the squares alone, and the limit is %d rows of them",
			ErrTooLarge, left*left, maxLines)
	}

	f := &Formula{options: options, grid: remainder.Of(encoded)}
	f.rowIndex, f.colIndex = f.grid.Indices()
	if err := f.checkLex(); err != nil {
		return nil, err
	}
	measure := f.measureRule
	if options.CNF != nil {
		measure = f.measureCNF
	}
	if err := measure(); err != nil {
		return nil, err
	}
	var lex Sink
	f.addLex(&lex)
	f.aux, f.decided, f.clauses = f.aux+int(lex.last), f.decided+lex.decided, f.clauses+lex.clauses
	if f.clauses > maxClauses {
		return nil, fmt.Errorf("%w: %d clauses over %d variables, and the limit is %d clauses",
			ErrTooLarge, f.clauses, f.Variables(), maxClauses)
	}
	return f, nil
}

// Variables returns the number of variables, auxiliary ones included.
func (f *Formula) Variables() int {
	if f.splits > 0 { // A contradiction needs two, however few squares are open.
		return max(f.squares+f.aux, 2)
	}
	return f.squares + f.aux
}

// Clauses returns the number of clauses.
func (f *Formula) Clauses() int { return f.clauses }

// Numbering returns what a decoder needs to know of the formula.
func (f *Formula) Numbering() *Numbering { return &f.numbering }

// Lit returns the literal that is true when s has a queen. A square that the givens decide has none, unless
// the formula is Full. Nor need one to which a [CNF] gives several literals: [Formula.Lits] has those.
func (f *Formula) Lit(s board.Square) (lit z.Lit, ok bool) {
	if i, ok := f.index(s); ok {
		lit = f.lits[i]
	}
	return lit, lit != z.LitNull
}

// Lits returns the literals that all hold just when s has a queen, and must not be changed.
// A square that the givens decide has none, unless the formula is Full.
func (f *Formula) Lits(s board.Square) (lits []z.Lit, ok bool) {
	i, ok := f.index(s)
	switch {
	case ok && f.numbering.Literals != nil:
		return f.numbering.Literals[i], true
	case ok && f.lits[i] != z.LitNull:
		return f.lits[i : i+1 : i+1], true
	}
	return nil, false
}

// index returns the place of a square in the grid.
func (f *Formula) index(s board.Square) (i int, ok bool) {
	if !s.On(len(f.rowIndex)) || f.rowIndex[s.Row]|f.colIndex[s.Col] < 0 {
		return 0, false
	}
	return int(f.rowIndex[s.Row])*f.grid.Left() + int(f.colIndex[s.Col]), true
}

// measureRule counts the variables and clauses of the rule's lines and leaps.
func (f *Formula) measureRule() error {
	rule, n := f.grid.Rule(), len(f.grid.Placed)
	kinds := rule.Lines(n)
	f.squares, f.leaps = f.grid.Open(), rule.Leaps(n)
	if ways := len(kinds) + len(f.leaps); int64(f.squares)*int64(ways) > maxReach {
		return fmt.Errorf("%w: %d open squares times %d kinds of line and leap, and the limit is %d", ErrTooLarge, f.squares, ways, maxReach)
	}
	for _, kind := range kinds {
		if kind.Count > max(2*n, maxClauses) {
			return fmt.Errorf("%w: the move %s has %d lines, and the limit is %d", ErrTooLarge, kind.Kind, kind.Count, maxClauses)
		}
	}
	f.lines = linesOf(f.grid, kinds, f.options.Lean)
	f.measureLines()
	f.measureLeaps()
	return nil
}

// measureLines tries the encoding once on each length.
func (f *Formula) measureLines() {
	longest := 0
	for _, line := range f.lines.all {
		longest = max(longest, int(line.length))
	}
	linesOfLength, lits := make([]int, longest+1), make([]z.Lit, longest)
	for _, line := range f.lines.all {
		linesOfLength[line.length]++
		if line.needsQueen {
			f.clauses++
		}
	}
	f.clauses += linesOfLength[0] // An empty clause becomes two units.
	for i := range lits {
		lits[i] = z.Var(i + 1).Pos()
	}
	for length := 2; length <= longest; length++ {
		if count := linesOfLength[length]; count > 0 {
			s := Sink{last: z.Var(longest)}
			f.options.Encoding.AtMostOne(&s, lits[:length])
			f.aux += count * (int(s.last) - longest)
			f.decided += count * s.decided
			f.clauses += count * s.clauses
		}
	}
}

func (f *Formula) number() {
	k := f.grid.Left()
	shuffle := func([]int) {}
	if f.options.Shuffle {
		random := rand.New(rand.NewPCG(f.options.Seed, 0))
		shuffle = func(s []int) { random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] }) }
	}
	rows, cols := make([]int, k), make([]int, 0, k)
	for i := range rows {
		rows[i] = i
	}
	shuffle(rows)
	f.lits = make([]z.Lit, k*k)
	for _, i := range rows {
		cols = cols[:0]
		for j := range k {
			if f.grid.IsOpen(i, j) {
				cols = append(cols, j)
			}
		}
		shuffle(cols)
		for _, j := range cols {
			f.lits[i*k+j] = f.numbering.lit(len(f.numbering.Squares))
			f.numbering.Squares = append(f.numbering.Squares, f.grid.Square(i, j))
		}
	}
}

// AddTo writes the clauses to a solver, each as its literals and then z.LitNull.
// None is empty: a line with no open square gives three that contradict each other.
func (f *Formula) AddTo(ctx context.Context, to inter.Adder) error {
	if err := f.canWrite(ctx, to != nil); err != nil {
		return err
	}
	return f.addTo(ctx, &Sink{to: to, last: f.lastBeforeAux})
}

func (f *Formula) addTo(ctx context.Context, s *Sink) error {
	if err := f.addRule(ctx, s); err != nil {
		return err
	}
	f.addLex(s)
	f.addDemands(s)
	if s.clauses != f.clauses || int(s.last-f.lastBeforeAux) != f.aux {
		return fmt.Errorf("the at-most-one encoding %q gave lines of one length different sizes", f.options.Encoding.Name)
	}
	return nil
}

func (f *Formula) addRule(ctx context.Context, s *Sink) error {
	if f.cnf != nil {
		return f.addCNF(s, ctx.Err)
	}
	for line, lits := range f.lines.gather(f.lits) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if f.lines.all[line].needsQueen {
			s.begin(group{atLeastOneGroup, line})
			s.require(lits...)
		}
		if len(lits) > 1 {
			s.begin(group{atMostOneGroup, line})
			f.options.Encoding.AtMostOne(s, lits)
		}
	}
	return f.addLeaps(s, ctx.Err)
}

func (f *Formula) canWrite(ctx context.Context, hasDestination bool) error {
	switch {
	case f == nil || f.grid == nil:
		return errors.New("the formula is not from encode.New")
	case ctx == nil || !hasDestination:
		return errors.New("the context or the destination of the formula is nil")
	}
	return nil
}

// addDemands adds the user's clauses and, in a full formula, the givens.
func (f *Formula) addDemands(s *Sink) {
	s.begin(group{kind: demandsGroup})
	for _, c := range f.options.Clauses {
		f.addClause(s, c)
	}
	p := f.numbering.Problem
	if !f.options.Full || p.Givens() == 0 {
		return
	}
	s.begin(group{kind: givensGroup})
	for _, q := range p.Queens {
		f.addClause(s, Clause{Queen: []board.Square{q}})
	}
	ruledOut := p.RuledOut()
	for _, square := range f.numbering.Squares {
		if ruledOut(square) {
			lits, _ := f.Lits(square)
			s.require(text.Map(lits, z.Lit.Not)...)
		}
	}
}

// addClause leaves out the squares that the givens decide, or the whole clause if they meet it.
func (f *Formula) addClause(s *Sink, c Clause) {
	if f.numbering.Literals != nil {
		f.addClauseInLiterals(s, c)
		return
	}
	var lits []z.Lit
	for i, square := range slices.Concat(c.Queen, c.Empty) {
		wantsQueen := i < len(c.Queen)
		lit, ok := f.Lit(square)
		switch {
		case ok && wantsQueen:
			lits = append(lits, lit)
		case ok:
			lits = append(lits, lit.Not())
		case wantsQueen == (f.grid.Placed[square.Row] == square.Col):
			return
		}
	}
	s.require(lits...)
}
