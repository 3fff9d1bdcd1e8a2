package report

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/output/figure"
)

// sweep shows the satisfiable share with its interval, and below it the effort, which peaks where the share falls.
func (f *graph) sweep(r *Result, distinct []Run, metricName string) {
	all := curvesOf(r)
	unit := all[0].effortUnit()
	effortOf, least := func(p point) measurements { return p.effort }, 1.0
	if unit == "" || slices.ContainsFunc(all, func(c curve) bool { return c.effortUnit() != unit }) {
		unit, effortOf, least = "time (s)", func(p point) measurements { return p.times }, shortest
	}
	if metricName != "" {
		m := metricOf(metricName, distinct)
		values := byPoint(r, m)
		if unit, effortOf, least = m.label(distinct), func(p point) measurements { return values[p.pointKey] }, 1; m.isTime() {
			least = shortest
		}
	}
	axis := "board size n"
	if all[0].Axis == "m" {
		axis = cmp.Or(map[string]string{
			"completion": "queens placed", "blocked": "squares blocked", "diagonals": "diagonals excluded",
		}[r.Settings.Sweep.Family], "givens") + " m"
	}
	top, bottom := f.panel("", "satisfiable share, 95% interval"), f.panel(axis, "median "+unit+", bar to 90%")
	f.caption = "The satisfiable share, and below it the effort to decide an instance."
	var halves []float64
	undecided := strip{title: "some instances have no answer"}
	for i, c := range all {
		var shares, medians plotter.XYs
		var unanswered []float64
		for _, p := range c.Points {
			low, high := p.interval()
			bar(top, c.x(p), low, high, styleOf(i))
			if finite(p.share()) {
				shares = append(shares, plotter.XY{X: c.x(p), Y: p.share()})
			}
			if p.Unknown > 0 {
				unanswered = append(unanswered, c.x(p))
			}
			median, upper := max(effortOf(p).quantile(0.5), least), max(effortOf(p).quantile(0.9), least)
			if finite(median) {
				medians = append(medians, plotter.XY{X: c.x(p), Y: median})
			}
			if finite(upper) { // Among the time-outs, it gets no bar.
				bar(bottom, c.x(p), median, upper, styleOf(i))
			}
		}
		name := c.Fixed
		if slices.ContainsFunc(all, func(other curve) bool { return other.Points[0].Strategy != c.Points[0].Strategy }) {
			name += ", " + string(c.Points[0].Strategy)
		}
		f.label(name, f.line(top, shares, styleOf(i))...)
		if unanswered != nil {
			undecided.lanes = append(undecided.lanes, lane{[]string{shortened(name)}, styleOf(i).mark.Color, unanswered})
		}
		f.line(bottom, medians, styleOf(i))
		if half, _, _ := c.half(); finite(half) {
			halves = append(halves, half)
		}
	}
	f.addStrip(top, undecided)
	level(top, 0.5)
	top.Y.Min, top.Y.Max = 0, 1
	figure.Logarithmic(&bottom.Y)
	for _, half := range halves {
		for _, p := range f.panels {
			segment(p, half, p.Y.Min, half, p.Y.Max, guide())
		}
		f.label("half are satisfiable", &plotter.Line{LineStyle: guide()})
	}
}

// byPoint returns a figure for each instance of each point. What the givens settle takes no effort.
func byPoint(r *Result, m metric) map[pointKey]measurements {
	values := map[pointKey]measurements{}
	for runs := range r.Runs.ByInstance() {
		for _, c := range groupBy(cell(runs), keyOf) {
			value := m.median(c)
			if byGivens(c[0]) {
				value = 0
			}
			if !math.IsNaN(value) {
				values[keyOf(c[0])] = append(values[keyOf(c[0])], value)
			}
		}
	}
	for _, s := range values {
		slices.Sort(s)
	}
	return values
}
