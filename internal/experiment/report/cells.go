package report

import (
	"math"
	"slices"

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

// measurements are sorted.
type measurements []float64

// ifFinished takes a run with no answer, or a disputed one, to cost +Inf.
func ifFinished(r Run, cost float64) float64 {
	if !r.Finished() || r.Agrees == experiment.Disputed {
		return math.Inf(1)
	}
	return cost
}

func (c cell) times() (seconds measurements) {
	for _, r := range c {
		seconds = append(seconds, ifFinished(r, r.Seconds()))
	}
	slices.Sort(seconds)
	return seconds
}

func (c cell) agrees() (all experiment.Agreement) {
	for _, r := range c {
		all = max(all, r.Agrees)
	}
	return all
}

// quantile returns the least measurement that is not below that share of them.
func (s measurements) quantile(share float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return s[max(int(math.Ceil(share*float64(len(s))-1e-9))-1, 0)]
}

// median returns the middle measurement, or the mean of the two in the middle, or NaN if there are none.
func (s measurements) median() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return (s[(len(s)-1)/2] + s[len(s)/2]) / 2
}

// A win needs this many runs on each side, and this margin between the medians.
const (
	runsForWin = 3
	winMargin  = 1.05
)

// beats reports whether s is less than other beyond the noise: in every run, and by a margin.
func (s measurements) beats(other measurements) bool {
	return min(len(s), len(other)) >= runsForWin && s[len(s)-1] < other[0] && s.median()*winMargin < other.median()
}

// luck returns the median time of the slowest seed over that of the fastest.
func (c cell) luck() float64 {
	var medians []float64
	for _, runs := range groupBy(c, func(r Run) uint64 { return r.Seed }) {
		medians = append(medians, runs.times().median())
	}
	if len(medians) < 2 {
		return math.NaN()
	}
	return slices.Max(medians) / slices.Min(medians)
}

// medianOf returns the median of a figure over the answered runs that have it, or NaN.
func medianOf[T uint64 | float64](runs []Run, figure func(Run) *T) float64 {
	var s measurements
	for _, r := range runs {
		if v := figure(r); v != nil && r.Finished() {
			s = append(s, float64(*v))
		}
	}
	slices.Sort(s)
	return s.median()
}
