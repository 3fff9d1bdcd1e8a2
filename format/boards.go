package format

import (
	"bytes"
	"errors"
	"io"
	"iter"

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

// ReaderFormats returns the names that [ReadOptions.Format] takes.
func ReaderFormats() []string { return text.Map(forms(), func(f form) string { return f.name }) }

// ReadOptions tell [ReadBoards] what the text may leave open.
type ReadOptions struct {
	// Format is one of [ReaderFormats]. If it is empty, the text decides.
	Format string
	// N is the size of the boards, for lists of squares, which do not state it.
	// If it is 0, it is the least that fits the list.
	N int
	// Skipped, if set, is told the number of each line that is taken for a title, a size or a count.
	Skipped func(line int)
}

// ReadBoards yields the boards of a text: one or a stream, in any format that a
// [Writer] writes but svg, or as MiniZinc, clingo, Essence' or a program's own
// lists print them. It skips titles and comments. An error ends the sequence.
//
// A list of numbers with a 0 in it counts from 0, and one with n in it from 1.
func ReadBoards(r io.Reader, options ReadOptions) iter.Seq2[Placement, error] {
	return func(yield func(Placement, error) bool) {
		in := boardReader{lines: text.NewLines(r, maxBoardLine), size: options.N, form: form{base: unknownBase}, yield: yield}
		if in.skipped = options.Skipped; in.skipped == nil {
			in.skipped = func(int) {}
		}
		var err error
		if options.N != 0 {
			err = board.Problem{N: options.N}.Validate()
		}
		if err == nil && options.Format != "" {
			in.form, err = suggest.Pick("board format", options.Format, forms(), func(f form) string { return f.name })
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
	lines      *text.Lines
	size       int
	form       form
	lastBase   int // of the latest list that showed its own
	wordLength int // of the latest board that was written as one word
	skipped    func(line int)
	yield      func(Placement, error) bool
	block
	brackets
}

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
