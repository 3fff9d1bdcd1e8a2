package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/text"
)

// page returns all that a colleague needs to read a result, and to repeat it.
func (v View) page(r *Result, f table.Format) table.Page {
	page := table.Page{Title: "nqueens: a comparison", Tables: v.tables(r, f), Warnings: warnings(r), Facts: facts(r)}
	if r.Settings.Sweep != nil {
		page.Title = "nqueens: a sweep of " + cmp.Or(r.Settings.Sweep.Family, "instances")
	}
	if r.Settings.Rule != "" {
		page.Title += ", for " + r.Settings.Rule.String()
	}
	for i, t := range page.Tables {
		page.Tables[i].Notes = where(t.Notes, func(note string) bool { return !slices.Contains(page.Warnings, note) })
	}
	page.Figures = []table.Figure{v.figure(r)}
	if v.Baseline != "" && v.PlotKind != scatterPlot {
		v.PlotKind = scatterPlot
		if v.checkKind(r.Settings) == nil {
			page.Figures = append(page.Figures, v.figure(r))
		}
	}
	return page
}

// figure gives the reason in place of a plot that cannot be drawn, since that must not cost the tables.
func (v View) figure(r *Result) table.Figure {
	f := newGraph(true)
	svg, err := figure.InlineSVG(func(to io.Writer, format string) error {
		if err := v.draw(f, r); err != nil {
			return err
		}
		return f.write(to, format)
	})
	if err != nil {
		return table.Figure{Caption: fmt.Sprintf("No plot: %v.", err)}
	}
	return table.Figure{SVG: svg, Caption: f.caption}
}

func facts(r *Result) []table.Fact {
	all := []table.Fact{
		{Name: "Command", Value: "nqueens " + text.ShellQuote(r.Command...)},
		{Name: "Version", Value: "nqueens " + r.Version},
		{Name: "Machine", Value: fmt.Sprintf("%s, kernel %s", r.CPU, r.Kernel)},
		{Name: "Limits", Value: limits(r)},
		{Name: "Runs", Value: fmt.Sprintf("%d, %d at a time", r.Runs.Len(), max(r.Parallel, 1))},
	}
	for _, run := range r.Runs.Distinct() {
		for _, fact := range []table.Fact{{Name: "Solver", Value: solverVersion(run)}, {Name: "Also run with", Value: run.Elsewhere}} {
			if fact.Value != "" && !slices.Contains(all, fact) {
				all = append(all, fact)
			}
		}
	}
	return all
}

func solverVersion(r Run) string {
	solver, _, _ := strings.Cut(string(r.Strategy), ":")
	return only(r.SolverVersion != "", solver+": "+r.SolverVersion)
}

func limits(r *Result) string {
	s := r.Settings
	parts := []string{"no time limit", "no memory limit", text.Plural(max(s.Jobs, 1), "thread")}
	if s.Timeout > 0 {
		parts[0] = s.Timeout.String()
	}
	if s.Memory > 0 {
		parts[1] = threeDigits(float64(s.Memory)/(1<<20), " MiB")
	}
	if s.Limit > 0 {
		parts = append(parts, fmt.Sprint(s.Limit, " boards"))
	}
	return "for each run, " + strings.Join(parts, ", ")
}
