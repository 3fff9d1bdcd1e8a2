package format

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/diagram"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// WriterFormats returns the names that [NewWriter] takes.
func WriterFormats() []string { return text.Map(styles(), func(s style) string { return s.name }) }

// A Writer writes the boards of one problem. It buffers them: end with Close.
// Only one from [NewWriter] can write; the methods of any other return an error.
type Writer struct {
	// Spaced puts an empty line after each board that takes several lines.
	Spaced bool
	// Color marks the queens, the givens and the regions of a grid with a terminal's escape codes.
	Color bool
	// RegionNames shows the regions of a grid by name if Color is off. Such a grid is for people, and does not read back.
	RegionNames bool

	style    style
	problem  board.Problem
	out      *bufio.Writer
	written  int
	err      error        // the first that a write met
	numerals []numeral    // by column
	looks    []regionLook // by region
	sheet    diagram.Sheet
}

var errNoWriter = errors.New("the Writer is not from NewWriter")

func (w *Writer) unmade() bool { return w == nil || w.out == nil }

// NewWriter returns a Writer for the named format, unless p is too large for it.
func NewWriter(to io.Writer, name string, p board.Problem) (*Writer, error) {
	if to == nil {
		return nil, errors.New("there is nothing to write to: the io.Writer is nil")
	}
	s, err := suggest.Pick("board format", name, styles(), func(s style) string { return s.name })
	if err != nil {
		return nil, err
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if p.N > s.largest {
		return nil, fmt.Errorf("format %s stops at n=%d, and this board has %d rows and %d squares; use format perm", s.name, s.largest, p.N, int64(p.N)*int64(p.N))
	}
	return &Writer{style: s, problem: p, out: bufio.NewWriterSize(to, 1<<16)}, nil
}

// Write writes one board, which need not be a solution but must fit the problem's size.
func (w *Writer) Write(b board.Board) error {
	if w.unmade() {
		return errNoWriter
	}
	if len(b) != w.problem.N {
		return fmt.Errorf("the board has %d rows, not %d", len(b), w.problem.N)
	}
	for row, col := range b {
		if uint(col) >= uint(len(b)) {
			return fmt.Errorf("the queen of row %d is off the board", row)
		}
	}
	if w.err == nil {
		w.written++
		w.style.write(w, b)
	}
	return w.err
}

// Flush sends on what has been written so far.
func (w *Writer) Flush() error {
	if w.unmade() {
		return errNoWriter
	}
	return w.out.Flush()
}

// Close ends the output. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.unmade() {
		return errNoWriter
	}
	if w.style.finish != nil && w.written > 0 {
		w.style.finish(w)
		w.style.finish = nil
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
