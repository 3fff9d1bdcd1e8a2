package report

import (
	"cmp"
	"slices"
	"strings"
)

// A trace is the cells of one strategy and task, since the costs of several tasks do not compare.
type trace struct {
	cells []cell
	// solver and variant are the strategy, cut at its first colon.
	solver, variant string
	legend          string
}

// A facet is the traces of one panel.
type facet struct {
	title  string
	traces []trace
}

// facetsOf gives each solver a panel, if several were run in several ways. A way then has one legend in them all.
func facetsOf(instances [][]cell, distinct []Run) []facet {
	task := func(r Run) string { return only(!oneGoal(distinct), ", "+string(r.Goal)) }
	var traces []trace
	for _, cells := range groupBy(slices.Concat(instances...), func(c cell) string { return string(c[0].Strategy) + " " + string(c[0].Goal) }) {
		r := cells[0][0]
		solver, variant, _ := strings.Cut(string(r.Strategy), ":")
		traces = append(traces, trace{cells, solver, variant, string(r.Strategy) + task(r)})
	}
	var facets []facet
	others := facet{title: "others"}
	for _, group := range groupBy(traces, func(t trace) string { return t.solver }) {
		if slices.ContainsFunc(group, func(t trace) bool { return t.variant != group[0].variant }) {
			facets = append(facets, facet{group[0].solver, group})
		} else {
			others.traces = append(others.traces, group...)
		}
	}
	if len(facets) < 2 {
		return []facet{{"", traces}}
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
			f.traces[i].legend = cmp.Or(t.variant, "default") + task(t.cells[0][0])
		}
	}
	if others.traces != nil {
		facets = append(facets, others)
	}
	return facets
}
