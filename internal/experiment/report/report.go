// Package report shows the result of an experiment as tables with notes, or as a plot.
package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	gonum "gonum.org/v1/plot"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A Result is what is shown.
type Result = experiment.Result

// A Run is one of its runs.
type Run = experiment.Run

// A View is what to show of a result.
type View struct {
	Metric string // one of [Metrics], or "" for what suits the result
	Wide   bool
	// Baseline names the strategy that the others are measured against, or is "".
	Baseline string
}

// Write writes the result in a table format. As JSON it is whole, unless it is wide.
func (v View) Write(to io.Writer, f table.Format, r *Result) error {
	isSweep := r.Settings.Sweep != nil
	switch {
	case v.Wide:
	case f.Name == "json" && isSweep:
		var points bytes.Buffer
		_ = f.Write(&points, pointTable(r)) // Memory cannot fail.
		return r.WriteJSON(to, points.Bytes())
	case f.Name == "json":
		return r.WriteJSON(to, nil)
	case !f.ForPeople && isSweep:
		return f.Write(to, pointTable(r))
	case !f.ForPeople:
		return f.Write(to, tabulate(r.Runs.All(), runColumns()))
	}
	return f.Write(to, v.tables(r, f)...)
}

// tables returns the tables for people, each with its notes.
func (v View) tables(r *Result, f table.Format) (tables []table.Table) {
	distinct := r.Runs.Distinct()
	switch {
	case v.Wide:
		tables = append(tables, wideTable(cellsOf(r), distinct, metricOf(v.Metric, distinct), f.ForPeople))
		tables[0].Notes = append(tables[0].Notes, runNotes(r, distinct)...)
	case r.Settings.Sweep != nil:
		tables = append(tables, sweepTable(r, distinct))
	default:
		instances := cellsOf(r)
		tables = append(tables, comparisonTable(r, instances, distinct, f.Name == "latex"))
		if len(instances) > 1 && !slices.ContainsFunc(distinct, func(r Run) bool { return r.Goal == strategy.Encode }) {
			tables = append(tables, summaryTable(instances, r.Settings))
		}
	}
	tables[0].Notes = append(tables[0].Notes, warnings(r)...)
	return tables
}

// Plot draws what suits the result: the satisfiable share over the effort for
// a sweep, the metric against n for a range of sizes, and a cactus plot for a set of instances.
func (v View) Plot(to io.Writer, format string, r *Result) error {
	f, distinct := graph{legend: gonum.NewLegend(), columns: 1}, r.Runs.Distinct()
	switch {
	case r.Settings.Sweep != nil:
		f.sweep(r, distinct, v.Metric)
	case v.Metric == overTime:
		if err := f.timelines(cellsOf(r)); err != nil {
			return err
		}
	default:
		f.comparison(r, distinct, metricOf(v.Metric, distinct))
	}
	if f.marks == 0 {
		return fmt.Errorf("there is nothing to plot: no run finished or timed out with a figure for %s", metricOf(v.Metric, distinct).Name)
	}
	return f.write(to, format)
}

func oneGoal(runs []Run) bool {
	return !slices.ContainsFunc(runs, func(r Run) bool { return r.Goal != runs[0].Goal })
}
