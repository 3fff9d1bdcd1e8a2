// Package dimacs speaks to outside SAT solvers. It reads their output, and
// writes CNF in the strict form that all of them accept:
// one clause to a line, and no trailer.
package dimacs

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"github.com/irifrance/gini/z"
)

// A Writer buffers its output, and reports the first failed write from Flush.
type Writer struct{ w *bufio.Writer }

// NewWriter returns a Writer on to.
func NewWriter(to io.Writer) *Writer { return &Writer{bufio.NewWriterSize(to, 1<<16)} }

// Comment writes a comment line: the words, then the numbers.
func (w *Writer) Comment(words string, numbers ...int) {
	w.write([]byte("c " + words))
	for _, number := range numbers {
		w.write(strconv.AppendInt(append(w.w.AvailableBuffer(), ' '), int64(number), 10))
	}
	w.write([]byte{'\n'})
}

// Header writes the line that comes before the clauses.
func (w *Writer) Header(variables, clauses int) {
	w.write(fmt.Appendf(nil, "p cnf %d %d\n", variables, clauses))
}

// Add writes a literal, or ends the clause if it is z.LitNull.
func (w *Writer) Add(lit z.Lit) {
	if lit == z.LitNull {
		w.write(append(w.w.AvailableBuffer(), '0', '\n'))
		return
	}
	w.write(append(strconv.AppendInt(w.w.AvailableBuffer(), int64(lit.Dimacs()), 10), ' '))
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.w.Flush() }

func (w *Writer) write(b []byte) { _, _ = w.w.Write(b) } // bufio keeps the error for Flush.
