package proof

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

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
	hasPiece := false
	err = f.object(fields{
		"n":      func() error { return f.int(&p.N) },
		"init":   func() error { return squares(&p.Queens) },
		"blocks": func() error { return squares(&p.Blocked) },
		"diags":  func() error { return f.pairs(diagonal) },
		"piece": func() error {
			hasPiece = true
			return f.piece(&p.Rule.Piece)
		},
		"torus":   func() error { return f.bool(&p.Rule.Torus) },
		"regions": func() error { return f.regions(&p.Rule.Regions) },
	})
	if err != nil {
		return board.Problem{}, err
	}
	if p.Rule.Regions != nil && !hasPiece {
		p.Rule.Piece = board.PuzzleRule(p.Rule.Regions).Piece
	}
	if err := validate(p); err != nil {
		return board.Problem{}, err
	}
	return p, nil
}

func (f *jsonFile) piece(into *board.Piece) error {
	var name string
	err := f.string(&name)
	if err != nil {
		return err
	}
	if *into, err = board.ParsePiece(name); err != nil {
		return f.errorf("%w", err)
	}
	return nil
}

func (f *jsonFile) regions(into **board.Regions) error {
	var rows [][]string
	err := f.list(func() error {
		row, err := f.names()
		if err == nil && len(rows) == board.MaxRegions {
			return f.errorf("regions stop at n=%d", board.MaxRegions)
		}
		rows = append(rows, row)
		return err
	})
	if err != nil {
		return err
	}
	if *into, err = board.NewRegions(rows); err != nil {
		return f.errorf("%w", err)
	}
	return nil
}

// names reads a row of regions: a list of strings, or a string with a character for each square.
func (f *jsonFile) names() (names []string, _ error) {
	token, err := f.tokens.Token()
	if row, isString := token.(string); isString {
		if strings.ContainsFunc(row, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
			return nil, f.errorf("a row of regions that is one string has only letters and digits")
		}
		return strings.SplitN(row, "", board.MaxRegions+1), nil
	}
	if token != json.Delim('[') {
		return nil, f.unexpected("a row of regions", token, err)
	}
	err = f.items(func() error {
		if len(names) == board.MaxRegions {
			return f.errorf("regions stop at n=%d", board.MaxRegions)
		}
		names = append(names, "")
		return f.string(&names[len(names)-1])
	})
	return names, err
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
	if regions := p.Rule.Regions; regions != nil && regions.Size() != p.N {
		return fmt.Errorf("the regions are those of a board of size %d, not %d", regions.Size(), p.N)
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
