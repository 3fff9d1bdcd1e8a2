package strategy

import (
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// Traceable lists the strategies that tell their steps.
func Traceable() (names []string) {
	for _, r := range rows() {
		if r.can.Has(Traces) {
			names = append(names, r.name)
		}
	}
	return names
}

// ForTrace is like Choose, for a search that takes the problem whole on one thread, and tells its steps.
// The goal is Solve or List. Auto stands for the plainest strategy that takes the problem.
func ForTrace(p board.Problem, o Options, g Goal) (*Recipe, error) {
	if o.Strategy.IsAuto() {
		o.Strategy = tracedByDefault(p)
	}
	spec, err := o.Strategy.parse(o.Added)
	if err != nil {
		return nil, err
	}
	if !spec.can.Has(Traces) {
		return nil, unsupportedf("strategy %s does not tell its steps; trace follows %s", spec.name, text.Either(Traceable()))
	}
	r, err := request{problem: p, options: o, goal: g, division: whole}.choose()
	if err == nil && r.Selection.Filtered {
		return nil, unsupportedf("strategy %s knows nothing of clauses, so its steps would not show them", spec.name)
	}
	return r, err
}
