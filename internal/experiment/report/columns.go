package report

import (
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/text"
)

// A column says how to fill one cell of each row.
type column[Row any] struct {
	table.Column
	cell func(Row) string
	// needs, if set, leaves the column out for people unless it holds for some row.
	needs func(Row) bool
}

func (c column[Row]) onlyIf(needs func(Row) bool) column[Row] {
	c.needs = needs
	return c
}

func textColumn[Row any](name string, cell func(Row) string) column[Row] {
	return column[Row]{Column: table.Column{Name: name}, cell: cell}
}

func numberColumn[Row any](name string, cell func(Row) string) column[Row] {
	return column[Row]{Column: table.Column{Name: name, Numeric: true}, cell: cell}
}

func tabulate[Row any](rows iter.Seq[Row], columns []column[Row]) table.Table {
	t := table.Table{Rows: func(yield func([]string) bool) {
		for row := range rows {
			if !yield(text.Map(columns, func(c column[Row]) string { return c.cell(row) })) {
				return
			}
		}
	}}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.Column)
	}
	return t
}

// These write a number for a cell, and nothing for one that is missing or not finite.

func exact[T uint64 | float64](format string, v *T) string {
	if v == nil {
		return ""
	}
	return fmt.Sprintf(format, *v)
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func whole(v float64) string { return rounded(v, 0, "") }

func rounded(v float64, decimals int, unit string) string {
	if !finite(v) {
		return ""
	}
	return strconv.FormatFloat(v, 'f', decimals, 64) + unit
}

// threeDigits never uses an exponent.
func threeDigits(v float64, unit string) string {
	if v <= 0 || !finite(v) {
		return rounded(v, 0, unit)
	}
	return rounded(v, max(2-int(math.Floor(math.Log10(v*1.0005))), 0), unit)
}

// Duration writes seconds for people.
func Duration(seconds float64) string {
	if seconds < 0.9995 {
		return threeDigits(seconds*1e3, " ms")
	}
	return threeDigits(seconds, " s")
}

func yesNo(a experiment.Agreement, yes, no string) string {
	return [...]string{experiment.Confirmed: yes, experiment.Disputed: no}[a]
}
