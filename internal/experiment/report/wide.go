package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
)

// wideTable has a row for each instance, and for each strategy a column with the median of a metric.
func wideTable(instances [][]cell, distinct []Run, m metric, forPeople bool) table.Table {
	first := func(cells []cell) Run { return cells[0][0] }
	folder := ""
	if forPeople {
		folder = commonFolder(instances)
	}
	columns := []column[[]cell]{textColumn("instance", func(cells []cell) string { return strings.TrimPrefix(first(cells).Instance, folder) })}
	if namesRepeat(instances) {
		columns = append(columns, numberColumn("m", func(cells []cell) string { return strconv.Itoa(first(cells).M) }))
	}
	if !oneGoal(distinct) {
		columns = append(columns, textColumn("task", func(cells []cell) string { return string(first(cells).Goal) }))
	}
	for _, name := range strategiesOf(distinct) {
		columns = append(columns, numberColumn(name, func(cells []cell) string {
			i := slices.IndexFunc(cells, func(c cell) bool { return string(c[0].Strategy) == name })
			if i < 0 {
				return ""
			}
			median := m.over(cells[i]).median()
			switch {
			case !forPeople:
				return m.forPrograms(median)
			case cells[i].agrees() == experiment.Disputed:
				return "disputed"
			case math.IsInf(median, 1):
				return string(where(cells[i], func(r Run) bool { return !r.Finished() })[0].Status)
			}
			if stopped := where(cells[i], func(r Run) bool { return !r.Finished() }); m.Name == "boards_found" && len(stopped) > 0 {
				return strings.TrimSpace(fmt.Sprintf("%s (%s)", m.forPeople(median), stopped[0].Status))
			}
			return m.forPeople(median)
		}))
	}
	t := tabulate(slices.Values(instances), columns)
	t.Notes = []string{fmt.Sprintf("Each cell is the median of its runs: %s.", strings.TrimSuffix(m.label(distinct), " (s)"))}
	return t
}

// namesRepeat reports whether instances of one name differ in their number of givens, as those from a file of diagonals do.
func namesRepeat(instances [][]cell) bool {
	givens := map[string]int{}
	return slices.ContainsFunc(instances, func(cells []cell) bool {
		r := cells[0][0]
		m, seen := givens[r.Instance]
		givens[r.Instance] = r.M
		return seen && m != r.M
	})
}
