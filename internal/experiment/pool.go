package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A question is what the runs that are judged together have in common.
type question struct {
	label
	goal    strategy.Goal
	problem string // tells those of one label apart
}

// A pool sorts runs by their instances.
type pool struct {
	runs      Runs
	yielding  []bool // for each run, that any other of its slot takes its place
	instances []pooled
	numbers   map[question]int // of the instances
	places    map[slot]int     // of the runs
}

type pooled struct {
	size int // if the instance is named by it
	runs []int
}

func (p *pool) add(q question, r Run, yields bool) {
	number, seen := p.numbers[q]
	if !seen {
		number, p.numbers[q], p.instances = len(p.instances), len(p.instances), append(p.instances, pooled{size: math.MaxInt})
	}
	in := &p.instances[number]
	if r.Sized {
		in.size = r.N
	}
	for ; ; r.Repeat++ {
		place, taken := p.places[r.slot(number)]
		if !taken {
			p.places[r.slot(number)], in.runs, p.yielding = len(p.runs), append(in.runs, len(p.runs)), append(p.yielding, yields)
			p.runs.add(r)
			return
		}
		if held := p.runs.at(place); p.yielding[place] || held.Status == r.Status && held.Seconds() == r.Seconds() {
			r.Index, p.yielding[place] = place, yields
			p.runs.put(r)
			return
		} else if yields {
			return
		}
	}
}

// inOrder puts sizes first, from the least.
func (p *pool) inOrder() (runs Runs) {
	slices.SortStableFunc(p.instances, func(a, b pooled) int { return cmp.Compare(a.size, b.size) })
	for number, in := range p.instances {
		for _, place := range in.runs {
			r := p.runs.at(place)
			r.InstanceIndex = number
			runs.add(r)
		}
	}
	return runs
}
