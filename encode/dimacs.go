package encode

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/dimacs"
)

// The versions of the comments that carry a Numbering. A file gets the lowest that can say it.
// They list every variable, so that a file stays readable if a later release shuffles differently.
const (
	plainComments  = 1
	lexComments    = 2
	squareComments = 3
	ruleComments   = 4
)

// lexRemark is for people. In version 1 it is also the only sign of such clauses.
const lexRemark = "Lex-leader clauses leave only the least board of each symmetry class."

// WriteDIMACS writes the formula as a DIMACS file, whose comments hold the numbering for
// [ReadNumbering]. Unless it has [Formula.OneModelPerBoard], it ends with the line of [ProjectShow].
func (f *Formula) WriteDIMACS(ctx context.Context, to io.Writer) error {
	if f == nil || f.OneModelPerBoard() {
		return f.WriteProjected(ctx, to, ProjectNone)
	}
	return f.WriteProjected(ctx, to, ProjectShow)
}

// WriteProjected is like [Formula.WriteDIMACS], with that projection.
func (f *Formula) WriteProjected(ctx context.Context, to io.Writer, p Projection) error {
	line, known := p.line()
	if !known {
		return fmt.Errorf("unknown projection %q", p)
	}
	if err := f.canWrite(ctx, to != nil); err != nil {
		return err
	}
	w := dimacs.NewWriter(to)
	order := "rows"
	if f.options.Shuffle {
		order = fmt.Sprintf("shuffled by seed %d", f.options.Seed)
	}
	w.Comment(fmt.Sprintf("The n-queens problem. At most one: %q. Numbering: %s.", f.options.Encoding.Name, order))
	f.numbering.write(w)
	w.Header(f.Variables(), f.clauses)
	f.numbering.project(w, line.afterHeader)
	if err := f.AddTo(ctx, w); err != nil {
		return err
	}
	f.numbering.project(w, line.atEnd)
	return w.Flush()
}

func (n *Numbering) write(w *dimacs.Writer) {
	version := plainComments
	if breaksSymmetry(n.Lex) {
		w.Comment(lexRemark)
		version = lexComments
	}
	if n.Literals != nil {
		version = squareComments
	}
	if !n.Problem.Classic() {
		version = ruleComments
	}
	w.Comment("nqueens version", version)
	if breaksSymmetry(n.Lex) {
		w.Comment("nqueens lex", text.Map(n.Lex, func(y board.Symmetry) int { return int(y) })...)
	}
	for fact := range identity.Facts(n.Problem) {
		w.Comment(strings.TrimSpace("nqueens "+string(fact.Kind)+" "+fact.Word), fact.Numbers...)
	}
	if n.Literals != nil {
		for i, s := range n.Squares {
			w.Comment("nqueens square", append([]int{s.Row, s.Col}, text.Map(n.Literals[i], z.Lit.Dimacs)...)...)
		}
		return
	}
	w.Comment("nqueens variables", int(n.First), len(n.Squares))
	for rest := n.Squares; len(rest) > 0; {
		row := []int{rest[0].Row}
		for ; len(rest) > 0 && rest[0].Row == row[0]; rest = rest[1:] {
			row = append(row, rest[0].Col)
		}
		w.Comment("nqueens row", row...)
	}
}

// ReadNumbering recovers the problem and the numbering from the comments of a
// file that [Formula.WriteDIMACS] wrote, or from the "c nqueens square" lines of a [CNF]. It reads no further than the header.
func ReadNumbering(r io.Reader) (*Numbering, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
	var c comments
	lines := text.NewLines(r, dimacs.MaxLine)
	for lines.Next() {
		if words, found := cutSquareLine(lines.Bytes()); found {
			if err := c.squareLines.read(lines.Number(), words); err != nil {
				return nil, lines.Errorf("%w", err)
			}
			continue
		}
		const longest = 1 << 16 // Among others' comments, the list of variables for model counters may be longer.
		line := text.Words(lines.Bytes())
		if len(line) > longest && !bytes.Contains(bytes.ToLower(line[:longest]), []byte("nqueens")) {
			continue
		}
		words := strings.Fields(strings.ToLower(string(line)))
		if len(words) > 0 && words[0] == "p" {
			if variables, clauses, ok := dimacs.ParseHeader(line); ok && max(variables, clauses) <= maxClauses {
				c.header = &CNF{variables: int(variables), clauses: int(clauses)}
			}
			break
		}
		if strings.EqualFold(strings.Join(words, " "), "c "+lexRemark) {
			c.hasLexRemark = true
		}
		if len(words) > 2 && words[0] == "c" && words[1] == "nqueens" {
			if err := c.read(words[2], words[3:]); err != nil {
				return nil, lines.Errorf("%w", err)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	switch {
	case len(c.squareLines.lines) > 0:
		if err := c.takeSquareLines(); err != nil {
			return nil, err
		}
	case c.version == 0:
		return nil, errors.New(`no "c nqueens" comments before the header: the file is not from nqueens encode, and has no "c nqueens square" lines`)
	case c.First == 0 || len(c.Squares) != c.squares:
		return nil, errors.New("the comments that number the squares are incomplete")
	}
	all := c.Problem
	all.Blocked = slices.Concat(all.Blocked, c.Squares)
	if err := all.Validate(); err != nil {
		return nil, err
	}
	if most := len(c.Problem.Queens) + maxLines; c.Problem.N > most {
		return nil, fmt.Errorf("%w: n=%d", ErrTooLarge, c.Problem.N)
	}
	if c.hasLexRemark && c.Lex == nil {
		c.Lex = c.Problem.Symmetries()
	}
	return &c.Numbering, nil
}

type comments struct {
	Numbering
	version      int
	hasLexRemark bool
	squares      int // as declared
	squareLines  squareLines
	header       *CNF // or nil
}

// takeSquareLines numbers the squares by those lines. An encoder's file has no other comments, and is for a plain board.
func (c *comments) takeSquareLines() error {
	if c.header == nil {
		return errors.New(`expected "p cnf VARIABLES CLAUSES" after the "c nqueens square" lines`)
	}
	if err := c.squareLines.checkLiterals(c.header.variables); err != nil {
		return err
	}
	c.Problem.N = cmp.Or(c.Problem.N, c.squareLines.size())
	plain, err := RowByRow(c.Problem.N)
	if err != nil {
		return err
	}
	c.First, c.Squares = 0, plain.Squares
	c.Literals, err = c.squareLines.byRows(c.Problem.N)
	return err
}

func (c *comments) read(key string, words []string) error {
	if identity.Kind(key) == identity.Piece {
		var err error
		c.Problem.Rule.Piece, err = board.ParsePiece(strings.Join(words, " "))
		return err
	}
	v := make([]int, len(words))
	for i, word := range words {
		number, err := strconv.Atoi(word)
		if isLiteral := identity.Kind(key) == identity.Clause; err != nil || !isLiteral && (number < 0 || number >= 1<<30) {
			return fmt.Errorf("%s is not a number in range", text.Quote(word))
		}
		v[i] = number
	}
	switch {
	case key == "version" && len(v) == 1:
		if v[0] < plainComments || v[0] > ruleComments {
			return fmt.Errorf("the file has format version %d, and this release reads up to version %d", v[0], ruleComments)
		}
		c.version = v[0]
	case key == "lex" && len(v) > 0 && slices.Max(v) <= int(lastSymmetry):
		c.Lex = text.Map(v, func(y int) board.Symmetry { return board.Symmetry(y) })
	case key == "variables" && len(v) == 2:
		c.First, c.squares = z.Var(v[0]), v[1]
	case key == "row" && len(v) > 1 && len(c.Squares) < maxLines*maxLines:
		for _, col := range v[1:] {
			c.Squares = append(c.Squares, board.Square{Row: v[0], Col: col})
		}
	default:
		fact := identity.Fact{Kind: identity.Kind(key), Numbers: v}
		switch {
		case fact.AddTo(&c.Problem):
		case fact.Kind == identity.Regions, fact.Kind == identity.Clause:
			return fmt.Errorf("the comment %s does not fit a board of size %d", text.Quote("c nqueens "+key), c.Problem.N)
		default:
			return fmt.Errorf("unknown comment %s with %d numbers", text.Quote("c nqueens "+key), len(v))
		}
	}
	return nil
}
