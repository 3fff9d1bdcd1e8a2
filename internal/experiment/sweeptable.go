package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/internal/table"
)

// A pointRow is a point with what it takes from its curve.
type pointRow struct {
	Point
	times, effort Sample
	unit, axis    string
	half          float64
}

func pointRows(r *Result) (rows []pointRow) {
	for _, c := range r.Curves() {
		half, _, _ := c.Half()
		unit := c.EffortUnit()
		for _, p := range c.Points {
			row := pointRow{p, p.Times(), Sample{math.NaN()}, unit, c.Axis, half}
			if unit != "" {
				row.effort = p.Effort()
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// EffortUnit is the unit that all the curve's runs share, or "".
func (c Curve) EffortUnit() string {
	var runs []Run
	for _, p := range c.Points {
		runs = append(runs, p.Runs...)
	}
	return effortUnit(runs)
}

func countColumns() []column[pointRow] {
	count := func(name string, of func(pointRow) int) column[pointRow] {
		return numberColumn(name, func(p pointRow) string { return strconv.Itoa(of(p)) })
	}
	return []column[pointRow]{
		count("n", func(p pointRow) int { return p.N }),
		count("m", func(p pointRow) int { return p.M }),
		textColumn("strategy", func(p pointRow) string { return string(p.Strategy) }),
		count("samples", func(p pointRow) int { return len(p.Runs) }),
		count("sat", func(p pointRow) int { return p.Sat }),
		count("unknown", func(p pointRow) int { return p.Unknown }),
		count("unsat", func(p pointRow) int { return p.Unsat }),
	}
}

// pointTable has a row for each point. Programs rely on its columns: add new ones at the end.
func pointTable(r *Result) table.Table {
	columns := slices.Concat([]column[pointRow]{textColumn("family", func(pointRow) string { return r.Settings.Sweep.Family })}, countColumns())
	columns = append(columns,
		numberColumn("share", func(p pointRow) string { return rounded(p.Share(), 4, "") }),
		numberColumn("share_low", func(p pointRow) string { low, _ := p.Interval(); return rounded(low, 4, "") }),
		numberColumn("share_high", func(p pointRow) string { _, high := p.Interval(); return rounded(high, 4, "") }),
		textColumn("effort_unit", func(p pointRow) string { return p.unit }))
	for _, q := range []struct {
		name  string
		share float64
	}{{"median", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"max", 1}} {
		columns = append(columns,
			numberColumn("effort_"+q.name, func(p pointRow) string { return whole(p.effort.Quantile(q.share)) }),
			numberColumn("seconds_"+q.name, func(p pointRow) string { return rounded(p.times.Quantile(q.share), 9, "") }))
	}
	return tabulate(pointRows(r), append(columns,
		textColumn("axis", func(p pointRow) string { return p.axis }),
		numberColumn("half_at", func(p pointRow) string { return rounded(p.half, 2, "") }),
		textColumn("agrees", func(p pointRow) string { return yesNo(Cell(p.Runs).agrees(), "true", "false") })))
}

func sweepTable(r *Result) table.Table {
	effort := func(name string, share float64) column[pointRow] {
		return numberColumn(name, func(p pointRow) string {
			if p.unit == "" {
				return Duration(p.times.Quantile(share))
			}
			return whole(p.effort.Quantile(share))
		})
	}
	t := tabulateForPeople(pointRows(r), append(countColumns(),
		numberColumn("share", func(p pointRow) string { return rounded(p.Share(), 3, "") }),
		textColumn("95% interval", func(p pointRow) string { low, high := p.Interval(); return fmt.Sprintf("%.3f to %.3f", low, high) }),
		textColumn("effort", func(p pointRow) string { return cmp.Or(p.unit, "time") }),
		effort("median", 0.5), effort("90%", 0.9), effort("99%", 0.99)))
	for _, c := range r.Curves() {
		if len(c.Points) > 1 {
			t.Notes = append(t.Notes, c.halfNote(r.Settings.Sweep.Family))
		}
	}
	if slices.ContainsFunc(r.Runs, func(r Run) bool { return !r.Answered() }) {
		t.Notes = append(t.Notes, "The share is of the decided instances, and is left out if over a tenth are not; its interval allows for them.",
			"A quantile that falls among the undecided is left out.")
	}
	if slices.ContainsFunc(r.Curves(), func(c Curve) bool { return c.Points[0].Strategy == "auto" && c.EffortUnit() == "" }) {
		t.Notes = append(t.Notes, "auto took several engines, whose steps are not alike; name one with -s to count nodes or conflicts.")
	}
	t.Notes = slices.Concat(t.Notes, agreementNotes(r.Runs), unlikeNotes(r.Runs), troubleNotes(r.Runs))
	return t
}

func (c Curve) halfNote(family string) string {
	subject := fmt.Sprintf("%s, %s, by %s: the satisfiable share", family, c.Fixed, c.Points[0].Strategy)
	at, from, to := c.Half()
	switch {
	case !finite(at):
		return subject + " does not cross one half in this range."
	case !finite(from) || !finite(to):
		return fmt.Sprintf("%s crosses one half at %s = %.1f.", subject, c.Axis, at)
	}
	return fmt.Sprintf("%s crosses one half at %s = %.1f (%.1f to %.1f).", subject, c.Axis, at, from, to)
}
