package proof

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Weights are a counting argument. A solution uses every row and column and no diagonal twice. So if row + column ≤
// rising + falling on every open square, its rows and columns cannot outweigh all the diagonals.
type Weights struct {
	Rows    []int64 `json:"rows"`
	Columns []int64 `json:"columns"`
	Rising  []int64 `json:"rising,omitempty"`
	Falling []int64 `json:"falling,omitempty"`
	// Under another rule, the lines of each of its [Families] take the place of the diagonals.
	Lines [][]int64 `json:"lines,omitempty"`
}

func readWeights(r io.Reader) (Weights, error) {
	f, err := newJSONFile(r)
	if err != nil {
		return Weights{}, err
	}
	list := func(into *[]int64) error {
		return f.list(func() error {
			if len(*into) == max(2*MaxSize, maxRuledSize*maxRuledSize) {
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
		"lines": func() error {
			return f.list(func() error {
				w.Lines = append(w.Lines, nil)
				return list(&w.Lines[len(w.Lines)-1])
			})
		},
	})
	return w, err
}

// CheckWeights returns nil if they show that a valid problem has no solution.
func CheckWeights(p board.Problem, w Weights) error {
	if !p.Rule.Classic() {
		return checkUnderRule(p, w)
	}
	n := p.N
	if len(w.Rows) != n || len(w.Columns) != n || len(w.Rising) != 2*n-1 || len(w.Falling) != 2*n-1 || w.Lines != nil {
		return fmt.Errorf("n=%d takes %d weights each for the rows and columns, and %d each for the diagonals", n, n, 2*n-1)
	}
	on := func(s board.Square) int64 { return w.Rising[s.Row+s.Col] + w.Falling[s.Row-s.Col+n-1] }
	return w.outweigh(otherLines{name: "diagonal", atMostOne: slices.Concat(w.Rising, w.Falling), on: on}, OpenSquares(p))
}

func checkUnderRule(p board.Problem, w Weights) error {
	r := newRuling(p)
	fits := slices.EqualFunc(w.Lines, r.families, func(weights []int64, family Family) bool { return len(weights) == family.Count })
	if len(w.Rows) != p.N || len(w.Columns) != p.N || !fits || w.Rising != nil || w.Falling != nil {
		return fmt.Errorf("the weights are not one for each line of n=%d under the rule %v", p.N, p.Rule)
	}
	others := otherLines{name: "further line", on: func(s board.Square) (sum int64) {
		for i, family := range r.families {
			sum += w.Lines[i][family.Of[s.Row*p.N+s.Col]]
		}
		return sum
	}}
	for i, family := range r.families {
		if family.Exact {
			others.exact = append(others.exact, w.Lines[i]...)
		} else {
			others.atMostOne = append(others.atMostOne, w.Lines[i]...)
		}
	}
	return w.outweigh(others, r.openSquares(newGivens(p)))
}

// otherLines has the weights beside those of the rows and columns. A line that may stay empty must not weigh less than nothing.
type otherLines struct {
	name             string
	exact, atMostOne []int64
	on               func(board.Square) int64 // the sum over a square's lines
}

func (w Weights) outweigh(others otherLines, open []board.Square) error {
	const largest = 1 << 40
	var needed, available, magnitude int64
	for i, weight := range slices.Concat(w.Rows, w.Columns, others.exact, others.atMostOne) {
		magnitude += max(weight, -weight)
		switch {
		case weight > largest || weight < -largest:
			return fmt.Errorf("the weight %d is past the limit of 2^40", weight)
		case magnitude > math.MaxInt64-2*largest:
			return errors.New("the weights add up to more than 64 bits hold")
		case i < 2*len(w.Rows):
			needed += weight
		case weight < 0 && i >= 2*len(w.Rows)+len(others.exact):
			return fmt.Errorf("a %s has a negative weight", others.name)
		default:
			available += weight
		}
	}
	for _, s := range open {
		if w.Rows[s.Row]+w.Columns[s.Col] > others.on(s) {
			return fmt.Errorf("on the open square %v, the row and column outweigh the %ss", s, others.name)
		}
	}
	if needed <= available {
		return fmt.Errorf("the rows and columns weigh %d, which is no more than the %ss' %d", needed, others.name, available)
	}
	return nil
}
