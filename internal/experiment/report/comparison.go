package report

import (
	"cmp"
	"fmt"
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
	times  measurements
	versus string
}

// comparisonTable keeps to the width of a page if it is narrow.
func comparisonTable(r *Result, instances [][]cell, distinct []Run, narrow bool) table.Table {
	var lines []line
	for _, cells := range instances {
		lines = append(lines, rank(cells)...)
	}
	folder, repeats := commonFolder(instances), namesRepeat(instances)
	blocking := func(name string, figure func(Run) *uint64) column[line] {
		return numberColumn(name, func(l line) string { return only(l.cell[0].Goal != strategy.Solve, whole(medianOf(l.cell, figure))) })
	}
	columns := []column[line]{
		textColumn("instance", func(l line) string { return strings.TrimPrefix(l.cell[0].Instance, folder) }),
		numberColumn("m", func(l line) string { return only(repeats, strconv.Itoa(l.cell[0].M)) }),
		textColumn("task", func(l line) string { return string(l.cell[0].Goal) }),
		textColumn("strategy", func(l line) string { return string(l.cell[0].Strategy) }),
		numberColumn("result", line.result),
		textColumn("agrees", func(l line) string { return yesNo(l.agrees(), "yes", "NO") }),
		numberColumn("found so far", line.soFar),
		numberColumn("time", func(l line) string { return Duration(l.times.median()) }),
		numberColumn("spread", func(l line) string { return l.times.spread() }),
		numberColumn("by seed", func(l line) string { return threeDigits(l.luck(), "x") }),
		numberColumn("vs best", func(l line) string { return l.versus }),
		numberColumn("encoding", func(l line) string {
			return only(l.cell[0].Goal != strategy.Encode, Duration(medianOf(l.cell, func(r Run) *float64 { return r.EncodeSeconds })))
		}),
		numberColumn("memory", func(l line) string {
			return threeDigits(medianOf(l.cell, func(r Run) *uint64 { return r.PeakBytes })/(1<<20), " MiB")
		}),
		numberColumn("variables", func(l line) string {
			return only(l.cell[0].Goal == strategy.Encode, whole(medianOf(l.cell, func(r Run) *uint64 { return r.Variables })))
		}),
		numberColumn("clauses", func(l line) string { return whole(medianOf(l.cell, func(r Run) *uint64 { return r.Clauses })) }),
		numberColumn("conflicts", func(l line) string { return whole(medianOf(l.cell, func(r Run) *uint64 { return r.Conflicts })) }),
		blocking("blocking", func(r Run) *uint64 { return r.BlockingClauses }),
		blocking("literals", func(r Run) *uint64 { return r.BlockingLiterals }),
		numberColumn("nodes", func(l line) string { return whole(medianOf(l.cell, func(r Run) *uint64 { return r.Nodes })) }),
	}
	var notes []string
	if narrow {
		dropped := []string{"agrees", "found so far", "by seed", "encoding", "memory", "literals", "nodes"}
		if oneGoal(distinct) {
			dropped, notes = append(dropped, "task"), []string{fmt.Sprintf("The task is %s.", distinct[0].Goal)}
		}
		columns = slices.DeleteFunc(columns, func(c column[line]) bool { return slices.Contains(dropped, c.Name) })
	}
	t := tabulateForPeople(lines, columns)
	t.Notes = slices.Concat(notes, runNotes(r, distinct), noiseNotes(lines))
	return t
}

func only(wanted bool, cell string) string {
	if wanted {
		return cell
	}
	return ""
}

// commonFolder returns the start that the paths of all the instances share.
func commonFolder(instances [][]cell) string {
	folder := instances[0][0][0].Instance
	for _, cells := range instances {
		for folder != "" && (!strings.HasPrefix(cells[0][0].Instance, folder) || !strings.ContainsAny(folder[len(folder)-1:], `/\`)) {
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

// soFar is how many boards the stopped runs of a list or a count had found.
func (l line) soFar() string {
	stopped := where(l.cell, func(r Run) bool { return !r.Finished() && r.BoardsFound != "" && r.Goal != strategy.Solve })
	return whole(metricOf(overTime, l.cell).over(stopped).median())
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

// spread is half the range, as a share of the median.
func (s measurements) spread() string {
	percent := 50 * (s[len(s)-1] - s[0]) / s.median()
	if len(s) < 2 || !finite(percent) {
		return ""
	}
	return "±" + rounded(percent, 0, "%")
}
