// Package decode turns a SAT solver's answer into checked boards: from a model
// in memory, or from what an outside solver printed.
package decode

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
)

// ErrWrongModel is wrapped by the error for a model that is not a solution.
var ErrWrongModel = errors.New("the model is not a solution")

// A Decoder reads the models of one formula.
type Decoder struct {
	numbering *encode.Numbering
	checker   *board.Checker
}

// New returns a Decoder for formulas with that numbering, which must be
// whole and on the board, as those from package encode are.
func New(numbering *encode.Numbering) *Decoder {
	return &Decoder{numbering, board.NewChecker(numbering.Problem)}
}

// Board returns the board of a model, such as a gini solver that has just
// found one. It asks only about squares, and checks the board against the problem.
func (d *Decoder) Board(model inter.Model) (board.Board, error) {
	p := d.numbering.Problem
	queens := make([]board.Square, 0, p.N)
	for i, square := range d.numbering.Squares {
		if model.Value((d.numbering.First + z.Var(i)).Pos()) {
			queens = append(queens, square)
		}
	}
	queens = append(queens, p.Queens...)

	b, onePerRow := slices.Repeat(board.Board{-1}, p.N), true
	for _, q := range queens {
		onePerRow = onePerRow && (b[q.Row] < 0 || b[q.Row] == q.Col)
		b[q.Row] = q.Col
	}
	if onePerRow && d.checker.Check(b) == nil {
		return b, nil
	}
	for fault := range p.Faults(queens) {
		return nil, fmt.Errorf("%w: %w", ErrWrongModel, fault)
	}
	return nil, ErrWrongModel
}
