package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// A line is a cell, and how it stands among the others of its instance.
type line struct {
	cell
	versus string
}

// comparisonTable has a row for each cell.
func (v View) comparisonTable(r *Result, instances [][]cell, distinct []Run, f table.Format) table.Table {
	var lines []line
	for _, cells := range instances {
		lines = append(lines, rank(cells)...)
	}
	own, byName := lineColumns(instances), runMedians()
	if m := metricOf(v.Metric, distinct); v.Metric != "" && !shownAlready(m) {
		own = append(own, medianColumn(m.Name, m))
	}
	if v.Columns != nil && !slices.Contains(v.Columns, "result") {
		// Nothing else would tell a time-out from a run that was not made.
		own[slices.Index(namesOf(own), "time")].cell = func(l line) string { return wholeTime().orWhyNot(l.cell) }
	}
	t := arrange(v, f, lines, own, byName)
	t.Notes = slices.Concat(t.Notes, runNotes(r, distinct), taskNotes(distinct), seedNotes(lines))
	if slices.ContainsFunc(t.Columns, func(c table.Column) bool { return c.Name == "time" }) {
		t.Notes = append(t.Notes, noiseNotes(lines)...)
	}
	if slices.ContainsFunc(t.Columns, func(c table.Column) bool { return c.Name == "nodes" }) {
		t.Notes = append(t.Notes, stepNotes(distinct)...)
	}
	return t
}

// shownAlready reports whether a comparison has a column for the metric without being asked.
func shownAlready(m metric) bool {
	return slices.Contains([]string{"seconds", "clauses", "conflicts", "nodes", "failures"}, m.Name)
}

func lineColumns(instances [][]cell) []column[line] {
	folder, repeats := commonFolder(instances), namesRepeat(instances)
	median := func(name, metricName string, tasks ...strategy.Goal) column[line] {
		c := medianColumn(name, metricNamed(metricName))
		return numberColumn(name, func(l line) string { return only(tasks == nil || slices.Contains(tasks, l.cell[0].Goal), c.cell(l)) })
	}
	return []column[line]{
		textColumn("instance", func(l line) string { return strings.TrimPrefix(l.cell[0].Instance, folder) }),
		numberColumn("m", func(l line) string { return only(repeats, strconv.Itoa(l.cell[0].M)) }),
		textColumn("task", func(l line) string { return string(l.cell[0].Goal) }),
		textColumn("strategy", func(l line) string { return string(l.cell[0].Strategy) }),
		numberColumn("result", line.result),
		textColumn("agrees", func(l line) string { return yesNo(l.agrees(), "yes", "NO") }),
		textColumn("answered by", func(l line) string { return only(slices.ContainsFunc(l.cell, byGivens), "givens") }),
		numberColumn("success", func(l line) string {
			answered, seeds := l.success()
			return only(seeds > 1, fmt.Sprintf("%d of %d", answered, seeds))
		}).onlyIf(func(l line) bool {
			answered, seeds := l.success()
			return seeds > 1 && answered < seeds
		}),
		numberColumn("found so far", line.soFar),
		median("time", "seconds"),
		numberColumn("95% interval", func(l line) string { return l.bounds(true) }),
		numberColumn("range", func(l line) string { return l.bounds(false) }),
		numberColumn("by seed", line.bySeedRatio),
		numberColumn("vs best", func(l line) string { return l.versus }),
		median("encoding", "encode_seconds", strategy.Solve, strategy.List, strategy.Count),
		median("memory", "peak_bytes"),
		median("variables", "variables").onlyIf(func(l line) bool { return l.cell[0].Goal == strategy.Encode }),
		median("clauses", "clauses"),
		median("conflicts", "conflicts"),
		median("blocking", "blocking_clauses", strategy.List, strategy.Count),
		median("literals", "blocking_literals", strategy.List, strategy.Count),
		numberColumn("nodes", line.nodes),
		median("failures", "failures"),
	}
}

func medianColumn(name string, m metric) column[line] {
	return numberColumn(name, func(l line) string { return m.forPeople(m.median(l.cell)) })
}

// runMedians are the columns of the CSV for a whole cell: the median of a measurement, or else each value once.
func runMedians() []column[line] {
	labels := []string{"n", "m", "seed", "repeat", "symmetries", "threads"}
	return text.Map(runColumns(), func(c column[Run]) column[line] {
		if c.Numeric && !slices.Contains(labels, c.Name) {
			return medianColumn(c.Name, metric{c})
		}
		return column[line]{Column: c.Column, cell: func(l line) string {
			alike := groupBy(where(l.cell, func(r Run) bool { return c.cell(r) != "" }), c.cell)
			return strings.Join(text.Map(alike, func(runs []Run) string { return c.cell(runs[0]) }), ", ")
		}}
	})
}

func only(wanted bool, cell string) string {
	if wanted {
		return cell
	}
	return ""
}

// commonFolder returns the start that the paths of all the instances share.
func commonFolder(instances [][]cell) string {
	if len(instances) == 0 {
		return ""
	}
	folder := instances[0][0][0].Instance
	for _, cells := range instances {
		for folder != "" && (!strings.HasPrefix(cells[0][0].Instance, folder) || !strings.ContainsAny(folder[len(folder)-1:], `/\`)) {
			folder = folder[:len(folder)-1]
		}
	}
	return folder
}

// trials are what a win rests on: the seeds if they matter, and otherwise the runs, which differ only by noise.
func (c cell) trials() measurements {
	if c.seedsMatter() {
		return wholeTime().samples(c)
	}
	return wholeTime().over(c)
}

// rank compares each cell's median time with the least.
func rank(cells []cell) []line {
	lines, trials := make([]line, len(cells)), make([]measurements, len(cells))
	var answered []int
	for i, c := range cells {
		lines[i], trials[i] = line{cell: c}, c.trials()
		if finite(trials[i].median()) {
			answered = append(answered, i)
		}
	}
	made := slices.DeleteFunc(slices.Clone(trials), func(s measurements) bool { return len(s) == 0 })
	if len(made) < 2 || len(answered) == 0 {
		return lines
	}
	best := slices.MinFunc(answered, func(a, b int) int { return cmp.Compare(trials[a].median(), trials[b].median()) })
	for _, i := range answered {
		lines[i].versus = threeDigits(trials[i].median()/trials[best].median(), "x")
	}
	if len(trials[best]) < runsForWin {
		return lines
	}
	if !slices.ContainsFunc(made, func(s measurements) bool { return len(s) < runsForWin && finite(s.median()) }) {
		lines[best].versus = "fastest"
	}
	for _, i := range answered {
		if i != best && len(trials[i]) >= runsForWin && !trials[best].beats(trials[i]) {
			lines[i].versus, lines[best].versus = "tie", "tie"
		}
	}
	return lines
}

// soFar is how many boards the stopped runs of a list or a count had found.
func (l line) soFar() string {
	stopped := where(l.cell, func(r Run) bool { return !r.Finished() && r.BoardsFound != "" && r.Goal != strategy.Solve })
	return whole(metricNamed("boards_found").over(stopped).median())
}

// nodes is their median. Where a heuristic mostly did not answer, the steps that it took are a lower bound.
func (l line) nodes() string {
	m := metricNamed("nodes")
	median := m.median(l.cell)
	if !math.IsInf(median, 1) || l.cell[0].Strategy.Steps() == "" {
		return m.forPeople(median)
	}
	var taken measurements
	for _, r := range l.made() {
		if r.Nodes == nil {
			return ""
		}
		taken = append(taken, float64(*r.Nodes))
	}
	slices.Sort(taken)
	return "at least " + m.forPeople(taken.median())
}

// result is the answer, or how the runs ended, with their numbers if they did not all end alike.
func (l line) result() string {
	ending := func(r Run) string {
		switch {
		case r.Wrong:
			return "wrong"
		case r.Limited:
			return "first " + string(r.BoardsFound)
		case r.Answered() && r.Goal != strategy.Solve:
			return string(r.Result)
		}
		return string(r.Status)
	}
	groups := groupBy(l.cell, ending)
	if len(groups) == 1 {
		return ending(l.cell[0])
	}
	return strings.Join(text.Map(groups, func(runs cell) string { return fmt.Sprintf("%s (%s)", ending(runs[0]), text.Plural(len(runs), "run")) }), ", ")
}

// bounds writes the interval of the time, or its range, if that is the one that the line has.
func (l line) bounds(wantInterval bool) string {
	low, high, isInterval := wholeTime().bounds(l.cell)
	if isInterval != wantInterval || len(l.made()) < 2 || !finite(low) {
		return ""
	}
	from, to := Duration(low), cmp.Or(Duration(high), "no answer")
	if number, unit, _ := strings.Cut(from, " "); strings.HasSuffix(to, " "+unit) {
		from = number
	}
	return from + " to " + to
}

// bySeedRatio is the median time of the slowest seed over that of the fastest.
func (l line) bySeedRatio() string {
	seeds := wholeTime().samples(l.cell)
	return only(len(seeds) > 1, threeDigits(seeds.quantile(1)/seeds.quantile(0), "x"))
}
