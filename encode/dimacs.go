package encode

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dimacs"
	"github.com/nqueens/nqueens/internal/text"
)

// commentsVersion is the version of the comments that carry a Numbering.
// They list every variable, so that a file stays readable if a later release
// shuffles differently.
const commentsVersion = 1

// WriteDIMACS writes the formula as a DIMACS file, whose comments hold the numbering for
// [ReadNumbering]. Unless it has [Formula.OneModelPerBoard], every [Projection] follows the
// header. Some counters refuse that, and drat-trim misreads it: give them [Formula.WriteProjected].
func (f *Formula) WriteDIMACS(ctx context.Context, to io.Writer) error {
	if f == nil || f.OneModelPerBoard() {
		return f.write(ctx, to, projections{})
	}
	return f.write(ctx, to, projections{afterHeader: []string{"p show", "ind", "project"}})
}

// WriteProjected is like [Formula.WriteDIMACS], with just that projection.
func (f *Formula) WriteProjected(ctx context.Context, to io.Writer, p Projection) error {
	lines, known := p.lines()
	if !known {
		return fmt.Errorf("unknown projection %q", p)
	}
	return f.write(ctx, to, lines)
}

func (f *Formula) write(ctx context.Context, to io.Writer, lines projections) error {
	if err := f.canWrite(ctx, to != nil); err != nil {
		return err
	}
	w := dimacs.NewWriter(to)
	order := "rows"
	if f.options.Shuffle {
		order = fmt.Sprintf("shuffled by seed %d", f.options.Seed)
	}
	w.Comment(fmt.Sprintf("The n-queens problem. At most one: %q. Numbering: %s.", f.options.Encoding.Name, order))
	if len(f.options.Lex) > 1 {
		w.Comment("Lex-leader clauses leave only the least board of each symmetry class.")
	}
	f.numbering.write(w)
	w.Header(f.Variables(), f.clauses)
	f.numbering.project(w, lines.afterHeader)
	if err := f.AddTo(ctx, w); err != nil {
		return err
	}
	f.numbering.project(w, lines.atEnd)
	return w.Flush()
}

func (n *Numbering) write(w *dimacs.Writer) {
	w.Comment("nqueens version", commentsVersion)
	w.Comment("nqueens n", n.Problem.N)
	for _, q := range n.Problem.Queens {
		w.Comment("nqueens queen", q.Row, q.Col)
	}
	for _, s := range n.Problem.Blocked {
		w.Comment("nqueens block", s.Row, s.Col)
	}
	for _, d := range n.Problem.Diagonals {
		if d.Rising {
			w.Comment("nqueens rising", d.Index)
		} else {
			w.Comment("nqueens falling", d.Index)
		}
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
// file that [Formula.WriteDIMACS] wrote. It reads no further than the header.
func ReadNumbering(r io.Reader) (*Numbering, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
	var c comments
	lines := text.NewLines(r, dimacs.MaxLine)
	for lines.Next() {
		const longest = 1 << 16 // None of our comments is as long, but the list of variables for model counters may be.
		line := text.Words(lines.Bytes())
		if len(line) > longest {
			continue
		}
		words := strings.Fields(strings.ToLower(string(line)))
		if len(words) > 0 && words[0] == "p" {
			break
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
	case !c.versioned:
		return nil, errors.New(`no "c nqueens" comments: the file is not from nqueens encode`)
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
	return &c.Numbering, nil
}

type comments struct {
	Numbering
	versioned bool
	squares   int // as declared
}

func (c *comments) read(key string, words []string) error {
	v := make([]int, len(words))
	for i, word := range words {
		number, err := strconv.ParseUint(word, 10, 30)
		if err != nil {
			return fmt.Errorf("%s is not a number in range", text.Quote(word))
		}
		v[i] = int(number)
	}
	p := &c.Problem
	switch {
	case key == "version" && len(v) == 1:
		if v[0] != commentsVersion {
			return fmt.Errorf("the file has format version %d, and this release reads version %d", v[0], commentsVersion)
		}
		c.versioned = true
	case key == "n" && len(v) == 1:
		p.N = v[0]
	case key == "queen" && len(v) == 2:
		p.Queens = append(p.Queens, board.Square{Row: v[0], Col: v[1]})
	case key == "block" && len(v) == 2:
		p.Blocked = append(p.Blocked, board.Square{Row: v[0], Col: v[1]})
	case (key == "rising" || key == "falling") && len(v) == 1:
		p.Diagonals = append(p.Diagonals, board.Diagonal{Rising: key == "rising", Index: v[0]})
	case key == "variables" && len(v) == 2:
		c.First, c.squares = z.Var(v[0]), v[1]
	case key == "row" && len(v) > 1 && len(c.Squares) < maxLines*maxLines:
		for _, col := range v[1:] {
			c.Squares = append(c.Squares, board.Square{Row: v[0], Col: col})
		}
	default:
		return fmt.Errorf("unknown comment %s with %d numbers", text.Quote("c nqueens "+key), len(v))
	}
	return nil
}
