package strategy

import (
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// A Portfolio is the one way to ask whether a problem has any board. Its members take
// turns by a clock of steps, so the answer is the same on any machine.
type Portfolio struct {
	// Goal is Solve, Decide or Argue.
	Goal Goal
	// Members are in the order of the rows: the favourite comes first.
	Members []Member
	Limit   portfolio.Steps
}

// A Member is a strategy of a Portfolio. A higher Handicap gives it less of the time.
type Member struct {
	Spec     Spec
	Handicap portfolio.Steps
}

// portfolio returns the rows that take part in a goal.
func (s situation) portfolio(g Goal) *Portfolio {
	s.goal = g
	all := &Portfolio{Goal: g, Limit: portfolio.Forever}
	for _, r := range rows() {
		if r.handicap != nil && r.takes(s.problem.Rule) && r.handicap(s) > absent {
			all.Members = append(all.Members, Member{r.spec(), r.handicap(s)})
		}
	}
	return all
}

// safeBet returns the last member that can find every board, and so prove that there is none.
func (p *Portfolio) safeBet() Spec {
	for _, member := range slices.Backward(p.Members) {
		if rowOf(member.Spec).can.Has(Lists) {
			return member.Spec
		}
	}
	return Gini
}

// LookAheadNodes is the fewest nodes of a part of a list for which a look costs next to nothing.
const LookAheadNodes = lookAheadNodes

// LookAhead returns the portfolio that may spare a list a part of so many nodes, in a small share of its time.
func LookAhead(p board.Problem, nodes float64) *Portfolio {
	look := situation{request: request{problem: p}}.portfolio(Decide)
	look.Limit = portfolio.Steps(min(nodes/lookAheadShare, float64(portfolio.Forever)))
	return look
}

// Refuting returns the portfolio that has a moment to prove that p has no solution, which no random method could.
// It is nil if there is no need, or no hope.
func Refuting(p board.Problem) *Portfolio {
	if p.Plain() || p.Left() > remainder.MaxExamined {
		return nil
	}
	refuting := request{problem: p}.situation().portfolio(Solve)
	refuting.Limit = refutingSteps
	return refuting
}

// Recipe returns that by which one member works on a problem, on one thread.
func (p *Portfolio) Recipe(m Member, problem board.Problem, o Options) (*Recipe, error) {
	if p.Goal != Solve { // It gives no board, so it is about them all.
		o = Options{Kernel: o.Kernel}
	}
	o.Jobs = 1
	return request{problem: problem, options: o, goal: p.Goal}.by(m.Spec)
}
