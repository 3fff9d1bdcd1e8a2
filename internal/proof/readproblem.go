package proof

import (
	"fmt"
	"io"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// readProblem reads problem.json in the one form that a proof has, and returns a valid problem within the limits.
func readProblem(r io.Reader) (board.Problem, error) {
	f, err := newJSONFile(r)
	if err != nil {
		return board.Problem{}, err
	}
	var p board.Problem
	squares := func(into *[]board.Square) error {
		return f.pairs(func(row, col int) error {
			*into = append(*into, board.Square{Row: row, Col: col})
			return nil
		})
	}
	diagonal := func(index, direction int) error {
		if direction != 0 && direction != 1 {
			return f.errorf("a diagonal's direction is 0 for falling or 1 for rising, not %d", direction)
		}
		p.Diagonals = append(p.Diagonals, board.Diagonal{Index: index, Rising: direction == 1})
		return nil
	}
	err = f.object(fields{
		"n":      func() error { return f.int(&p.N) },
		"init":   func() error { return squares(&p.Queens) },
		"blocks": func() error { return squares(&p.Blocked) },
		"diags":  func() error { return f.pairs(diagonal) },
	})
	if err != nil {
		return board.Problem{}, err
	}
	if err := validate(p); err != nil {
		return board.Problem{}, err
	}
	return p, nil
}

func validate(p board.Problem) error {
	if p.N < 1 {
		return fmt.Errorf("the size %q must be there, and at least 1", "n")
	}
	for _, s := range slices.Concat(p.Queens, p.Blocked) {
		if min(s.Row, s.Col) < 0 || max(s.Row, s.Col) >= p.N {
			return fmt.Errorf("the square %v is off the board: rows and columns run from 0 to %d", s, p.N-1)
		}
	}
	if err := Takes(p); err != nil {
		return err
	}
	for _, d := range p.Diagonals {
		if last := 2*p.N - 2; d.Index < 0 || d.Index > last {
			return fmt.Errorf("the %v is off the board: diagonals run from 0 to %d", d, last)
		}
	}
	return nil
}
