package report

import (
	"math"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/text"
)

// growth shows the median against n, with a bar from the least to the greatest.
func (c chart) growth() {
	f := c.graph
	f.caption = "Medians against the board size. A bar goes from the least to the greatest."
	shows := func(runs cell) bool {
		return finite(c.metric.median(runs)) || len(failuresOf(runs)) > 0 && !c.lacking[runs[0].Strategy]
	}
	for _, facet := range c.facets(shows) {
		p := f.panel("board size n", c.label)
		p.Title.Text = shortened(facet.title)
		for _, t := range facet.traces {
			c.growthCurve(p, t)
		}
		f.addStrip(p, failureStrip(facet.traces))
	}
	for _, p := range f.panels {
		p.Add(headroom(f.headroom))
	}
	c.finishAxes()
}

// failureStrip has a lane for each strategy and way to fail, with the sizes at which some run failed so.
func failureStrip(traces []trace) strip {
	var all []cell
	for _, t := range traces {
		all = append(all, t.cells...)
	}
	failures := failuresOf(all...)
	s := strip{title: strings.Join(failures, " or ")}
	for _, t := range traces {
		for _, failure := range failuresOf(t.cells...) {
			failed := where(slices.Concat(t.cells...), func(r Run) bool { return failureOf(r) == failure })
			sizes := text.Map(failed, func(r Run) float64 { return float64(r.N) })
			slices.Sort(sizes)
			names := []string{shortened(t.legend)}
			if len(failures) > 1 {
				names = []string{shortened(t.legend) + " " + failure, failure}
			}
			s.lanes = append(s.lanes, lane{names, t.style.mark.Color, slices.Compact(sizes)})
		}
	}
	return s
}

// growthCurve draws a strategy, with a gap at each size where its median is no answer.
func (c chart) growthCurve(p *gonum.Plot, t trace) {
	slices.SortStableFunc(t.cells, func(a, b cell) int { return a[0].N - b[0].N })
	var medians plotter.XYs
	for _, cells := range groupBy(t.cells, func(runs cell) int { return runs[0].N }) {
		n := float64(cells[0][0].N)
		median, values := c.ofOneSize(cells)
		if finite(median) {
			medians = append(medians, plotter.XY{X: n, Y: c.drawable(median)})
		} else if math.IsInf(median, 1) {
			c.graph.line(p, medians, t.style)
			medians = nil
		}
		if len(values) > 1 && finite(values[len(values)-1]) {
			bar(p, n, c.drawable(values[0]), c.drawable(values[len(values)-1]), t.style)
		}
	}
	c.graph.label(t.legend, c.graph.line(p, medians, t.style)...)
}

// ofOneSize returns a median and what it is of: the runs of a single instance, or the medians of several.
func (c chart) ofOneSize(cells []cell) (median float64, values measurements) {
	if len(cells) == 1 {
		return c.metric.median(cells[0]), c.metric.over(cells[0])
	}
	for _, runs := range cells {
		if cost := c.metric.median(runs); !math.IsNaN(cost) {
			values = append(values, cost)
		}
	}
	slices.Sort(values)
	return values.median(), values
}
