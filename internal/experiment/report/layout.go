package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// Which columns a table shows.

// arrange makes a table for people. It has the columns that the view names, which may be among its own or
// among those of its CSV. Otherwise it has those of its own that say something.
func arrange[Row any](v View, f table.Format, rows []Row, own, ofCSV []column[Row]) table.Table {
	if picked, err := pick(v.Columns, slices.Concat(own, ofCSV)); v.Columns != nil && err == nil {
		return tabulate(slices.Values(rows), picked)
	}
	var kept []column[Row]
	var constants []string
	for _, c := range needed(own, rows) {
		differs := func(from string) bool {
			return slices.ContainsFunc(rows, func(row Row) bool { return c.cell(row) != from })
		}
		switch {
		case !differs(""):
		case f.Name == "latex" && len(rows) > 1 && !isFinding(c.Name) && !differs(c.cell(rows[0])):
			constants = append(constants, c.Name+" "+c.cell(rows[0]))
		default:
			kept = append(kept, c)
		}
	}
	var notes []string
	if constants != nil {
		notes = append(notes, fmt.Sprintf("In every row: %s.", strings.Join(constants, "; ")))
	}
	if f.Name == "latex" {
		var spared []string
		if kept, spared = fitPage(kept, rows); spared != nil {
			notes = append(notes, fmt.Sprintf("Left out for the width of the page: %s.", strings.Join(spared, ", ")))
		}
	}
	t := tabulate(slices.Values(rows), kept)
	t.Notes = notes
	return t
}

// fitPage leaves out columns that explain no row, the least useful first, until the rest fit LaTeX's article class.
func fitPage[Row any](columns []column[Row], rows []Row) (kept []column[Row], spared []string) {
	width := func() (points float64) {
		for _, c := range columns {
			points += table.ColumnWidth(append(text.Map(rows, c.cell), c.Name))
		}
		return points
	}
	for _, name := range []string{"literals", "memory", "by seed", "agrees", "blocking", "vs best", "clauses"} {
		if i := slices.Index(namesOf(columns), name); i >= 0 && width() > table.PageWidth {
			columns, spared = slices.Delete(columns, i, i+1), append(spared, name)
		}
	}
	return columns, spared
}

// keysOf counts the leading columns that name a row.
func keysOf(t table.Table) int {
	keys := []string{"rank", "instance", "n", "m", "k", "task", "strategy"}
	return max(slices.IndexFunc(t.Columns, func(c table.Column) bool { return !slices.Contains(keys, c.Name) }), 0)
}

// isFinding reports whether a column is what its table is for, and so stays even if it is constant.
func isFinding(name string) bool {
	return slices.Contains([]string{"time", "share", "rank", "solved", "PAR-2", "ratio", "p", "verdict"}, name)
}

// needed leaves out the columns that no row needs.
func needed[Row any](columns []column[Row], rows []Row) []column[Row] {
	return slices.DeleteFunc(slices.Clone(columns), func(c column[Row]) bool {
		return c.needs != nil && !slices.ContainsFunc(rows, c.needs)
	})
}

// pick returns the columns of those names. A name that it does not know is an error, and gets an empty column.
func pick[Row any](names []string, columns []column[Row]) (picked []column[Row], err error) {
	var choices []column[Row]
	for _, alike := range groupBy(columns, func(c column[Row]) string { return c.Name }) {
		choices = append(choices, alike[0])
	}
	for _, name := range text.Map(names, strings.TrimSpace) {
		c, unknown := suggest.Pick("column", name, choices, func(c column[Row]) string { return c.Name })
		if unknown != nil {
			c = textColumn(name, func(Row) string { return "" })
		}
		if picked = append(picked, c); err == nil {
			err = unknown
		}
	}
	return picked, err
}

func namesOf[Row any](columns ...[]column[Row]) []string {
	return text.Map(slices.Concat(columns...), func(c column[Row]) string { return c.Name })
}

// fits reports whether a table with those headings has every column that the view names.
func (v View) fits(headings []string) bool {
	return !slices.ContainsFunc(v.Columns, func(name string) bool {
		return !slices.ContainsFunc(headings, func(h string) bool { return strings.EqualFold(h, strings.TrimSpace(name)) })
	})
}

// checkColumns demands that one of the tables, given by their headings, has them all.
func (v View) checkColumns(tables [][]string) error {
	all := text.Map(slices.Concat(tables...), func(name string) column[Run] { return textColumn[Run](name, nil) })
	picked, err := pick(v.Columns, all)
	if err != nil {
		return err
	}
	for _, alike := range groupBy(namesOf(picked), strings.ToLower) {
		if len(alike) > 1 {
			return fmt.Errorf("%s is named twice", alike[0])
		}
	}
	if v.Columns != nil && len(v.Columns) == 0 {
		return errors.New("it names no column")
	}
	if !slices.ContainsFunc(tables, v.fits) {
		return errors.New("these columns belong to different tables; name those of one")
	}
	return nil
}

// chosen returns the columns that the view names, or else those that the rows need.
func chosen[Row any](v View, columns []column[Row], rows []Row) []column[Row] {
	if v.Columns == nil {
		return needed(columns, rows)
	}
	picked, _ := pick(v.Columns, columns) // An unfinished result may lack a strategy, and its column is then empty.
	return picked
}
