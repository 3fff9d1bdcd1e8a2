package strategy

import (
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// MaxTraced is the largest board whose search is traced.
const MaxTraced = 1000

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
	q := request{problem: p, options: o, goal: g, division: whole}.withClausesAsOptions()
	if err := q.options.validateFor(q.problem, g); err != nil {
		return nil, err
	}
	switch {
	case p.N > MaxTraced:
		return nil, unsupportedf("n=%d is too large to trace; the limit is n=%d", p.N, MaxTraced)
	case g == List && !spec.can.Has(Lists):
		return nil, q.withTraceAdvice(unsupportedf("strategy %s only finds one board, so it cannot go on through all", spec.name))
	case g == List && spec.sat.lex:
		return nil, unsupportedf("with lex, the steps show only one board of each class; leave lex out to go on through all")
	case !spec.takes(p.Rule):
		return nil, q.withTraceAdvice(unsupportedf("strategy %s does not know the rule %v", spec.name, p.Rule))
	case q.mustFilter(spec.row):
		return nil, q.withTraceAdvice(unsupportedf("strategy %s knows nothing of clauses, so its steps would not show them", spec.name))
	}
	r, err := q.by(o.Strategy)
	if err != nil {
		return nil, q.withTraceAdvice(err)
	}
	return r, nil
}

// withTraceAdvice names the strategies that could be traced instead.
func (q request) withTraceAdvice(err error) error {
	var others []string
	for _, name := range Traceable() {
		if r, err := q.by(Spec(name)); err == nil && !r.Selection.Filtered {
			others = append(others, name)
		}
	}
	return advising(err, others)
}
