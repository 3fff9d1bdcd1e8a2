package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	return metricNamed(cmp.Or(name, "seconds"))
}

func metricNamed(name string) metric {
	columns := runColumns()
	return metric{columns[slices.IndexFunc(columns, func(c column[Run]) bool { return c.Name == name })]}
}

// wholeTime is the metric "seconds".
var wholeTime = sync.OnceValue(func() metric { return metricNamed("seconds") })

func (m metric) isTime() bool { return strings.HasSuffix(m.Name, "seconds") }

// isCost is false for the one metric of which more is better.
func (m metric) isCost() bool { return m.Name != "boards_found" }

// of returns NaN where the metric does not apply, or the run was not made.
// A cost is +Inf for a run that did not reach a sound answer.
func (m metric) of(r Run) float64 {
	if !wasMade(r) {
		return math.NaN()
	}
	v, err := strconv.ParseFloat(m.cell(r), 64)
	if err != nil {
		v = math.NaN()
	}
	// A size is known before the search, unless it is a sum over cubes.
	isWhole := r.Goal == strategy.Solve || strings.Contains(string(r.Strategy), ":single")
	isSize := (m.Name == "variables" || m.Name == "clauses") && v > 0 && isWhole
	switch {
	case !m.isCost() && err != nil && r.Goal != strategy.Count && r.Goal != strategy.Encode:
		return 0 // It was stopped before its first board.
	case isSize || !m.isCost():
		return v
	}
	return ifFinished(r, v)
}

// over has a measurement for each run that was made, or none at all if one of them lacks the figure.
func (m metric) over(c cell) (s measurements) {
	for _, r := range c.made() {
		v := m.of(r)
		if math.IsNaN(v) {
			return nil
		}
		s = append(s, v)
	}
	slices.Sort(s)
	return s
}

// samples returns a cell's independent measurements: the median of each seed, or just one if seeds change nothing.
func (m metric) samples(c cell) (s measurements) {
	all := m.over(c)
	if len(all) == 0 {
		return nil
	}
	if !c.seedsMatter() {
		return measurements{all.median()}
	}
	for _, runs := range c.bySeed() {
		s = append(s, m.over(runs).median())
	}
	slices.Sort(s)
	return s
}

// median is the one figure that stands for a cell.
func (m metric) median(c cell) float64 { return m.samples(c).median() }

// bounds returns the 95% interval of the median if the cell has enough seeds, and otherwise the range of its runs.
func (m metric) bounds(c cell) (low, high float64, isInterval bool) {
	if samples := m.samples(c); len(samples) >= samplesForInterval {
		low, high = samples.interval()
		return low, high, true
	}
	all := m.over(c)
	return all.quantile(0), all.quantile(1), false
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
