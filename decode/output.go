package decode

import (
	"io"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text/dimacs"
)

// What a solver's output can say in place of a board.
var (
	ErrUnsatisfiable = dimacs.ErrUnsatisfiable // there is no solution
	ErrUnknown       = dimacs.ErrUnknown       // the solver stopped without an answer
	ErrNoModel       = dimacs.ErrNoModel       // it says satisfiable, but printed no model
	ErrCutOff        = dimacs.ErrCutOff        // the output ends too soon
)

// Output yields the distinct boards in what a SAT solver printed: the competition format
// and its variations, a result file of MiniSat or Glucose, or Python's lists, with one model or many.
// If the formula has lex-leader clauses, a listing also yields the images that they left out.
// An error ends the sequence, and may follow boards. That of a listing that was stopped or cut off wraps [ErrUnknown].
func (d *Decoder) Output(r io.Reader) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		if _, err := d.Each(r, func(b board.Board) bool { return yield(b, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

// Each passes the boards of [Decoder.Output] to yield until it returns false, and reports whether
// the solver says that they are all. One that was asked for only so many models does not.
func (d *Decoder) Each(r io.Reader, yield func(board.Board) bool) (all bool, err error) {
	if err := d.canRead(r != nil && yield != nil); err != nil {
		return false, err
	}
	l := listing{Decoder: d, yield: yield, seen: map[string]bool{}}
	first, count := d.numbering.Span()
	all, err = dimacs.ReadOutput(r, first, count, l.take)
	// A lone model is the answer to a search for one board, unless the solver says that there is no other.
	if all || l.models > 1 {
		l.passImages()
	}
	return all && !l.ended, err
}

// A listing passes on each board once. The images of a board wait until it is known to be a part of a list.
type listing struct {
	*Decoder
	yield  func(board.Board) bool
	seen   map[string]bool
	models int
	last   board.Board
	ended  bool
}

func (l *listing) take(model dimacs.Model) (more bool, err error) {
	b, err := l.Board(model)
	if err != nil {
		return false, err
	}
	l.passImages()
	l.models++
	l.last = slices.Clone(b)
	l.pass(b)
	return !l.ended, nil
}

func (l *listing) passImages() {
	if l.last == nil {
		return
	}
	for _, y := range l.numbering.Lex {
		// A symmetry that does not keep the givens has images that are no solutions.
		if image := y.Board(l.last); l.checker.Check(image) == nil {
			l.pass(image)
		}
	}
}

func (l *listing) pass(b board.Board) {
	key := b.String()
	if l.ended || l.seen[key] {
		return
	}
	l.seen[key] = true
	l.ended = !l.yield(b)
}
