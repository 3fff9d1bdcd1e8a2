package experiment

import (
	"math"
	"slices"

	"github.com/nqueens/nqueens"
)

// A Cell is all the runs of one strategy on one instance: its repeats and seeds.
type Cell []Run

// Cells returns the cells of each instance.
func Cells(runs []Run) [][]Cell {
	var instances [][]Cell
	for group := range adjacent(runs, func(r Run) int { return r.InstanceIndex }) {
		var cells []Cell
		for _, runs := range groupBy(group, func(r Run) nqueens.Strategy { return r.Strategy }) {
			cells = append(cells, runs)
		}
		instances = append(instances, cells)
	}
	return instances
}

// groupBy returns the groups in the order of their first members.
func groupBy[T any, Key comparable](items []T, key func(T) Key) [][]T {
	var groups [][]T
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

// A Sample is sorted measurements. A run with no answer, or a disputed one, is +Inf in it.
type Sample []float64

func sampleOf(runs []Run, measure func(Run) float64) Sample {
	s := make(Sample, len(runs))
	for i, r := range runs {
		if s[i] = math.Inf(1); r.Answered() && !r.disputed() {
			s[i] = measure(r)
		}
	}
	slices.Sort(s)
	return s
}

// Times returns the seconds of the cell's runs.
func (c Cell) Times() Sample { return sampleOf(c, Run.Seconds) }

// Quantile returns the least measurement that is not below that share of the sample.
func (s Sample) Quantile(share float64) float64 {
	return s[max(int(math.Ceil(share*float64(len(s))-1e-9))-1, 0)]
}

// Median returns the middle measurement, or the mean of the two in the middle.
func (s Sample) Median() float64 { return (s[(len(s)-1)/2] + s[len(s)/2]) / 2 }

// A win needs this many runs on each side, and this margin between the medians.
const (
	runsForWin = 3
	winMargin  = 1.05
)

// beats reports whether s is less than other beyond the noise: in every run, and by a margin.
func (s Sample) beats(other Sample) bool {
	return min(len(s), len(other)) >= runsForWin && s[len(s)-1] < other[0] && s.Median()*winMargin < other.Median()
}

// luck returns the median time of the slowest seed over that of the fastest.
func (c Cell) luck() float64 {
	var medians []float64
	for _, runs := range groupBy(c, func(r Run) uint64 { return r.Seed }) {
		medians = append(medians, Cell(runs).Times().Median())
	}
	if len(medians) < 2 {
		return math.NaN()
	}
	return slices.Max(medians) / slices.Min(medians)
}

// medianOf returns the median of a figure over the answered runs that have it, or NaN.
func medianOf[T figure](runs []Run, figure func(Run) *T) float64 {
	var s Sample
	for _, r := range runs {
		if v := figure(r); v != nil && r.Answered() {
			s = append(s, float64(*v))
		}
	}
	if len(s) == 0 {
		return math.NaN()
	}
	slices.Sort(s)
	return s.Median()
}
