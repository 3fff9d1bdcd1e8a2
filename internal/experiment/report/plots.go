package report

import (
	"cmp"
	"fmt"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/figure"
)

// shortest stands in for a time too short to measure, which a log axis cannot show.
const shortest = 1e-6

// A chart is a panel of a comparison.
type chart struct {
	*graph
	plot   *gonum.Plot
	metric metric
	// limit is where time-outs are marked, or 0 if the metric is not the time that they limit.
	limit float64
	// Strategies often time out at one size, and their marks are then piled up.
	piles map[float64]int
}

func timedOut(c cell) bool {
	return slices.ContainsFunc(c, func(r Run) bool { return r.Status == experiment.Timeout })
}

func (f *graph) comparison(r *Result, distinct []Run, m metric) {
	instances := cellsOf(r)
	facets, axis, draw := facetsOf(instances), "board size n", chart.growth
	isSet := slices.ContainsFunc(distinct, func(r Run) bool { return !r.Sized })
	if isSet {
		axis, draw = fmt.Sprintf("instances answered, of %d", len(instances)), chart.cactus
	}
	limit := 0.0
	if timedOut(distinct) && (m.Name == "seconds" || m.Name == "solve_seconds") {
		limit = max(r.Settings.Timeout.Seconds(), shortest)
	}
	isBlank := func(t trace) bool {
		return !slices.ContainsFunc(t.cells, func(c cell) bool { return finite(m.over(c).median()) || limit > 0 && timedOut(c) })
	}
	var legends []string // all of them, so that a style does not depend on the metric
	for _, facet := range facets {
		for _, t := range facet.traces {
			if !slices.Contains(legends, t.legend) {
				legends = append(legends, t.legend)
			}
		}
		if facet.traces = slices.DeleteFunc(facet.traces, isBlank); len(facet.traces) == 0 {
			continue
		}
		c := chart{f, f.panel(axis, m.label(distinct)), m, limit, map[float64]int{}}
		c.plot.Title.Text = shortened(facet.title)
		for _, t := range facet.traces {
			f.label(t.legend, draw(c, t.cells, styleOf(slices.Index(legends, t.legend)))...)
		}
		if isSet {
			c.plot.X.Min, c.plot.X.Max = 0, float64(len(instances))
		}
	}
	f.shareAxes()
	for _, p := range f.panels {
		if limit > 0 {
			level(p, limit)
			f.label("time-out at "+r.Settings.Timeout.String(), &plotter.Scatter{GlyphStyle: cross()})
		}
		if p.Y.Min > 0 { // A count may be 0.
			figure.Logarithmic(&p.Y)
		}
	}
	f.labelRowsOnce()
}

func (c chart) at(x, y float64) plotter.XY {
	if c.metric.isTime() {
		y = max(y, shortest)
	}
	return plotter.XY{X: x, Y: y}
}

// growth shows the median against n, with a bar from the least run to the greatest.
func (c chart) growth(cells []cell, s style) []gonum.Thumbnailer {
	var medians, timeouts plotter.XYs
	height := 0
	slices.SortStableFunc(cells, func(a, b cell) int { return a[0].N - b[0].N })
	for _, runs := range cells {
		n, values := float64(runs[0].N), c.metric.over(runs)
		if timedOut(runs) && c.limit > 0 {
			timeouts, height = append(timeouts, c.at(n, c.limit)), max(height, c.piles[n])
		}
		if median := values.median(); finite(median) {
			medians = append(medians, c.at(n, median))
		}
		if greatest := values.quantile(1); len(values) > 1 && finite(greatest) {
			bar(c.plot, n, c.at(n, values[0]).Y, c.at(n, greatest).Y, s)
		}
	}
	defer c.flag(c.plot, timeouts, s, height)
	for _, at := range timeouts {
		c.piles[at.X] = height + 1
	}
	return c.line(c.plot, medians, s)
}

// cactus shows how many instances a strategy answers within a cost for each.
func (c chart) cactus(cells []cell, s style) []gonum.Thumbnailer {
	var points plotter.XYs
	for _, runs := range cells {
		if median := c.metric.over(runs).median(); finite(median) {
			points = append(points, c.at(0, median))
		}
	}
	slices.SortFunc(points, func(a, b plotter.XY) int { return cmp.Compare(a.Y, b.Y) })
	for j := range points {
		points[j].X = float64(j + 1)
	}
	if next := float64(len(points) + 1); len(points) < len(cells) && slices.ContainsFunc(cells, timedOut) && c.limit > 0 {
		defer c.flag(c.plot, plotter.XYs{c.at(next, c.limit)}, s, c.piles[next])
		c.piles[next]++
	}
	return c.line(c.plot, points, s)
}

func level(p *gonum.Plot, y float64) { segment(p, p.X.Min, y, p.X.Max, y, guide()) }
