package format

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/suggest"
	"github.com/nqueens/nqueens/internal/text"
)

// maxBoardLine has room for the largest board as one line of columns.
const maxBoardLine = 1 << 30

// A Placement is a board as a text gives it, which may be far from a solution.
type Placement struct {
	Line int // where it starts, from 1
	N    int // its size; with None, 0 if the text does not say
	// Board is set if each row has exactly one queen, though perhaps off the board.
	// Otherwise Queens holds them.
	Board  board.Board
	Queens []board.Square
	// None is set, in place of any queens, where the text claims that there is no solution.
	None bool
}

// A kind is what a piece of text is made of.
type kind int

const (
	anyKind kind = iota
	cellKind
	matrixKind
	permKind
	pairKind
	algebraicKind
	fenKind
	atomKind
)

const unknownBase = -1

type form struct {
	name string
	kind kind
	base int
}

func forms() []form {
	return []form{
		{"grid", cellKind, 0}, {"dashes", cellKind, 0}, {"list", cellKind, 0}, {"matrix", matrixKind, 0},
		{"perm", permKind, 0}, {"perm1", permKind, 1}, {"pairs", pairKind, 0}, {"pairs1", pairKind, 1},
		{"algebraic", algebraicKind, 0}, {"fen", fenKind, 0}, {"json", permKind, unknownBase},
		{"minizinc", permKind, unknownBase}, {"essence", permKind, unknownBase}, {"clingo", atomKind, 1},
	}
}

// BoardForms returns the names that [ReadOptions.Form] takes.
func BoardForms() []string { return suggest.Names(forms(), func(f form) string { return f.name }) }

// ReadOptions tell [ReadBoards] what the text may leave open.
type ReadOptions struct {
	// Form is one of [BoardForms]. If it is empty, the text decides.
	Form string
	// N is the size of the boards, for lists of squares, which do not state it.
	// If it is 0, it is the least that fits the list.
	N int
}

// ReadBoards yields the boards of a text: one or a stream, in any format that a
// [Writer] writes but svg, or as MiniZinc, clingo, Essence' or a program's own
// lists print them. It skips titles and comments. An error ends the sequence.
//
// A list of numbers with a 0 in it counts from 0, and one with n in it from 1.
// The first list that shows its base decides for the whole stream.
func ReadBoards(r io.Reader, options ReadOptions) iter.Seq2[Placement, error] {
	return func(yield func(Placement, error) bool) {
		in := boardReader{lines: text.NewLines(r, maxBoardLine), size: options.N, form: form{base: unknownBase}, yield: yield}
		var err error
		if options.Form != "" {
			in.form, err = suggest.Pick("board form", options.Form, forms(), func(f form) string { return f.name })
		}
		if err == nil {
			err = in.readAll()
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Placement{}, err)
		}
	}
}

var errStopped = errors.New("the caller wants no more boards")

// A boardReader sorts each line by what it is made of, and hands its pieces
// (rows, squares, lists of numbers) to the block, which makes boards of them.
type boardReader struct {
	lines *text.Lines
	size  int
	form  form
	yield func(Placement, error) bool
	block
	brackets
}

type patterns struct{ fen, atom, algebraic, size, label, title, none, solver *regexp.Regexp }

// Compiling waits for the first use, to keep it out of every program's start.
var pattern = sync.OnceValue(func() patterns {
	const name = `["']?\pL[\pL\d_\s#]*["']?`
	return patterns{
		fen:       regexp.MustCompile(`^(?i:(?:\[fen )?"?[\dq]+/[\dq/]+(?:$|[\s",;]))`),
		atom:      regexp.MustCompile(`(?i)\b(?:queens?|q)\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)`),
		algebraic: regexp.MustCompile(`^[\[("']*(?:[a-zA-Z]\d{1,2}(?:$|[\s,;"'\])]+))+$`),
		size:      regexp.MustCompile(`(?i)"n"\s*:\s*(\d{1,9})\s*,?`),
		label:     regexp.MustCompile(`^(?i:letting\s+\w+\s+be\b|` + name + `\s*[:=])\s*`),
		title:     regexp.MustCompile(`^[\W_]*(?:\d+[x×]?\d*[\s-]+)?(?:\pL{2}|(?i:n)\s*[=:-])`),
		none:      regexp.MustCompile(`^(?i:no solutions?( exists?| found)?\.?|=*unsatisfiable=*|none|\[\s*\])$`),
		solver:    regexp.MustCompile(`^(?i:s (un)?satisfiable|v -?\d.*|(un)?sat)$`),
	}
})

func (in *boardReader) readAll() error {
	for in.lines.Next() {
		if err := in.readLine(bytes.TrimSpace(in.lines.Bytes())); err != nil {
			return err
		}
	}
	if err := in.lines.Err(); err != nil {
		return err
	}
	if in.depth > 0 {
		return text.Errorf(in.opened, "this bracket is never closed: the text is cut off")
	}
	return in.endBlock()
}

func (in *boardReader) readLine(line []byte) error {
	const patternBytes = 200 // Only the start of a line is matched, for it may be very long.
	start := line[:min(len(line), patternBytes)]
	switch {
	case isNumbers(line):
		return in.readLists(line)
	case isFiller(string(start)) && in.kind != cellKind && in.kind != matrixKind && in.depth == 0:
		return in.endBlock() // A grid knows its own height, so it may be spaced out.
	case isFiller(string(start)), isComment(string(start)), isRule(string(start)):
		return nil
	case len(line) >= 5 && len(bytes.Trim(line, "-=")) == 0 && len(line) != in.width:
		return in.endBlock()
	}
	if !bytes.ContainsAny(line, "[]") && in.form.kind != fenKind {
		if row, ok := parseRow(string(line)); ok && in.depth == 0 {
			return in.addRow(cellKind, row)
		}
	}
	switch p := pattern(); {
	case p.none.Match(start) && in.depth == 0:
		return in.emitAlone(anyKind, Placement{None: true})
	case p.solver.Match(start):
		return in.lines.Errorf("this is a SAT solver's output; 'nqueens decode' reads that")
	case p.fen.Match(start), in.form.kind == fenKind && bytes.EqualFold(line, []byte("Q")):
		return in.readFEN(line)
	case p.atom.Match(line[:min(len(line), 1<<16)]):
		return in.readAtoms(line)
	case len(line) <= patternBytes && p.algebraic.Match(line):
		return in.readAlgebraic(line)
	}
	return in.readLabelled(line)
}

// isNumbers reports whether a line is plainly a list of numbers, which is the common case and must be quick.
func isNumbers(line []byte) bool {
	digits := false
	for _, c := range line {
		if '0' <= c && c <= '9' {
			digits = true
		} else if !isSeparator(c) && !isOpening(c) && !isClosing(c) {
			return false
		}
	}
	return digits
}

// readLabelled reads "q = [2, 4, 1, 3];", "Solution 1: 1 3 0 2", JSON objects, lists of rows, and titles.
func (in *boardReader) readLabelled(line []byte) error {
	p := pattern()
	if at := p.size.FindSubmatchIndex(line); at != nil {
		in.declared, _ = wholeNumber(line[at[2]:at[3]])
		line = slices.Delete(line, at[0], at[1])
	}
	line = bytes.Trim(line, "{} \t,")
	label := p.label.Find(line[:min(len(line), 200)])
	data := line[len(label):]
	if bytes.Contains(label, []byte(`"columns"`)) && in.form.base == unknownBase {
		in.form.base = 0
	}
	words := bytes.FieldsFunc(data[:min(len(data), 200)], func(r rune) bool { return r < unicode.MaxASCII && isSeparator(byte(r)) })
	switch {
	case len(line) == 0:
		return nil
	case len(data) > 0 && (isOpening(data[0]) || isClosing(data[0])) && (len(label) == 0 || !p.title.Match(data) || isRowList(data)),
		len(words) > 1 && isNumbers(words[0]) && isNumbers(words[1]), in.depth > 0:
		return in.readLists(data)
	case len(label) > 0 && len(words) > 1 && p.algebraic.Match(data), len(label) > 0 && p.fen.Match(data):
		return in.readLine(data)
	case p.title.Match(line) && !isRowList(line):
		return in.endBlock()
	}
	return in.lines.Errorf("%s is not a board in any known form", text.Quote(line))
}

// isRowList reports whether a line starts like the rows of a grid, although it has letters side by side.
func isRowList(line []byte) bool {
	_, ok := parseRow(string(line[:min(len(line), 4)]))
	return ok
}

func (in *boardReader) readFEN(line []byte) error {
	ranks := bytes.TrimLeft(line, `[FENfen "`)
	if end := bytes.IndexAny(ranks, " \t\",;"); end >= 0 {
		ranks = ranks[:end]
	}
	p := Placement{N: bytes.Count(ranks, []byte("/")) + 1}
	row := 0
	for rank := range bytes.SplitSeq(bytes.ToUpper(ranks), []byte("/")) {
		col := -1
		for run := range bytes.SplitSeq(rank, []byte("Q")) {
			if col >= 0 {
				p.Queens = append(p.Queens, board.Square{Row: row, Col: col})
			}
			empty, ok := wholeNumber(run)
			if col += 1 + empty; !ok && len(run) > 0 || col > p.N {
				col = -1
				break
			}
		}
		if row++; col != p.N {
			return in.lines.Errorf("the FEN has %d ranks, but %s is not %d squares", p.N, text.Quote(rank), p.N)
		}
	}
	return in.emitAlone(fenKind, p)
}

func (in *boardReader) readAtoms(line []byte) error {
	atoms := pattern().atom.FindAllSubmatch(line, -1)
	if mentions := bytes.Count(bytes.ToLower(line), []byte("queen(")); mentions > len(atoms) {
		return in.lines.Errorf("only %d of %d queen atoms have the form queen(ROW,COL)", len(atoms), mentions)
	}
	for _, atom := range atoms {
		row, _ := wholeNumber(atom[1])
		col, _ := wholeNumber(atom[2])
		if err := in.addSquare(atomKind, row, col); err != nil {
			return err
		}
	}
	return in.endLine()
}

func (in *boardReader) readAlgebraic(line []byte) error {
	for word := range strings.FieldsFuncSeq(string(line), func(r rune) bool { return !isWordRune(r) }) {
		col, rank, _ := parseAlgebraic(word)
		if err := in.addSquare(algebraicKind, rank, col+1); err != nil {
			return err
		}
	}
	return in.endLine()
}
