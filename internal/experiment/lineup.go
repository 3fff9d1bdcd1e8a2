package experiment

import (
	"slices"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Lineup returns the strategies that the experiment will run, each once.
func (e *Experiment) Lineup() (specs []strategy.Spec) {
	if len(e.Strategies) > 0 {
		return e.Strategies
	}
	planned := *e
	planned.rivals = strategy.Rivals
	for i := range e.instances.count {
		_, some := planned.workOn(i)
		specs = union(specs, some)
	}
	return specs
}

// Lineup returns the strategies that have runs, each once.
func (r *Result) Lineup() (specs []strategy.Spec) {
	for _, run := range r.Runs.Distinct() {
		if !slices.Contains(specs, run.Strategy) {
			specs = append(specs, run.Strategy)
		}
	}
	return specs
}
