package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/dimacs"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// ErrTooLarge is wrapped by the error for an instance that [ReadProblem] could not read back, or that is past [MaxLPSize].
var ErrTooLarge = errors.New("the instance is too large")

type language struct {
	name  string
	write func(*draft, statement)
	// anyRule says that it can state a rule and clauses.
	anyRule bool
}

func languages() []language {
	return []language{
		{name: "json", write: (*draft).json, anyRule: true},
		{name: "essence", write: (*draft).essence},
		{name: "dzn", write: (*draft).dzn},
		{name: "asp", write: (*draft).asp},
		{name: "grid", write: (*draft).grid},
	}
}

// ProblemFormats returns the names that [WriteProblem] takes.
func ProblemFormats() []string {
	return text.Map(languages(), func(l language) string { return l.name })
}

// WriteProblem writes p in one of [ProblemFormats], for [ReadProblem] and for other people's models.
// The text has the same solutions as p. A kind of given that its form has no word for
// becomes blocked squares: diagonals in dzn, asp and grid, and queens in dzn.
// Only json can state another rule, or clauses; the others refuse them.
// But grid writes a region puzzle that has no givens, as [WriteRegions] does.
func WriteProblem(to io.Writer, p board.Problem, format string) error {
	if to == nil {
		return errors.New("there is no writer")
	}
	l, err := suggest.Pick("instance format", format, languages(), func(l language) string { return l.name })
	if err = errors.Join(err, p.Validate()); err != nil {
		return err
	}
	s, err := statementOf(p)
	if err != nil {
		return err
	}
	switch {
	case l.name == "grid" && p.Rule.Regions != nil:
		return writePuzzle(to, s)
	case !l.anyRule && !p.Rule.Classic():
		return fmt.Errorf("the form %s cannot state the rule, %v; json can", l.name, p.Rule)
	case !l.anyRule && len(p.Clauses) > 0:
		return fmt.Errorf("the form %s cannot state clauses; json can", l.name)
	}
	if err := s.checkClauses(); err != nil {
		return fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	var d draft
	l.write(&d, s)
	if d.full || d.Len() > maxInstanceBytes {
		return fmt.Errorf("%w: as %s it would take over %d MiB", ErrTooLarge, l.name, maxInstanceBytes>>20)
	}
	_, err = d.WriteTo(to)
	return err
}

// A statement is as much of a problem as the writers know how to say. They see nothing else of it.
type statement struct {
	n               int
	queens, blocked []board.Square
	diagonals       []board.Diagonal
	rule            board.Rule
	clauses         [][]int
}

// checkClauses reports those that could not be read back.
func (s statement) checkClauses() error {
	literals := 0
	for _, clause := range s.clauses {
		literals += len(clause)
		if slices.ContainsFunc(clause, func(literal int) bool { return max(literal, -literal) > math.MaxInt32 }) {
			return fmt.Errorf("the variables of clauses go up to %d", math.MaxInt32)
		}
	}
	return dimacs.CheckSize(len(s.clauses), literals)
}

// statementOf refuses a fact that it has no place for, since the file would state another problem.
func statementOf(p board.Problem) (s statement, err error) {
	for fact := range identity.Facts(p) {
		switch fact.Kind {
		case identity.Size:
			s.n = fact.Numbers[0]
		case identity.Queen:
			s.queens = append(s.queens, fact.Square())
		case identity.Block:
			s.blocked = append(s.blocked, fact.Square())
		case identity.Rising, identity.Falling:
			s.diagonals = append(s.diagonals, fact.Diagonal())
		case identity.Piece, identity.Torus, identity.Regions:
			s.rule = p.Rule // The facts lack the names of the regions.
		case identity.Clause:
			s.clauses = append(s.clauses, fact.Numbers)
		default:
			return s, fmt.Errorf("an instance file cannot state the problem's %q", fact.Kind)
		}
	}
	return s, nil
}

// A draft is the text of an instance. It stops growing at the limit.
type draft struct {
	bytes.Buffer
	full bool
}

func (d *draft) printf(format string, args ...any) bool {
	if d.full = d.full || d.Len() > maxInstanceBytes; !d.full {
		fmt.Fprintf(&d.Buffer, format, args...)
	}
	return !d.full
}

// list writes an item for each pair, in square brackets.
func (d *draft) list(before string, pairs iter.Seq[[2]int], item, after string) {
	d.printf("%s[", before)
	comma := ""
	for pair := range pairs {
		if !d.printf(comma+item, pair[0], pair[1]) {
			return
		}
		comma = ", "
	}
	d.printf("]%s", after)
}

func squarePairs(squares []board.Square, base int) (pairs [][2]int) {
	for _, s := range squares {
		pairs = append(pairs, [2]int{s.Row + base, s.Col + base})
	}
	return pairs
}

func diagonalPairs(diagonals []board.Diagonal) (pairs [][2]int) {
	for _, d := range diagonals {
		pairs = append(pairs, [2]int{d.Index, map[bool]int{true: 1}[d.Rising]})
	}
	return pairs
}

// emptySquares yields, from 1, the squares that are blocked, on an excluded diagonal, or beside one of these queens in its row.
func emptySquares(p statement, queens []board.Square) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		more := true
		emit := func(row, col int) { more = more && yield([2]int{row + 1, col + 1}) }
		for _, s := range p.blocked {
			emit(s.Row, s.Col)
		}
		for _, d := range p.diagonals {
			top, bottom := d.Ends(p.n)
			for down := 0; more && top.Row+down <= bottom.Row; down++ {
				if d.Rising {
					emit(top.Row+down, top.Col-down)
				} else {
					emit(top.Row+down, top.Col+down)
				}
			}
		}
		for _, q := range queens {
			for col := 0; more && col < p.n; col++ {
				if col != q.Col {
					emit(q.Row, col)
				}
			}
		}
	}
}

func (d *draft) json(p statement) {
	piece := ""
	if named := p.rule.Piece.String(); named != (board.Piece{}).String() || p.rule.Regions != nil {
		piece = named
	}
	_ = json.NewEncoder(d).Encode(struct { // Numbers always marshal.
		N       int             `json:"n"`
		Piece   string          `json:"piece,omitempty"`
		Torus   bool            `json:"torus,omitempty"`
		Regions json.RawMessage `json:"regions,omitempty"`
		Init    [][2]int        `json:"init,omitempty"`
		Blocks  [][2]int        `json:"blocks,omitempty"`
		Diags   [][2]int        `json:"diags,omitempty"`
		Clauses [][]int         `json:"clauses,omitempty"`
	}{
		p.n, piece, p.rule.Torus, regionRows(p.rule.Regions),
		squarePairs(p.queens, 0), squarePairs(p.blocked, 0), diagonalPairs(p.diagonals), p.clauses,
	})
}

func (d *draft) essence(p statement) {
	d.printf("language ESSENCE' 1.0\nletting n = %d\n", p.n)
	letting := func(name string, pairs [][2]int) {
		if len(pairs) > 0 {
			d.list("letting "+name+" = ", slices.Values(pairs), "[%d, %d]", "\n")
		}
	}
	letting("init", squarePairs(p.queens, 0))
	letting("blocks", squarePairs(p.blocked, 1))
	if len(p.diagonals) > 0 {
		d.printf("letting numdiags = %d\n", len(p.diagonals))
	}
	letting("diags", diagonalPairs(p.diagonals))
}

// dzn gives a plain board only its size, since MiniZinc refuses data that a model does not declare.
func (d *draft) dzn(p statement) {
	d.printf("n = %d;\n", p.n)
	if len(p.queens)+len(p.blocked)+len(p.diagonals) == 0 {
		return
	}
	empty, count := emptySquares(p, p.queens), 0
	for range empty {
		if count++; count > maxInstanceBytes {
			break
		}
	}
	d.printf("m = %d;\n", count)
	d.list("row = ", empty, "%[1]d", ";\n")
	d.list("col = ", empty, "%[2]d", ";\n")
}

func (d *draft) asp(p statement) {
	d.printf("num(1..%d).\n", p.n)
	for _, q := range p.queens {
		d.printf("queen(%d,%d).\n", q.Row+1, q.Col+1)
	}
	for s := range emptySquares(p, nil) {
		if !d.printf("block(%d,%d).\n", s[0], s[1]) {
			return
		}
	}
}

func (d *draft) grid(p statement) {
	if d.full = p.n > maxInstanceBytes/(p.n+1); d.full {
		return
	}
	d.WriteString(strings.Repeat(strings.Repeat(".", p.n)+"\n", p.n))
	row := func(r int) []byte { return d.Bytes()[r*(p.n+1):][:p.n] }
	for s := range emptySquares(p, nil) {
		row(s[0] - 1)[s[1]-1] = 'x'
	}
	for _, q := range p.queens {
		if row(q.Row)[q.Col] == 'x' { // A square cannot show both, but a blocked row is just as impossible.
			copy(row(q.Row), strings.Repeat("x", p.n))
		} else {
			row(q.Row)[q.Col] = 'Q'
		}
	}
}
