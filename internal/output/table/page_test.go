package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/browser"
)

func TestAPageSortsByValue(t *testing.T) {
	const huge = "23490796715412252"
	sorted := [][]string{
		{"q2", "0.500 ms", "900 KiB", "9", "fastest", "=1", "2 of 50"},
		{"q9", "900 ms", "9.50 MiB", "10", "1.25x", "3", "9 of 50"},
		{"q10", "1.20 s", "110 MiB", huge + "7", "at least 1.5x", "4", "10 of 50"},
		{"q11", "10.0 s", "2 GiB", huge + "8", "12.0x", "10", "50 of 50"},
		{"r", "timeout", "memout", "error", "unknown", "none", "none"},
	}
	table := Table{Rows: slices.Values([][]string{sorted[2], make([]string, 7), sorted[4], sorted[0], sorted[3], sorted[1]})}
	for name := range strings.FieldsSeq("name time memory count ratio rank solved") {
		table.Columns = append(table.Columns, Column{Name: name, Numeric: name != "name"})
	}
	var html strings.Builder
	if err := (Page{Tables: []Table{table}}).Write(&html); err != nil {
		t.Fatal(err)
	}
	page := browser.Open(t, html.String())
	wantOrder := func(how, heading string, names ...string) {
		t.Helper()
		if got := page.Texts("td:first-child"); !slices.Equal(got, names) {
			t.Errorf("after %s on %s the rows are %q, want %q", how, heading, got, names)
		}
		if got := page.Texts("th[aria-sort]"); !slices.Equal(got, []string{heading}) {
			t.Errorf("after %s on %s the sorted columns are %q", how, heading, got)
		}
	}
	for _, column := range table.Columns {
		page.Press(browser.Tab + browser.Enter)
		wantOrder("Enter", column.Name, "q2", "q9", "q10", "q11", "r", "")
		page.Press(" ")
		wantOrder("the space bar", column.Name, "r", "q11", "q10", "q9", "q2", "")
	}
	page.Click("th:nth-child(2)")
	wantOrder("a click", "time", "q2", "q9", "q10", "q11", "r", "")
}
