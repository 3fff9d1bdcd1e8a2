package strategy

import "github.com/nqueens/nqueens/board"

// A pick is a strategy, and the help that auto gives it to stay off cliffs. One that a user names gets none.
type pick struct {
	spec              Spec
	portfolio, screen *Portfolio
	looksAhead        bool
}

// auto picks from the problem's features.
func (q request) auto() pick {
	s := q.situation()
	favourite := s.favourite()
	k, p := pick{spec: favourite.spec()}, q.problem
	switch {
	case favourite.can.Has(SolvesCNF), favourite.can.Has(CountsWhole), q.division == inTasks:
	case !favourite.can.Has(Lists), favourite.can.Has(Refutes), favourite.can.Has(CountsTriples): // A formula or a theorem leaves no doubt.
	case p.Plain() && p.N <= largestOrdered:
	case q.options.Symmetry != board.Identity:
		k.screen = s.argumentIf(!p.Plain() && s.left > mostQuick)
	case s.listsInOrder():
		k.screen, k.looksAhead = s.argumentIf(s.mayStall()), true
	case !s.leavesDoubt():
		k.screen = s.argumentIf(s.mayStall())
	case q.goal == Count: // An engine that counts may be slow to see that there is nothing to count.
		k.screen = s.portfolio(Solve)
	default:
		k.portfolio = s.portfolio(Solve)
		k.spec = k.portfolio.Members[0].Spec
	}
	return k
}

// favourite returns the first row that suits the situation, and whose engine takes all of its demands.
func (s situation) favourite() row {
	for _, r := range rows() {
		takesEncoding := s.options.AtMostOne == nil || r.can.Has(SolvesCNF)
		if r.suits != nil && r.takes(s.problem.Rule) && takesEncoding && !s.mustFilter(r) && r.suits(s) {
			return r
		}
	}
	return rowOf(Gini) // It takes any demand.
}

func (s situation) argumentIf(wanted bool) *Portfolio {
	if !wanted {
		return nil
	}
	return s.portfolio(Argue)
}

// safeBet returns the strategy that can finish any answer.
func (k pick) safeBet() Spec {
	if k.portfolio == nil {
		return k.spec
	}
	return k.portfolio.safeBet()
}
