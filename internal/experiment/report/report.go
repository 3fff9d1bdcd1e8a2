// Package report shows the result of an experiment as tables with notes, or as a plot.
package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/table"
)

// A Result is what is shown.
type Result = experiment.Result

// A Run is one of its runs.
type Run = experiment.Run

// Write writes the result in a table format. As JSON it is whole.
func Write(to io.Writer, f table.Format, r *Result) error {
	isSweep := r.Settings.Sweep != nil
	switch {
	case f.Name == "json" && isSweep:
		var points bytes.Buffer
		_ = f.Write(&points, pointTable(r)) // Memory cannot fail.
		return r.WriteJSON(to, points.Bytes())
	case f.Name == "json":
		return r.WriteJSON(to, nil)
	case !f.ForPeople && isSweep:
		return f.Write(to, pointTable(r))
	case !f.ForPeople:
		return f.Write(to, runTable(r.Runs))
	}
	var tables []table.Table
	distinct := r.Runs.Distinct()
	if isSweep {
		tables = append(tables, sweepTable(r, distinct))
	} else {
		instances := cellsOf(r)
		if tables = append(tables, comparisonTable(r, instances, distinct, f.Name == "latex")); len(instances) > 1 {
			tables = append(tables, summaryTable(instances, r.Settings))
		}
	}
	tables[0].Notes = append(tables[0].Notes, warnings(r, distinct)...)
	return f.Write(to, tables...)
}

// PlotFormat returns the format that a file's suffix asks for.
func PlotFormat(path string) (string, error) {
	suffix := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if !slices.Contains([]string{"svg", "png", "pdf"}, suffix) {
		return "", fmt.Errorf("a plot's name must end in .svg, .png or .pdf, and %q does not", path)
	}
	return suffix, nil
}

// Plot draws what suits the result: the satisfiable share over the effort for
// a sweep, time against n for a range of sizes, and a cactus plot for a set of instances.
func Plot(to io.Writer, format string, r *Result) error {
	f, distinct := figure{legend: gonum.NewLegend()}, r.Runs.Distinct()
	switch {
	case r.Settings.Sweep != nil:
		f.sweep(r, distinct)
	case slices.ContainsFunc(distinct, func(r Run) bool { return !r.Sized }):
		f.cactus(r, distinct)
	default:
		f.growth(r, distinct)
	}
	if f.marks == 0 {
		return errors.New("there is nothing to plot: no run finished or timed out")
	}
	return f.write(to, format)
}

func oneGoal(runs []Run) bool {
	return !slices.ContainsFunc(runs, func(r Run) bool { return r.Goal != runs[0].Goal })
}
