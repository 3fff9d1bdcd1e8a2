package report

import (
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

// growth shows the median against n, with a bar from the least to the greatest.
func (c chart) growth() {
	f := c.graph
	f.caption = "Medians against the board size. A bar goes from the least to the greatest."
	shows := func(runs cell) bool {
		return finite(c.metric.median(runs)) || timedOut(runs) && !c.lacking[runs[0].Strategy]
	}
	for _, facet := range c.facets(shows) {
		p := f.panel("board size n", c.label)
		p.Title.Text = shortened(facet.title)
		timeouts := strip{title: "timed out"}
		for _, t := range facet.traces {
			if sizes := c.growthCurve(p, t); sizes != nil {
				timeouts.lanes = append(timeouts.lanes, lane{shortened(t.legend), t.style.mark.Color, sizes})
			}
		}
		f.addStrip(p, timeouts)
	}
	for _, p := range f.panels {
		p.Add(headroom(f.headroom))
	}
	c.finishAxes()
}

// growthCurve draws a strategy, and returns the sizes at which it timed out.
func (c chart) growthCurve(p *gonum.Plot, t trace) (timeouts []float64) {
	slices.SortStableFunc(t.cells, func(a, b cell) int { return a[0].N - b[0].N })
	var medians plotter.XYs
	for _, cells := range groupBy(t.cells, func(runs cell) int { return runs[0].N }) {
		n := float64(cells[0][0].N)
		median, values := c.ofOneSize(cells)
		if slices.ContainsFunc(cells, timedOut) {
			timeouts = append(timeouts, n)
		}
		if finite(median) {
			medians = append(medians, plotter.XY{X: n, Y: c.drawable(median)})
		}
		if len(values) > 1 && finite(values[len(values)-1]) {
			bar(p, n, c.drawable(values[0]), c.drawable(values[len(values)-1]), t.style)
		}
	}
	c.graph.label(t.legend, c.graph.line(p, medians, t.style)...)
	return timeouts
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
