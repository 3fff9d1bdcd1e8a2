package board

import (
	"fmt"
	"slices"
	"strings"
)

// A Rule says which two squares may not both have a queen. Under every rule, each row and each column
// has exactly one. The zero value is the classic rule: queens of chess on a flat board.
type Rule struct {
	Piece Piece
	// Torus makes every move wrap around both edges.
	Torus bool
	// Regions, if set, each have exactly one queen. For a puzzle in which queens only may not touch, see [PuzzleRule].
	Regions *Regions
}

// PuzzleRule returns the rule of a region puzzle, whose piece is rook+king.
func PuzzleRule(regions *Regions) Rule {
	return Rule{Piece: newPiece("rook", []gait{{1, 1, false}}), Regions: regions}
}

// Classic reports whether r is the zero value.
func (r Rule) Classic() bool { return r.Piece.name == "" && !r.Torus && r.Regions == nil }

// String describes the rule, as in "superqueen on a torus".
func (r Rule) String() string {
	words := []string{r.Piece.String()}
	if r.Torus {
		words = append(words, "on a torus")
	}
	if r.Regions != nil {
		words = append(words, "with regions")
	}
	return strings.Join(words, " ")
}

// Attacks reports whether two squares of a board of size n may not both have a queen: a move leads from one to the
// other, or they share a region. This is the plain definition. The engines go by [Rule.Lines] and [Rule.Leaps] instead.
func (r Rule) Attacks(s, t Square, n int) bool {
	switch {
	case r.Classic(), s == t:
		return s.Attacks(t)
	case s.Row == t.Row, s.Col == t.Col:
		return true
	case r.Regions != nil && r.Regions.Of(s) == r.Regions.Of(t):
		return true
	}
	return slices.ContainsFunc(r.Piece.Moves(), func(m Move) bool { return r.reaches(m, s, t, n) || r.reaches(m, t, s, n) })
}

// reaches takes the move's steps one by one.
func (r Rule) reaches(m Move, from, to Square, n int) bool {
	for range n {
		next, isOn := r.Step(from, m, n)
		if isOn && next == to {
			return true
		}
		if !isOn || !m.Rides {
			return false
		}
		from = next
	}
	return false
}

// Step returns the square that one step of a move leads to, and whether that is on a board of size n.
// The step may be one that goes up, such as [Move.Back].
func (r Rule) Step(from Square, m Move, n int) (to Square, isOn bool) {
	to = Square{from.Row + m.Down, from.Col + m.Across}
	if r.Torus {
		return Square{wrap(to.Row, n), wrap(to.Col, n)}, true
	}
	return to, to.On(n)
}

// Back returns the opposite step, which goes up.
func (m Move) Back() Move { return Move{-m.Down, -m.Across, m.Rides} }

func wrap(index, n int) int { return (index%n + n) % n }

// isKeptBy reports whether a symmetry maps the moves and the regions onto themselves.
func (r Rule) isKeptBy(y Symmetry) bool {
	moves := r.Piece.Moves()
	for _, m := range moves {
		if !slices.Contains(moves, m.image(y)) {
			return false
		}
	}
	return r.Regions == nil || r.Regions.areKeptBy(y)
}

func (r Rule) validate(n int) error {
	if r.Regions != nil && r.Regions.Size() != n {
		return fmt.Errorf("the regions are those of a board of size %d, not %d", r.Regions.Size(), n)
	}
	return nil
}
