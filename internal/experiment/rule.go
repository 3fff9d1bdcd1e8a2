package experiment

import (
	"cmp"

	"github.com/nqueens/nqueens/board"
)

// A Rule describes what all the instances of an experiment are solved under, as in "superqueen on a torus".
// Regions and clauses are only mentioned: like givens, they may differ among the instances. The classic rule is "".
type Rule string

func ruleOf(p board.Problem) Rule {
	switch {
	case p.Classic():
		return ""
	case len(p.Clauses) == 0:
		return Rule(p.Rule.String())
	case p.Rule.Regions != nil:
		return Rule(p.Rule.String() + " and clauses")
	}
	return Rule(p.Rule.String() + " with clauses")
}

// String names the classic rule too.
func (r Rule) String() string { return cmp.Or(string(r), board.Rule{}.String()) }
