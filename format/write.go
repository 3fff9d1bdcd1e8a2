package format

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/suggest"
)

// The largest boards that the formats take.
const (
	maxDrawn     = 10_000 // 100 million cells
	maxAlgebraic = 26
)

// A style is one way to write boards.
type style struct {
	name    string
	largest int
	write   func(*Writer, board.Board)
	// finish, if set, follows the last board, if there was any.
	finish func(*Writer)
}

// styles is the one list of board formats.
func styles() []style {
	return []style{
		{name: "grid", largest: maxDrawn, write: (*Writer).grid},
		{name: "perm", largest: board.MaxSize, write: func(w *Writer, b board.Board) { w.columns("", b, 0, ' ', "\n") }},
		{name: "json", largest: board.MaxSize, write: func(w *Writer, b board.Board) {
			w.columns(`{"n":`+strconv.Itoa(len(b))+`,"columns":[`, b, 0, ',', "]}\n")
		}},
	}
}

// BoardFormats returns the names that [NewWriter] takes.
func BoardFormats() []string {
	var names []string
	for _, s := range styles() {
		names = append(names, s.name)
	}
	return names
}

// A Writer writes the boards of one problem. It buffers them: end with Close.
type Writer struct {
	// Spaced puts an empty line after each board that takes several lines.
	Spaced bool

	style    style
	problem  board.Problem
	out      *bufio.Writer
	written  int
	err      error     // the first that a write met
	numerals []numeral // by column
}

// NewWriter returns a Writer for the named format, unless p is too large for it.
func NewWriter(to io.Writer, name string, p board.Problem) (*Writer, error) {
	s, err := suggest.Pick("board format", name, styles(), func(s style) string { return s.name })
	if err != nil {
		return nil, err
	}
	if p.N > s.largest {
		return nil, fmt.Errorf("format %s stops at n=%d, and n=%d has %d squares; use format perm", s.name, s.largest, p.N, int64(p.N)*int64(p.N))
	}
	return &Writer{style: s, problem: p, out: bufio.NewWriterSize(to, 1<<16)}, nil
}

// Write writes one board, which need not be a solution but must fit the problem's size.
func (w *Writer) Write(b board.Board) error {
	if len(b) != w.problem.N {
		return fmt.Errorf("the board has %d rows, not %d", len(b), w.problem.N)
	}
	for row, col := range b {
		if uint(col) >= uint(len(b)) {
			return fmt.Errorf("the queen of row %d is off the board", row)
		}
	}
	w.style.write(w, b)
	w.written++
	return w.err
}

// Flush sends on what has been written so far.
func (w *Writer) Flush() error { return w.out.Flush() }

// Close ends the output. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.style.finish != nil && w.written > 0 {
		w.style.finish(w)
	}
	return w.Flush()
}

func (w *Writer) put(s string)      { _, w.err = w.out.WriteString(s) }
func (w *Writer) putBytes(b []byte) { _, w.err = w.out.Write(b) }

// A numeral is the text of a short number and a separator, in the low bytes of a word.
type numeral struct{ text, length uint32 }

// columns is the hot path of a listing. It builds the text in the buffer itself,
// and on a small board writes each number with one store and no branch.
func (w *Writer) columns(before string, b board.Board, base int, separator byte, after string) {
	const smallBoard = 999
	if before != "" {
		w.put(before)
	}
	if len(b) > smallBoard {
		for _, col := range b[:len(b)-1] {
			w.putBytes(append(strconv.AppendInt(w.out.AvailableBuffer(), int64(col+base), 10), separator))
		}
		w.put(strconv.Itoa(b[len(b)-1]+base) + after)
		return
	}
	for col := len(w.numerals); col < len(b); col++ {
		text := append(strconv.AppendInt(make([]byte, 0, 4), int64(col+base), 10), separator)
		w.numerals = append(w.numerals, numeral{binary.LittleEndian.Uint32(text[:4]), uint32(len(text))})
	}
	if w.out.Available() < 4*len(b)+len(after) {
		_ = w.out.Flush() // bufio keeps the error for the next write.
	}
	line, numerals, end := slices.Grow(w.out.AvailableBuffer(), 4*len(b))[:4*len(b)], w.numerals, 0
	for _, col := range b {
		binary.LittleEndian.PutUint32(line[end:end+4:end+4], numerals[col].text)
		end += int(numerals[col].length)
	}
	w.putBytes(append(line[:end-1], after...))
}

func (w *Writer) grid(b board.Board) { w.cells(b, "Q", ".", "") }

// cells draws a line for each row.
func (w *Writer) cells(b board.Board, queen, empty, gap string) {
	for _, col := range b {
		w.row(len(b), col, queen, empty, gap)
		w.put("\n")
	}
	if w.Spaced {
		w.put("\n")
	}
}

func (w *Writer) row(n, queenCol int, queen, empty, gap string) {
	line := w.out.AvailableBuffer()
	for col := range n {
		if col > 0 {
			line = append(line, gap...)
		}
		if col == queenCol {
			line = append(line, queen...)
		} else {
			line = append(line, empty...)
		}
	}
	w.putBytes(line)
}
