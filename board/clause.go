package board

import (
	"slices"

	"github.com/nqueens/nqueens/internal/text"
)

// A Clause demands a queen on one of the Queen squares, or none on one of the Empty ones.
type Clause struct{ Queen, Empty []Square }

// Holds reports whether b meets the demand, whose squares must be on that board.
func (c Clause) Holds(b Board) bool {
	return c.holdsIf(func(s Square) bool { return b[s.Row] == s.Col })
}

func (c Clause) holdsIf(hasQueen func(Square) bool) bool {
	return slices.ContainsFunc(c.Queen, hasQueen) || slices.ContainsFunc(c.Empty, func(s Square) bool { return !hasQueen(s) })
}

// Validate reports a square that is off a board of size n.
func (c Clause) Validate(n int) error {
	return Problem{N: n, Blocked: slices.Concat(c.Queen, c.Empty)}.Validate()
}

// wish says what the clause demands.
func (c Clause) wish() string {
	const mostShown = 8
	var ways []string
	for _, s := range c.Queen {
		ways = append(ways, "a queen on "+s.String())
	}
	for _, s := range c.Empty {
		ways = append(ways, "no queen on "+s.String())
	}
	switch {
	case len(ways) == 0:
		return "nothing that a board could give"
	case len(ways) > mostShown:
		ways = append(ways[:mostShown-1], "one of "+text.Plural(len(ways)-mostShown+1, "other"))
	}
	return text.Either(ways)
}
