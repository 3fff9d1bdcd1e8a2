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

// Output yields the distinct boards in what a SAT solver printed: the
// competition format and its variations, or a result file of MiniSat or Glucose,
// with one model or many. An error ends the sequence, and may follow boards.
func (d *Decoder) Output(r io.Reader) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		seen := map[string]bool{}
		var stopped bool
		first, count := d.numbering.First, len(d.numbering.Squares)
		err := dimacs.ReadOutput(r, first, count, func(model dimacs.Model) (bool, error) {
			b, err := d.Board(model)
			if key := b.String(); err == nil && !seen[key] {
				seen[key] = true
				stopped = !yield(b, nil)
			}
			return !stopped, err
		})
		if err != nil {
			yield(nil, err)
		}
	}
}
