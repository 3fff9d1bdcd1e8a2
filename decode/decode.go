// Package decode turns a SAT solver's answer into checked boards: from a model
// in memory, or from what an outside solver printed.
package decode

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
)

// ErrWrongModel is wrapped by the error for a model that is not a solution.
var ErrWrongModel = errors.New("the model is not a solution")

// A Decoder reads the models of one formula. [New] makes one.
type Decoder struct {
	numbering *encode.Numbering
	checker   *board.Checker
	invalid   error
}

// New returns a Decoder for formulas with that numbering. If it is nil or off
// the board, as none from package encode is, the Decoder's methods say so.
func New(numbering *encode.Numbering) *Decoder {
	if err := validate(numbering); err != nil {
		return &Decoder{invalid: err}
	}
	return &Decoder{numbering: numbering, checker: board.NewChecker(numbering.Problem)}
}

func validate(n *encode.Numbering) error {
	switch {
	case n == nil:
		return errors.New("the numbering is nil")
	case n.Literals != nil:
		hasNull := func(lits []z.Lit) bool {
			return slices.ContainsFunc(lits, func(lit z.Lit) bool { return lit.Var() == 0 })
		}
		if len(n.Literals) != len(n.Squares) || slices.ContainsFunc(n.Literals, hasNull) {
			return errors.New("the numbering must have literals for each square, and none of variable 0")
		}
	case len(n.Squares) > 0 && (n.First == 0 || uint64(n.First)+uint64(len(n.Squares)) > math.MaxInt32):
		return fmt.Errorf("the squares' variables cannot start at %d", uint32(n.First))
	}
	return cmp.Or(n.Problem.Validate(), board.Problem{N: n.Problem.N, Blocked: n.Squares}.Validate())
}

func (d *Decoder) canRead(hasInput bool) error {
	switch {
	case d == nil || d.numbering == nil && d.invalid == nil:
		return errors.New("the decoder is not from decode.New")
	case !hasInput:
		return errors.New("an argument of the decoder is nil")
	}
	return d.invalid
}

// Board returns the board of a model, such as a gini solver that has just
// found one. It asks only about squares, and checks the board against the problem.
func (d *Decoder) Board(model inter.Model) (board.Board, error) {
	if err := d.canRead(model != nil); err != nil {
		return nil, err
	}
	p, last := d.numbering.Problem, z.Var(math.MaxInt32)
	if solver, ok := model.(inter.MaxVar); ok {
		last = solver.MaxVar() // gini panics if it is asked about more.
	}
	// A variable that the solver has not seen is false, so only positive literals are asked about.
	isTrue := func(v z.Var) bool { return v <= last && model.Value(v.Pos()) }
	fails := func(lit z.Lit) bool { return isTrue(lit.Var()) != lit.IsPos() }
	queens := make([]board.Square, 0, p.N)
	for i, square := range d.numbering.Squares {
		var hasQueen bool
		if d.numbering.Literals == nil {
			hasQueen = isTrue(d.numbering.First + z.Var(i))
		} else {
			hasQueen = !slices.ContainsFunc(d.numbering.Literals[i], fails)
		}
		if hasQueen {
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
		return nil, fmt.Errorf("%w: %w%s", ErrWrongModel, fault, shown(b, queens, onePerRow))
	}
	return nil, ErrWrongModel
}

// shown gives a wrong placement, if it fits in a message.
func shown(b board.Board, queens []board.Square, onePerRow bool) string {
	const most = 100
	switch {
	case len(queens) > most:
		return ""
	case onePerRow && !slices.Contains(b, -1):
		return fmt.Sprintf(", on the board [%v]", b)
	}
	return fmt.Sprintf(", with queens on %v", queens)
}
