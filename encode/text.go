package encode

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// A group is some clauses with one purpose.
type group struct {
	kind  groupKind
	index int // of the line, the leap or the symmetry
}

type groupKind int

const (
	atLeastOneGroup groupKind = iota
	atMostOneGroup
	leapGroup
	cnfGroup
	definitionsGroup
	lexGroup
	demandsGroup
	givensGroup
)

func (s *Sink) begin(g group) {
	if s.began != nil {
		s.began(g)
	}
}

// WriteText writes the clauses for people: grouped by line, and with the squares' names.
func (f *Formula) WriteText(ctx context.Context, to io.Writer) error {
	if err := f.canWrite(ctx, to != nil); err != nil {
		return err
	}
	w := &lesson{Formula: f, out: bufio.NewWriter(to)}
	p, rule := f.numbering.Problem, ""
	if !p.Rule.Classic() {
		rule = fmt.Sprintf(" for the %v", p.Rule)
	}
	w.printf("The %d-queens problem%s, in %s over %s.\n", p.N, rule, text.Plural(f.clauses, "clause"), text.Plural(f.Variables(), "variable"))
	w.printf("x(r,c) says that row r and column c, from 0, has a queen.\n")
	if !f.options.Full && p.Givens() > 0 {
		w.printf("A square that the givens decide has no variable.\n")
	}
	if f.numbering.Literals != nil {
		w.explainSquares()
	} else if f.Variables() > f.squares {
		w.printf("%s\n", strings.TrimSpace("a1, a2, ... are auxiliary. "+auxiliaries[f.options.Encoding.Name]))
	}
	err := f.addTo(ctx, &Sink{to: w, last: f.lastBeforeAux, began: func(g group) { w.heading = f.describe(g) }})
	return cmp.Or(err, w.out.Flush())
}

// auxiliaries says what those of our encodings mean.
var auxiliaries = map[string]string{
	"sequential": "On a line, each says that there is a queen on its square or before it.",
	"binary":     "On a line, they spell the place of the queen in binary.",
	"commander":  "On a line, each says that its group of up to three has a queen.",
	"product":    "A line's squares are laid out in a grid, and each stands for a row or a column of that.",
	"mixed":      "On a line of over 16 squares, those are laid out in a grid, and each stands for a row or a column of that.",
	"bimander":   "On a line, they spell in binary which pair of squares has the queen.",
}

// A lesson writes each clause as it is added.
type lesson struct {
	*Formula
	out     *bufio.Writer
	heading string // until its first clause
	clause  []string
}

func (w *lesson) printf(format string, args ...any) { _, _ = fmt.Fprintf(w.out, format, args...) } // Flush reports a failure.

func (w *lesson) explainSquares() {
	w.printf("The encoder states it in its variables a1, a2, ...:\n")
	for i, lits := range w.numbering.Literals {
		w.printf("  x%v = %s\n", w.numbering.Squares[i], cmp.Or(strings.Join(text.Map(lits, w.Name), " ∧ "), "true"))
	}
}

func (w *lesson) Add(lit z.Lit) {
	if lit != z.LitNull {
		w.clause = append(w.clause, w.Name(lit))
		return
	}
	if w.heading != "" {
		w.printf("\n%s:\n", w.heading)
	}
	w.printf("  %s\n", strings.Join(w.clause, " ∨ "))
	w.heading, w.clause = "", w.clause[:0]
}

// Name returns a literal as [Formula.WriteText] writes it, such as ¬x(0,1) or a3.
func (f *Formula) Name(lit z.Lit) string {
	sign, n := "", &f.numbering
	if !lit.IsPos() {
		sign = "¬"
	}
	if n.Literals != nil {
		return fmt.Sprint(sign, "a", uint32(lit.Var()))
	}
	if i := int(lit.Var()) - int(n.First); 0 <= i && i < len(n.Squares) {
		return sign + "x" + n.Squares[i].String()
	}
	return fmt.Sprint(sign, "a", uint32(lit.Var()-f.lastBeforeAux))
}

func (f *Formula) describe(g group) string {
	switch g.kind {
	case atLeastOneGroup:
		if f.lines.all[g.index].length == 0 {
			return f.lines.name(g.index) + " has no open square, so the formula contradicts itself"
		}
		return f.lines.name(g.index) + " has at least one queen"
	case atMostOneGroup:
		return f.lines.name(g.index) + " has at most one queen"
	case leapGroup:
		return f.describeLeap(f.leaps[g.index])
	case cnfGroup:
		return "The encoder's clauses"
	case definitionsGroup:
		return "A new variable for each square that the later clauses need as one"
	case lexGroup:
		return "The board is no greater than " + [...]string{
			board.FlipRows: "its mirror image from top to bottom", board.FlipCols: "its mirror image from left to right",
			board.HalfTurn: "its half turn", board.Transpose: "its mirror image in the falling diagonal",
			board.QuarterTurn: "its quarter turn clockwise", board.FlipCols | board.Transpose: "its quarter turn anticlockwise",
			board.HalfTurn | board.Transpose: "its mirror image in the rising diagonal",
		}[g.index] + "; each new variable says that the two are the same so far"
	case demandsGroup:
		return "Further demands"
	}
	return "The givens"
}
