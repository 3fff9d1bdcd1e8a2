package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// A chart is the graph of a comparison, of any kind.
type chart struct {
	graph     *graph
	instances [][]cell
	metric    metric
	label     string // of the metric
	timeout   time.Duration
	// lacking has the strategies that the metric does not apply to. Their time-outs say nothing about it.
	lacking map[strategy.Spec]bool
}

func lacking(instances [][]cell, m metric) map[strategy.Spec]bool {
	lacks := map[strategy.Spec]bool{}
	for _, cells := range groupBy(slices.Concat(instances...), func(c cell) strategy.Spec { return c[0].Strategy }) {
		values := text.Map(slices.Concat(cells...), m.of)
		lacks[cells[0][0].Strategy] = slices.ContainsFunc(values, math.IsNaN) && !slices.ContainsFunc(values, finite)
	}
	return lacks
}

// attempts returns, for each problem and task, the cells of the strategies that were really run on it.
func attempts(r *Result) (instances [][]cell) {
	for _, runs := range groupBy(cell(slices.Collect(r.Runs.All())).made(), problemOf) {
		instances = append(instances, groupBy(runs, func(r Run) strategy.Spec { return r.Strategy }))
	}
	return instances
}

func timedOut(c cell) bool {
	return slices.ContainsFunc(c, func(r Run) bool { return r.Status == experiment.Timeout })
}

// drawable keeps a time above 0.
func (c chart) drawable(value float64) float64 {
	if c.metric.isTime() {
		return max(value, shortest)
	}
	return value
}

// cost returns a cell's median: +Inf if that is a run with no answer, and NaN if the metric does not apply.
func (c chart) cost(runs cell) float64 {
	if c.lacking[runs[0].Strategy] {
		return math.NaN()
	}
	return c.drawable(c.metric.median(runs))
}

// facets returns the panels and traces in which some cell has something to show.
// Styles are dealt to all, so that they do not depend on the metric.
func (c chart) facets(shows func(cell) bool) (facets []facet) {
	var legends []string
	for _, f := range facetsOf(c.instances) {
		for i, t := range f.traces {
			if !slices.Contains(legends, t.legend) {
				legends = append(legends, t.legend)
			}
			f.traces[i].style = styleOf(slices.Index(legends, t.legend))
		}
		f.traces = slices.DeleteFunc(f.traces, func(t trace) bool { return !slices.ContainsFunc(t.cells, shows) })
		if len(f.traces) > 0 {
			facets = append(facets, f)
		}
	}
	return facets
}

// limitsReached returns the time limits at which runs were stopped, if the metric is what they limit.
func (c chart) limitsReached() (limits []time.Duration) {
	if c.metric.Name != "seconds" && c.metric.Name != "solve_seconds" {
		return nil
	}
	for _, r := range slices.Concat(slices.Concat(c.instances...)...) {
		limit := cmp.Or(r.Timeout, c.timeout)
		if r.Status == experiment.Timeout && !slices.Contains(limits, limit) {
			limits = append(limits, limit)
		}
	}
	return limits
}

// finishAxes gives the panels one scale for the metric, with a line at each time limit.
func (c chart) finishAxes() {
	limits := c.limitsReached()
	c.graph.shareAxes()
	for _, p := range c.graph.panels {
		for _, limit := range limits {
			level(p, c.drawable(limit.Seconds()))
			c.graph.label("time limit, "+limit.String(), &plotter.Line{LineStyle: guide()})
		}
		if p.Y.Min > 0 { // A count may be 0.
			figure.Logarithmic(&p.Y)
		}
	}
	c.graph.labelRowsOnce()
}

func level(p *gonum.Plot, y float64) { segment(p, p.X.Min, y, p.X.Max, y, guide()) }
