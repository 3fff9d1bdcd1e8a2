package report

import (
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
	limit     time.Duration
	// lacking has the strategies that answered without the figure, whose curves would seem to have failed there.
	lacking map[strategy.Spec]bool
}

// chartOf shows the runs that a ranking goes by, so that the two agree.
func chartOf(f *graph, runs field, distinct []Run, m metric) chart {
	c := chart{graph: f, instances: runs.instances, metric: m, label: m.label(distinct), limit: runs.limit}
	c.lacking = map[strategy.Spec]bool{}
	for _, spec := range specsOf(distinct) {
		c.lacking[spec] = runs.lacks(spec, m)
	}
	return c
}

func timedOut(c cell) bool {
	return slices.ContainsFunc(c, func(r Run) bool { return r.Status == experiment.Timeout })
}

// failureOf says why a run that was made has no sound answer, or is "" if it has one.
func failureOf(r Run) string {
	switch {
	case !wasMade(r) || finite(ifFinished(r, 0)):
		return ""
	case r.Status == experiment.Timeout:
		return "timed out"
	case r.Status == experiment.Unknown:
		return "gave up"
	case r.Status == experiment.Memout:
		return "out of memory"
	case r.Finished():
		return "disputed"
	}
	return "failed"
}

// failuresOf returns the ways in which some runs failed, each once.
func failuresOf(cells ...cell) []string {
	failures := text.Map(slices.Concat(cells...), failureOf)
	slices.Sort(failures)
	return where(slices.Compact(failures), func(failure string) bool { return failure != "" })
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

// finishAxes gives the panels one scale for the metric, with a line at the time limit if a run reached that.
func (c chart) finishAxes() {
	isLimited := c.limit > 0 && (c.metric.Name == "seconds" || c.metric.Name == "solve_seconds")
	isReached := slices.ContainsFunc(slices.Concat(c.instances...), timedOut)
	c.graph.shareAxes()
	for _, p := range c.graph.panels {
		if isLimited && isReached {
			level(p, c.drawable(c.limit.Seconds()))
			c.graph.label("time limit, "+c.limit.String(), &plotter.Line{LineStyle: guide()})
		}
		if p.Y.Min > 0 { // A count may be 0.
			figure.Logarithmic(&p.Y)
		}
	}
	c.graph.labelRowsOnce()
}

func level(p *gonum.Plot, y float64) { segment(p, p.X.Min, y, p.X.Max, y, guide()) }
