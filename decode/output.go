package decode

import (
	"io"
	"iter"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dimacs"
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
	seen := map[string]bool{}
	return dimacs.ReadOutput(r, d.numbering.First, len(d.numbering.Squares), func(model dimacs.Model) (bool, error) {
		b, err := d.Board(model)
		key := b.String()
		if err != nil || seen[key] {
			return true, err
		}
		seen[key] = true
		return yield(b), nil
	})
}
