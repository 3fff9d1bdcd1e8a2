package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A metric is a numeric column of the runs.
type metric struct{ column[Run] }

// Metrics returns the names that a View may have.
func Metrics() (names []string) {
	for _, c := range runColumns() {
		if c.Numeric {
			names = append(names, c.Name)
		}
	}
	return append(names, overTime)
}

// overTime is the boards found, but plotted against time.
const overTime = "boards"

// metricOf takes the time by default, or the clauses where there are only formulas.
func metricOf(name string, distinct []Run) metric {
	if oneGoal(distinct) && distinct[0].Goal == strategy.Encode {
		name = cmp.Or(name, "clauses")
	}
	if name == overTime {
		name = "boards_found"
	}
	columns := runColumns()
	return metric{columns[slices.IndexFunc(columns, func(c column[Run]) bool { return c.Name == cmp.Or(name, "seconds") })]}
}

func (m metric) isTime() bool { return strings.HasSuffix(m.Name, "seconds") }

// of returns NaN where the metric does not apply. A cost is +Inf for a run that did not reach a sound answer.
func (m metric) of(r Run) float64 {
	v, err := strconv.ParseFloat(m.cell(r), 64)
	if err != nil {
		v = math.NaN()
	}
	// A size is known before the search, unless it is a sum over cubes.
	isSize := (m.Name == "variables" || m.Name == "clauses") && v > 0 && (r.Goal == strategy.Solve || strings.Contains(string(r.Strategy), ":single"))
	if isSize || m.Name == "boards_found" {
		return v
	}
	return ifFinished(r, v)
}

// over returns no measurements if the metric does not apply.
func (m metric) over(c cell) (s measurements) {
	for _, r := range c {
		if v := m.of(r); !math.IsNaN(v) {
			s = append(s, v)
		}
	}
	slices.Sort(s)
	return s
}

func (m metric) forPeople(v float64) string {
	switch {
	case m.isTime():
		return Duration(v)
	case m.Name == "peak_bytes":
		return threeDigits(v/(1<<20), " MiB")
	}
	return whole(v)
}

func (m metric) forPrograms(v float64) string {
	if m.isTime() {
		return rounded(v, 9, "")
	}
	return rounded(v, -1, "")
}

// label names the metric on an axis.
func (m metric) label(distinct []Run) string {
	switch {
	case m.Name == "seconds" && slices.ContainsFunc(distinct, func(r Run) bool { return r.Limited }):
		return fmt.Sprintf("time to list %s boards (s)", where(distinct, func(r Run) bool { return r.Limited })[0].BoardsFound)
	case m.Name == "seconds" && oneGoal(distinct):
		return "time to " + strings.Replace(string(distinct[0].Goal), "all", "list all boards", 1) + " (s)"
	case m.Name == "seconds":
		return "time (s)"
	}
	return strings.ReplaceAll(m.Name, "_", " ")
}
