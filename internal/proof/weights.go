package proof

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Weights are a counting argument. A solution uses every row and column and no diagonal twice. So if row + column ≤
// rising + falling on every open square, its rows and columns cannot outweigh all the diagonals.
type Weights struct {
	Rows    []int64 `json:"rows"`
	Columns []int64 `json:"columns"`
	Rising  []int64 `json:"rising"`
	Falling []int64 `json:"falling"`
}

func readWeights(r io.Reader) (Weights, error) {
	f, err := newJSONFile(r)
	if err != nil {
		return Weights{}, err
	}
	list := func(into *[]int64) error {
		return f.list(func() error {
			if len(*into) == 2*MaxSize {
				return f.errorf("the list is longer than any problem needs")
			}
			weight, err := f.integer(64)
			*into = append(*into, weight)
			return err
		})
	}
	var w Weights
	err = f.object(fields{
		"rows":    func() error { return list(&w.Rows) },
		"columns": func() error { return list(&w.Columns) },
		"rising":  func() error { return list(&w.Rising) },
		"falling": func() error { return list(&w.Falling) },
	})
	return w, err
}

// CheckWeights returns nil if they show that a valid problem has no solution.
func CheckWeights(p board.Problem, w Weights) error {
	const largest = 1 << 40 // No sum of 6·MaxSize of these overflows.
	n := p.N
	if len(w.Rows) != n || len(w.Columns) != n || len(w.Rising) != 2*n-1 || len(w.Falling) != 2*n-1 {
		return fmt.Errorf("n=%d takes %d weights each for the rows and columns, and %d each for the diagonals", n, n, 2*n-1)
	}
	var needed, available int64
	for i, weight := range slices.Concat(w.Rows, w.Columns, w.Rising, w.Falling) {
		switch {
		case weight > largest || weight < -largest:
			return fmt.Errorf("the weight %d is past the limit of 2^40", weight)
		case i < 2*n:
			needed += weight
		case weight < 0:
			return errors.New("a diagonal has a negative weight")
		default:
			available += weight
		}
	}
	for _, s := range OpenSquares(p) {
		if w.Rows[s.Row]+w.Columns[s.Col] > w.Rising[s.Row+s.Col]+w.Falling[s.Row-s.Col+n-1] {
			return fmt.Errorf("on the open square %v, the row and column outweigh the diagonals", s)
		}
	}
	if needed <= available {
		return fmt.Errorf("the rows and columns weigh %d, which is no more than the diagonals' %d", needed, available)
	}
	return nil
}
