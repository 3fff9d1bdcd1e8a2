package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/internal/output/table"
)

// A pointRow is a point with what it takes from its curve.
type pointRow struct {
	point
	unit, axis   string
	half         float64
	family, rule string
	kVaries      bool
}

func pointRows(r *Result, curves []curve) (rows []pointRow) {
	kVaries := slices.ContainsFunc(curves, func(c curve) bool { return c.Points[0].K != curves[0].Points[0].K })
	for _, c := range curves {
		half, _, _ := c.half()
		unit := c.effortUnit()
		for _, p := range c.Points {
			if unit == "" {
				p.effort = measurements{math.NaN()}
			}
			rows = append(rows, pointRow{p, unit, c.Axis, half, r.Settings.Sweep.Family, r.Settings.Rule.String(), kVaries})
		}
	}
	return rows
}

func countColumns() []column[pointRow] {
	count := func(name string, of func(pointRow) int) column[pointRow] {
		return numberColumn(name, func(p pointRow) string { return strconv.Itoa(of(p)) })
	}
	return []column[pointRow]{
		count("n", func(p pointRow) int { return p.N }),
		count("m", func(p pointRow) int { return p.M }),
		textColumn("strategy", func(p pointRow) string { return string(p.Strategy) }),
		count("samples", func(p pointRow) int { return p.samples() }),
		count("sat", func(p pointRow) int { return p.Sat }),
		count("unknown", func(p pointRow) int { return p.Unknown }),
		count("unsat", func(p pointRow) int { return p.Unsat }),
	}
}

func kColumn() column[pointRow] {
	return numberColumn("k", func(p pointRow) string { return positive(p.K) }).onlyIf(func(p pointRow) bool { return p.kVaries })
}

// pointTable has a row for each point.
func (v View) pointTable(r *Result) table.Table {
	rows, columns := pointRows(r, curvesOf(r)), pointColumns()
	return tabulate(slices.Values(rows), chosen(v, columns, rows))
}

// pointColumns are those of a sweep's CSV. Programs rely on them: add new ones at the end.
func pointColumns() []column[pointRow] {
	columns := slices.Concat([]column[pointRow]{textColumn("family", func(p pointRow) string { return p.family })}, countColumns())
	columns = append(columns,
		numberColumn("share", func(p pointRow) string { return rounded(p.share(), 4, "") }),
		numberColumn("share_low", func(p pointRow) string { low, _ := p.interval(); return rounded(low, 4, "") }),
		numberColumn("share_high", func(p pointRow) string { _, high := p.interval(); return rounded(high, 4, "") }),
		textColumn("effort_unit", func(p pointRow) string { return p.unit }))
	for _, q := range []struct {
		name  string
		share float64
	}{{"median", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"max", 1}} {
		columns = append(columns,
			numberColumn("effort_"+q.name, func(p pointRow) string { return whole(p.effort.quantile(q.share)) }),
			numberColumn("seconds_"+q.name, func(p pointRow) string { return rounded(p.times.quantile(q.share), 9, "") }))
	}
	return append(columns,
		textColumn("axis", func(p pointRow) string { return p.axis }),
		numberColumn("half_at", func(p pointRow) string { return rounded(p.half, 2, "") }),
		textColumn("agrees", func(p pointRow) string { return yesNo(p.agrees, "true", "false") }),
		kColumn(),
		textColumn("rule", func(p pointRow) string { return p.rule }))
}

func sweepColumns() []column[pointRow] {
	effort := func(name string, share float64) column[pointRow] {
		return numberColumn(name, func(p pointRow) string {
			if p.unit == "" {
				return Duration(p.times.quantile(share))
			}
			return whole(p.effort.quantile(share))
		})
	}
	return append(slices.Insert(countColumns(), 2, kColumn()),
		numberColumn("share", func(p pointRow) string { return rounded(p.share(), 3, "") }),
		textColumn("95% interval", func(p pointRow) string { low, high := p.interval(); return fmt.Sprintf("%.3f to %.3f", low, high) }),
		textColumn("effort", func(p pointRow) string { return cmp.Or(p.unit, "time") }),
		effort("median", 0.5), effort("90%", 0.9), effort("99%", 0.99))
}

func (v View) sweepTable(r *Result, distinct []Run, f table.Format) table.Table {
	curves := curvesOf(r)
	t := arrange(v, f, pointRows(r, curves), sweepColumns(), pointColumns())
	for _, c := range curves {
		if len(c.Points) > 1 {
			t.Notes = append(t.Notes, c.halfNote(r.Settings.Sweep.Family))
		}
	}
	if slices.ContainsFunc(distinct, func(r Run) bool { return !r.Answered() }) {
		t.Notes = append(t.Notes, "The share is of the decided instances, and is left out if over a tenth are not; its interval allows for them.",
			"A quantile that falls among the undecided is left out.")
	}
	if slices.ContainsFunc(curves, func(c curve) bool { return c.Points[0].Strategy.IsAuto() && c.effortUnit() == "" }) {
		t.Notes = append(t.Notes, "auto took several engines, whose steps are not alike; name one with -s to count nodes or conflicts.")
	}
	t.Notes = slices.Concat(t.Notes, runNotes(r, distinct))
	return t
}

func (c curve) halfNote(family string) string {
	subject := fmt.Sprintf("%s, %s, by %s: the satisfiable share", family, c.Fixed, c.Points[0].Strategy)
	at, from, to := c.half()
	switch {
	case !finite(at):
		return subject + " does not cross one half in this range."
	case !finite(from) || !finite(to):
		return fmt.Sprintf("%s crosses one half at %s = %.1f.", subject, c.Axis, at)
	}
	return fmt.Sprintf("%s crosses one half at %s = %.1f (%.1f to %.1f).", subject, c.Axis, at, from, to)
}
