package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/table"
	"github.com/nqueens/nqueens/internal/text"
)

// runTable has a row for each run. Programs rely on its columns: add new ones at the end.
func runTable(runs experiment.Runs) table.Table {
	return tabulate(runs.All(), []column[Run]{
		textColumn("instance", func(r Run) string { return r.Instance }),
		numberColumn("n", func(r Run) string { return strconv.Itoa(r.N) }),
		textColumn("strategy", func(r Run) string { return string(r.Strategy) }),
		textColumn("task", func(r Run) string { return string(r.Goal) }),
		numberColumn("seed", func(r Run) string { return exact("%d", &r.Seed) }),
		textColumn("status", func(r Run) string { return string(r.Status) }),
		numberColumn("result", func(r Run) string { return string(r.Result) }),
		textColumn("agrees", func(r Run) string { return yesNo(r.Agrees, "true", "false") }),
		numberColumn("encode_seconds", func(r Run) string { return exact("%.9f", r.EncodeSeconds) }),
		numberColumn("solve_seconds", func(r Run) string { return exact("%.9f", r.SolveSeconds) }),
		numberColumn("peak_bytes", func(r Run) string { return exact("%d", r.PeakBytes) }),
		numberColumn("variables", func(r Run) string { return exact("%d", r.Variables) }),
		numberColumn("clauses", func(r Run) string { return exact("%d", r.Clauses) }),
		numberColumn("conflicts", func(r Run) string { return exact("%d", r.Conflicts) }),
		numberColumn("decisions", func(r Run) string { return exact("%d", r.Decisions) }),
		numberColumn("nodes", func(r Run) string { return exact("%d", r.Nodes) }),
		numberColumn("propagations", func(r Run) string { return exact("%d", r.Propagations) }),
		numberColumn("repeat", func(r Run) string { return strconv.Itoa(r.Repeat) }),
		textColumn("engine", func(r Run) string { return string(r.Engine) }),
		numberColumn("symmetries", func(r Run) string { return positive(r.Symmetries) }),
		numberColumn("threads", func(r Run) string { return positive(r.Threads) }),
		textColumn("digest", func(r Run) string { return r.Digest }),
		textColumn("expected", func(r Run) string { return r.Expected }),
		numberColumn("m", func(r Run) string { return strconv.Itoa(r.M) }),
		textColumn("note", func(r Run) string { return r.Note }),
	})
}

func positive(v int) string { return strings.TrimPrefix(strconv.Itoa(v), "0") }

// A line is a cell, and how it stands among the others of its instance.
type line struct {
	cell
	times  measurements
	versus string
}

// comparisonTable keeps to the width of a page if it is narrow.
func comparisonTable(r *Result, instances [][]cell, distinct []Run, narrow bool) table.Table {
	var lines []line
	for _, cells := range instances {
		lines = append(lines, rank(cells)...)
	}
	folder := commonFolder(lines)
	columns := []column[line]{
		textColumn("instance", func(l line) string { return strings.TrimPrefix(l.cell[0].Instance, folder) }),
		textColumn("task", func(l line) string { return string(l.cell[0].Goal) }),
		textColumn("strategy", func(l line) string { return string(l.cell[0].Strategy) }),
		numberColumn("result", line.result),
		textColumn("agrees", func(l line) string { return yesNo(l.agrees(), "yes", "NO") }),
		numberColumn("time", func(l line) string { return Duration(l.times.median()) }),
		numberColumn("spread", func(l line) string { return l.times.spread() }),
		numberColumn("by seed", func(l line) string { return threeDigits(l.luck(), "x") }),
		numberColumn("vs best", func(l line) string { return l.versus }),
		numberColumn("encoding", func(l line) string {
			return Duration(medianOf(l.cell, func(r Run) *float64 { return r.EncodeSeconds }))
		}),
		numberColumn("memory", func(l line) string {
			return threeDigits(medianOf(l.cell, func(r Run) *uint64 { return r.PeakBytes })/(1<<20), " MiB")
		}),
		numberColumn("clauses", func(l line) string { return whole(medianOf(l.cell, func(r Run) *uint64 { return r.Clauses })) }),
		numberColumn("conflicts", func(l line) string { return whole(medianOf(l.cell, func(r Run) *uint64 { return r.Conflicts })) }),
		numberColumn("nodes", func(l line) string { return whole(medianOf(l.cell, func(r Run) *uint64 { return r.Nodes })) }),
	}
	var notes []string
	if narrow {
		dropped := []string{"agrees", "by seed", "encoding", "memory", "nodes"}
		if oneGoal(distinct) {
			dropped, notes = append(dropped, "task"), []string{fmt.Sprintf("The task is %s.", distinct[0].Goal)}
		}
		columns = slices.DeleteFunc(columns, func(c column[line]) bool { return slices.Contains(dropped, c.Name) })
	}
	t := tabulateForPeople(lines, columns)
	t.Notes = slices.Concat(notes, runNotes(r, distinct), noiseNotes(lines))
	return t
}

// commonFolder returns the start that the paths of all the instances share.
func commonFolder(lines []line) string {
	folder := lines[0].cell[0].Instance
	for _, l := range lines {
		for folder != "" && (!strings.HasPrefix(l.cell[0].Instance, folder) || !strings.ContainsAny(folder[len(folder)-1:], `/\`)) {
			folder = folder[:len(folder)-1]
		}
	}
	return folder
}

// rank compares each cell's median with the least.
func rank(cells []cell) []line {
	lines := make([]line, len(cells))
	for i, c := range cells {
		lines[i] = line{cell: c, times: c.times()}
	}
	best := slices.MinFunc(lines, func(a, b line) int { return cmp.Compare(a.times.median(), b.times.median()) })
	if len(lines) == 1 || !finite(best.times.median()) {
		return lines
	}
	tied := func(l line) bool {
		return len(l.times) >= runsForWin && l.cell[0].Strategy != best.cell[0].Strategy && !best.times.beats(l.times)
	}
	for i, l := range lines {
		isBest := l.cell[0].Strategy == best.cell[0].Strategy
		switch {
		case !finite(l.times.median()):
		case tied(l), isBest && slices.ContainsFunc(lines, tied):
			lines[i].versus = "tie"
		case isBest && len(l.times) >= runsForWin:
			lines[i].versus = "fastest"
		default:
			lines[i].versus = threeDigits(l.times.median()/best.times.median(), "x")
		}
	}
	return lines
}

// result is the answer, or how the runs ended, with their numbers if they did not all end alike.
func (l line) result() string {
	ending := func(r Run) string {
		if r.Answered() && r.Goal != strategy.Solve {
			return string(r.Result)
		}
		return string(r.Status)
	}
	groups := groupBy(l.cell, ending)
	if len(groups) == 1 {
		return ending(l.cell[0])
	}
	return strings.Join(text.Map(groups, func(runs cell) string { return fmt.Sprintf("%s (%d runs)", ending(runs[0]), len(runs)) }), ", ")
}

// spread is half the range, as a share of the median.
func (s measurements) spread() string {
	percent := 50 * (s[len(s)-1] - s[0]) / s.median()
	if len(s) < 2 || !finite(percent) {
		return ""
	}
	return "±" + rounded(percent, 0, "%")
}

// A standing is a strategy's record over all instances.
type standing struct {
	strategy          strategy.Spec
	solved, instances int
	// par2 has a PAR-2 score for the best run on every instance, one for the second best, and so on.
	par2 measurements
	rank string
}

// summaryTable ranks the strategies by instances solved, and then by PAR-2: the
// mean time, with twice the time-out for a run that gave no answer.
func summaryTable(instances [][]cell, s experiment.Settings) table.Table {
	penalty := math.Inf(1)
	if s.Timeout > 0 {
		penalty = 2 * s.Timeout.Seconds()
	}
	var standings []standing
	for _, cells := range groupBy(slices.Concat(instances...), func(c cell) strategy.Spec { return c[0].Strategy }) {
		st := standing{strategy: cells[0][0].Strategy, instances: len(cells)}
		rounds := len(slices.MinFunc(cells, func(a, b cell) int { return len(a) - len(b) }))
		st.par2 = make(measurements, rounds)
		for _, c := range cells {
			times := c.times()
			if finite(times.median()) {
				st.solved++
			}
			for i := range st.par2 {
				st.par2[i] += min(times[i], penalty) / float64(len(cells))
			}
		}
		standings = append(standings, st)
	}
	slices.SortStableFunc(standings, func(a, b standing) int {
		return cmp.Or(b.solved-a.solved, cmp.Compare(a.par2.median(), b.par2.median()))
	})
	for i := range standings {
		standings[i].rank = strconv.Itoa(i + 1)
		if i > 0 && standings[i-1].ties(standings[i]) {
			standings[i-1].rank = "=" + strings.TrimPrefix(standings[i-1].rank, "=")
			standings[i].rank = standings[i-1].rank
		}
	}
	t := tabulateForPeople(standings, []column[standing]{
		numberColumn("rank", func(s standing) string { return s.rank }),
		textColumn("strategy", func(s standing) string { return string(s.strategy) }),
		numberColumn("solved", func(s standing) string { return fmt.Sprintf("%d of %d", s.solved, s.instances) }),
		numberColumn("PAR-2", func(s standing) string { return Duration(s.par2.median()) }),
		numberColumn("spread", func(s standing) string { return s.par2.spread() }),
	})
	t.Notes = []string{"PAR-2 is the mean time, with twice the time-out for a run that gave no answer."}
	if s.Timeout == 0 {
		t.Notes = []string{"With no time-out, PAR-2 is the mean time, and is left out unless every run answered."}
	}
	return t
}

func (s standing) ties(next standing) bool {
	if len(s.par2) < runsForWin { // The noise is not known, so only the margin can speak.
		return s.solved == next.solved && s.par2.median()*winMargin >= next.par2.median()
	}
	return s.solved == next.solved && !s.par2.beats(next.par2)
}
