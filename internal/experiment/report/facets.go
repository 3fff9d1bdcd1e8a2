package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A trace is the cells of one strategy and task. Traces with one legend look the same in every panel.
type trace struct {
	cells []cell
	// solver and variant are the strategy, cut at its first colon.
	solver, variant string
	legend          string
	style           style
}

// A facet is the traces of one panel.
type facet struct {
	title  string
	traces []trace
}

func (f facet) goal() strategy.Goal { return f.traces[0].cells[0][0].Goal }

// facetsOf gives each task its own panels, since their costs do not compare.
func facetsOf(instances [][]cell) (facets []facet) {
	tasks := groupBy(slices.Concat(instances...), func(c cell) strategy.Goal { return c[0].Goal })
	for _, task := range tasks {
		var traces []trace
		for _, cells := range groupBy(task, func(c cell) strategy.Spec { return c[0].Strategy }) {
			spec := string(cells[0][0].Strategy)
			solver, variant, _ := strings.Cut(spec, ":")
			traces = append(traces, trace{cells: cells, solver: solver, variant: variant, legend: spec})
		}
		for _, f := range bySolver(traces) {
			if len(tasks) > 1 {
				f.title = strings.TrimPrefix(f.title+", task "+string(task[0][0].Goal), ", ")
			}
			facets = append(facets, f)
		}
	}
	return facets
}

// bySolver gives each solver a panel, if several were run in several ways.
func bySolver(traces []trace) (facets []facet) {
	others := facet{title: "others"}
	for _, group := range groupBy(traces, func(t trace) string { return t.solver }) {
		if len(group) > 1 {
			facets = append(facets, facet{title: group[0].solver, traces: group})
		} else {
			others.traces = append(others.traces, group...)
		}
	}
	if len(facets) < 2 {
		return []facet{{traces: traces}}
	}
	// An encoder is single without saying so, and then the word tells nothing apart.
	short := func(variant string) string { return strings.TrimSuffix(variant, ":single") }
	clash := slices.ContainsFunc(traces, func(t trace) bool {
		return slices.ContainsFunc(traces, func(u trace) bool { return t.variant != u.variant && short(t.variant) == short(u.variant) })
	})
	for _, f := range facets {
		for i, t := range f.traces {
			if !clash {
				t.variant = short(t.variant)
			}
			f.traces[i].legend = cmp.Or(t.variant, "default")
		}
	}
	if others.traces != nil {
		facets = append(facets, others)
	}
	return facets
}
