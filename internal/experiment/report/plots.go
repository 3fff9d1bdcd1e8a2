package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
)

// The kinds of plot for a comparison.
const (
	growthPlot  = "growth"
	cactusPlot  = "cactus"
	scatterPlot = "scatter"
)

// PlotKinds returns the kinds that a View may have.
func PlotKinds() []string { return []string{growthPlot, cactusPlot, scatterPlot} }

// shortest stands in for a time too short to measure, which a log axis cannot show.
const shortest = 1e-6

// CheckPlot says if the kind of plot cannot suit an experiment, so that none is run in vain.
func (v View) CheckPlot(s experiment.Settings) error {
	if v.PlotKind == scatterPlot && len(s.Strategies) == 1 {
		return errors.New("a scatter plot needs two strategies or more; repeat -s")
	}
	return v.checkKind(s)
}

func (v View) checkKind(s experiment.Settings) error {
	switch {
	case v.PlotKind == "":
		return nil
	case s.Sweep != nil:
		return errors.New("--plot-kind is for comparisons; a sweep has a plot of its own")
	case v.Metric == overTime:
		return errors.New("--metric boards has a plot of its own; for --plot-kind, take --metric boards_found")
	}
	return nil
}

// Plot draws the kind of plot that was asked for, or else what suits the result: the satisfiable share
// over the effort for a sweep, the metric against n for a range of sizes, and a cactus plot for a set of instances.
func (v View) Plot(to io.Writer, format string, r *Result) error {
	f := newGraph(false)
	if err := v.draw(f, r); err != nil {
		return err
	}
	return f.write(to, format)
}

func (v View) draw(f *graph, r *Result) (err error) {
	if err := v.checkKind(r.Settings); err != nil {
		return err
	}
	if r.Settings.Rule != "" {
		f.legend.Add("Rule: " + table.Printable(r.Settings.Rule.String()))
	}
	distinct := r.Runs.Distinct()
	if r.Settings.Sweep != nil {
		f.sweep(r, distinct, v.Metric)
	} else {
		err = v.drawComparison(f, r, distinct)
	}
	if err == nil && f.marks == 0 {
		name := metricOf(v.Metric, distinct).Name
		return fmt.Errorf("there is nothing to plot: no run finished or timed out with a figure for %s", name)
	}
	return err
}

func (v View) drawComparison(f *graph, r *Result, distinct []Run) error {
	runs := fieldOf(cellsOf(r), r.Settings)
	if len(runs.instances) == 0 {
		return errors.New("there is nothing to plot: no strategy was run on any instance")
	}
	if v.Metric == overTime {
		return f.timelines(runs.instances)
	}
	c := chartOf(f, runs, distinct, metricOf(v.Metric, distinct))
	suits := growthPlot
	if slices.ContainsFunc(distinct, func(r Run) bool { return !r.Sized }) {
		suits = cactusPlot
	}
	switch cmp.Or(v.PlotKind, suits) {
	case growthPlot:
		c.growth()
	case cactusPlot:
		c.cactus()
	case scatterPlot:
		return c.scatter(baselineAmong(specsOf(distinct), v.Baseline))
	}
	return nil
}
