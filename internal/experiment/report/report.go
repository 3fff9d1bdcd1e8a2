// Package report shows the result of an experiment as tables with notes, or as a plot.
package report

import (
	"bytes"
	"io"
	"slices"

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
	// PlotKind is one of [PlotKinds], or "" for what suits the result.
	PlotKind string
}

// Write writes the result in a table format. As JSON it is whole, unless it is wide.
func (v View) Write(to io.Writer, f table.Format, r *Result) error {
	isSweep := r.Settings.Sweep != nil
	switch {
	case f.Name == table.HTML:
		return v.page(r, f).Write(to)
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

func oneGoal(runs []Run) bool {
	return !slices.ContainsFunc(runs, func(r Run) bool { return r.Goal != runs[0].Goal })
}
