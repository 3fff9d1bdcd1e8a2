package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// wideTable has a row for each instance, and for each strategy a column with the median of a metric.
func (v View) wideTable(instances [][]cell, distinct []Run, forPeople bool) table.Table {
	m := metricOf(v.Metric, distinct)
	columns := wideColumns(instances, strategiesOf(distinct), m, forPeople)
	t := tabulate(slices.Values(instances), chosen(v, columns, instances))
	t.Notes = []string{fmt.Sprintf("Each cell is the median of its runs: %s.", strings.TrimSuffix(m.label(distinct), " (s)"))}
	return t
}

func wideColumns(instances [][]cell, strategies []string, m metric, forPeople bool) []column[[]cell] {
	first := func(cells []cell) Run { return cells[0][0] }
	folder, repeats := "", namesRepeat(instances)
	if forPeople {
		folder = commonFolder(instances)
	}
	columns := []column[[]cell]{
		textColumn("instance", func(cells []cell) string { return strings.TrimPrefix(first(cells).Instance, folder) }),
		numberColumn("n", func(cells []cell) string { return strconv.Itoa(first(cells).N) }).
			onlyIf(func([]cell) bool { return false }),
		numberColumn("m", func(cells []cell) string { return strconv.Itoa(first(cells).M) }).
			onlyIf(func([]cell) bool { return repeats }),
		textColumn("task", func(cells []cell) string { return string(first(cells).Goal) }).
			onlyIf(func(cells []cell) bool { return first(cells).Goal != first(instances[0]).Goal }),
	}
	for _, name := range strategies {
		columns = append(columns, numberColumn(name, func(cells []cell) string {
			c := cellOf(cells, strategy.Spec(name))
			if forPeople && c != nil {
				return m.orWhyNot(c)
			}
			return m.forPrograms(m.median(c))
		}))
	}
	return columns
}

// orWhyNot writes a cell's median, or says why it has none.
func (m metric) orWhyNot(c cell) string {
	median, made := m.median(c), c.made()
	stopped := where(made, func(r Run) bool { return !r.Finished() })
	switch {
	case c.agrees() == experiment.Disputed:
		return "disputed"
	case len(made) == 0 && slices.ContainsFunc(c, byGivens):
		return string(experiment.Givens)
	case len(made) == 0:
		return string(c[0].Status)
	case len(stopped) == 0:
	case math.IsInf(median, 1):
		return string(stopped[0].Status)
	case !m.isCost():
		return strings.TrimSpace(fmt.Sprintf("%s (%s)", m.forPeople(median), stopped[0].Status))
	}
	return m.forPeople(median)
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
