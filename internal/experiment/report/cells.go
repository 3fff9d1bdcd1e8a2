package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A cell is all the runs of one strategy on one instance: its repeats and seeds.
type cell []Run

// cellsOf returns the cells of each instance.
func cellsOf(r *Result) (instances [][]cell) {
	for runs := range r.Runs.ByInstance() {
		instances = append(instances, groupBy(cell(runs), func(r Run) strategy.Spec { return r.Strategy }))
	}
	return instances
}

// groupBy returns the groups in the order of their first members.
func groupBy[Group ~[]T, T any, Key comparable](items Group, key func(T) Key) (groups []Group) {
	index := map[Key]int{}
	for _, item := range items {
		i, seen := index[key(item)]
		if !seen {
			i, index[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// ifFinished takes a run with no answer, or a disputed one, to cost +Inf.
func ifFinished(r Run, cost float64) float64 {
	if !r.Finished() || r.Agrees == experiment.Disputed {
		return math.Inf(1)
	}
	return cost
}

// wasMade reports whether the strategy really ran: not run is not failed, and what the givens settle is nobody's work.
func wasMade(r Run) bool {
	return r.Status != experiment.Skipped && r.Status != experiment.Unsupported && !byGivens(r)
}

func byGivens(r Run) bool { return r.AnsweredBy == experiment.Givens }

// made returns the runs that have costs.
func (c cell) made() cell { return where(c, wasMade) }

// cellOf returns a strategy's cell among those of an instance, or nil.
func cellOf(cells []cell, spec strategy.Spec) cell {
	for _, c := range cells {
		if c[0].Strategy == spec {
			return c
		}
	}
	return nil
}

func (c cell) agrees() (all experiment.Agreement) {
	for _, r := range c {
		all = max(all, r.Agrees)
	}
	return all
}

func (c cell) bySeed() []cell { return groupBy(c.made(), func(r Run) uint64 { return r.Seed }) }

// seedsMatter reports whether the cell's seeds are different searches, and so independent samples.
func (c cell) seedsMatter() bool {
	seeds := c.bySeed()
	if len(seeds) < 2 || slices.ContainsFunc(c, func(r Run) bool { return r.SeedUnused }) {
		return false
	}
	var first string
	for _, runs := range seeds {
		finished := where(runs, Run.Finished) // The counters of a stopped run depend on the clock.
		if len(finished) == 0 {
			return true
		}
		counters := countersOf(finished[0])
		if first = cmp.Or(first, counters); counters == "" || counters != first {
			return true
		}
	}
	return false
}

// countersOf returns text that two runs of one search share. It is "" if the
// counters are so small that other searches would have them too, as with an answer at the root node.
func countersOf(r Run) string {
	const telling = 10
	var all []string
	isTelling := false
	for _, counter := range []*uint64{r.Conflicts, r.Decisions, r.Propagations, r.Nodes, r.Failures} {
		all = append(all, exact("%d", counter))
		isTelling = isTelling || counter != nil && *counter >= telling
	}
	return only(isTelling, strings.Join(all, " "))
}

// success returns how many of the seeds answered, of how many. Seeds that change nothing are one.
func (c cell) success() (answered, seeds int) {
	samples := wholeTime().samples(c)
	for _, seconds := range samples {
		if finite(seconds) {
			answered++
		}
	}
	return answered, len(samples)
}
