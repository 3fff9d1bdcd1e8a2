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
	// Columns names the only ones to show, or is nil.
	Columns []string
}

// Write writes the result in a table format. As JSON it is whole, unless the view reshapes it.
func (v View) Write(to io.Writer, f table.Format, r *Result) error {
	isSweep, isWhole := r.Settings.Sweep != nil, f.Name == "json" && v.Columns == nil
	switch {
	case f.Name == table.HTML:
		return v.page(r, f).Write(to)
	case f.ForPeople:
		return f.Write(to, v.tables(r, f)...)
	case v.Baseline != "":
		return f.Write(to, v.withRule(r, v.baselineTable(fieldOf(cellsOf(r), r.Settings), r.Runs.Distinct(), f)))
	case v.Wide:
		return f.Write(to, v.withRule(r, v.wideTable(cellsOf(r), r.Runs.Distinct(), false)))
	case isWhole && isSweep:
		var points bytes.Buffer
		_ = f.Write(&points, v.pointTable(r)) // Memory cannot fail.
		return r.WriteJSON(to, points.Bytes())
	case isWhole:
		return r.WriteJSON(to, nil)
	case isSweep:
		return f.Write(to, v.pointTable(r))
	}
	return f.Write(to, tabulate(r.Runs.All(), chosen(v, runColumns(), nil)))
}

// withRule adds a last column for a rule that is not the classic one, unless the columns were named.
func (v View) withRule(r *Result, t table.Table) table.Table {
	if r.Settings.Rule == "" || v.Columns != nil {
		return t
	}
	rows := t.Rows
	t.Columns = append(slices.Clip(t.Columns), table.Column{Name: "rule"})
	t.Rows = func(yield func([]string) bool) {
		for row := range rows {
			if !yield(append(slices.Clip(row), r.Settings.Rule.String())) {
				return
			}
		}
	}
	return t
}

// tables returns the tables for people, each with its notes.
func (v View) tables(r *Result, f table.Format) (tables []table.Table) {
	distinct, isSweep := r.Runs.Distinct(), r.Settings.Sweep != nil
	specs, m := specsOf(distinct), metricOf(v.Metric, distinct)
	var instances [][]cell
	if !isSweep || v.Wide || v.Baseline != "" { // A sweep may have millions.
		instances = cellsOf(r)
	}
	field := fieldOf(instances, r.Settings)

	// Columns that are named choose among the tables too.
	wantsMain := v.fits(v.mainHeadings(f, isSweep, specs))
	wantsRanking := v.Columns == nil && v.suitsRanking(instances, distinct) || !wantsMain && v.fits(namesOf(standingColumns(m)))
	var ranking ranking
	if wantsRanking && !v.Wide && !isSweep {
		ranking = rankingOf(field, specs, m)
	}
	if wantsMain || ranking.standings == nil && v.Baseline == "" {
		tables = append(tables, v.mainTable(r, instances, distinct, f))
	}
	if ranking.standings != nil {
		tables = append(tables, v.rankingTable(ranking, f))
	}
	if v.Baseline != "" {
		tables = append(tables, v.baselineTable(field, distinct, f))
	}
	if ranking.standings == nil {
		tables[0].Notes = append(tables[0].Notes, ranking.notes...)
	}
	if r.Settings.Rule != "" {
		tables[0].Notes = slices.Insert(tables[0].Notes, 0, "The rule: "+r.Settings.Rule.String()+".")
	}
	tables[0].Notes = append(tables[0].Notes, warnings(r)...)
	if v.Columns == nil { // Those who name the columns may have a wider page.
		for i, t := range tables {
			tables[i].Keys = keysOf(t)
		}
	}
	return tables
}

func (v View) mainTable(r *Result, instances [][]cell, distinct []Run, f table.Format) table.Table {
	switch {
	case v.Wide:
		t := v.wideTable(instances, distinct, true)
		t.Notes = append(t.Notes, runNotes(r, distinct)...)
		return t
	case r.Settings.Sweep != nil:
		return v.sweepTable(r, distinct, f)
	}
	return v.comparisonTable(r, instances, distinct, f)
}

// suitsRanking is false for formulas that nobody solved, unless a metric is named.
func (v View) suitsRanking(instances [][]cell, distinct []Run) bool {
	hasFormulas := slices.ContainsFunc(distinct, func(r Run) bool { return r.Goal == strategy.Encode })
	return len(instances) > 1 && len(specsOf(distinct)) > 1 && (v.Metric != "" || !hasFormulas)
}

func oneGoal(runs []Run) bool {
	return !slices.ContainsFunc(runs, func(r Run) bool { return r.Goal != runs[0].Goal })
}
