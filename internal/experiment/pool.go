package experiment

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A question is what the runs that are judged together have in common.
type question struct {
	label
	goal    strategy.Goal
	k       int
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
	label     // of its first run
	goal      strategy.Goal
	size      int // if the instance is named by it
	isRenamed bool
	runs      []int
}

func (p *pool) add(q question, r Run, yields bool) {
	number, seen := p.numbers[q]
	if !seen {
		number = len(p.instances)
		p.numbers[q] = number
		p.instances = append(p.instances, pooled{label: label{r.Instance, r.N, r.M}, goal: r.Goal, size: math.MaxInt})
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

// nameApart numbers the different problems that go by one name, and says that it did.
// It returns the name that each of them had.
func (p *pool) nameApart() (renamed map[string]string, notes []string) {
	renamed = map[string]string{}
	namesakes := map[question][]int{}
	key := func(in pooled) question {
		return question{label: label{path.Clean(in.name), in.n, in.m}, goal: in.goal}
	}
	for i, in := range p.instances {
		namesakes[key(in)] = append(namesakes[key(in)], i)
	}
	for i := range p.instances {
		in := &p.instances[i]
		all := namesakes[key(*in)]
		if len(all) == 1 {
			continue
		}
		if notes == nil {
			notes = []string{fmt.Sprintf("different problems have one name, and are numbered, as in %s#1 and %[1]s#2", in.name)}
		}
		numbered := fmt.Sprintf("%s#%d", in.name, slices.Index(all, i)+1)
		renamed[numbered] = in.name
		in.name, in.isRenamed = numbered, true
	}
	return renamed, notes
}

// inOrder puts sizes first, from the least.
func (p *pool) inOrder() (runs Runs) {
	slices.SortStableFunc(p.instances, func(a, b pooled) int { return cmp.Compare(a.size, b.size) })
	for number, in := range p.instances {
		for _, place := range in.runs {
			r := p.runs.at(place)
			r.InstanceIndex, r.Instance, r.Sized = number, in.name, r.Sized && !in.isRenamed
			runs.add(r)
		}
	}
	return runs
}
