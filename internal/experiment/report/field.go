package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// A field is the runs that may be held against each other, in a ranking or against a baseline.
type field struct {
	// instances has each problem once, and only the runs that were made.
	instances [][]cell
	// limit is the time-out by which all runs are judged, or 0.
	limit time.Duration
	// notes say what was left out or changed.
	notes []string
}

func fieldOf(instances [][]cell, s experiment.Settings) field {
	f := field{limit: commonLimit(instances, s)}
	problems := groupBy(instances, func(cells []cell) problem { return problemOf(cells[0][0]) })
	settled, late := 0, 0
	for _, alike := range problems {
		runs := slices.Concat(slices.Concat(alike...)...)
		if slices.ContainsFunc(runs, byGivens) {
			settled++
			continue
		}
		runs = runs.made()
		for i, r := range runs {
			hadLonger := r.Timeout == 0 || r.Timeout > f.limit
			if f.limit > 0 && hadLonger && r.Finished() && r.Seconds() > f.limit.Seconds() {
				runs[i].Status = experiment.Timeout
				late++
			}
		}
		if len(runs) > 0 {
			f.instances = append(f.instances, groupBy(runs, func(r Run) strategy.Spec { return r.Strategy }))
		}
	}
	if settled > 0 {
		f.notes = append(f.notes, fmt.Sprintf("Left out: %s that the givens settle.", text.Plural(settled, "instance")))
	}
	if twice := len(instances) - len(problems); twice > 0 {
		f.notes = append(f.notes, fmt.Sprintf("Counted as repeats: %s with the same problem as another.", text.Plural(twice, "instance")))
	}
	if late > 0 {
		f.notes = append(f.notes, fmt.Sprintf("The time-outs differ, so all runs are held to %s, which makes a time-out of %s.", f.limit, text.Plural(late, "later answer")))
	}
	return f
}

// A problem is what makes two instances one sample.
type problem struct {
	hash  uint64
	goal  strategy.Goal
	index int // only if there is no hash
}

func problemOf(r Run) problem {
	if r.InstanceHash == 0 {
		return problem{goal: r.Goal, index: r.InstanceIndex}
	}
	return problem{hash: r.InstanceHash, goal: r.Goal}
}

// commonLimit returns the shortest limit that stopped a run, since nobody knows what that run would have done later.
func commonLimit(instances [][]cell, s experiment.Settings) (limit time.Duration) {
	for _, c := range slices.Concat(instances...) {
		for _, r := range c {
			if own := cmp.Or(r.Timeout, s.Timeout); r.Status == experiment.Timeout && (limit == 0 || own < limit) {
				limit = own
			}
		}
	}
	if limit > 0 {
		return limit
	}
	for _, c := range slices.Concat(instances...) { // None was stopped, so any limit will do that none passed.
		if slices.ContainsFunc(c, func(r Run) bool { return r.Finished() && r.Seconds() > s.Timeout.Seconds() }) {
			return 0
		}
	}
	return s.Timeout
}

// lacks reports whether some run of the strategy ended without the figure.
func (f field) lacks(spec strategy.Spec, m metric) bool {
	return slices.ContainsFunc(f.instances, func(cells []cell) bool {
		c := cellOf(cells, spec)
		return c != nil && len(m.over(c)) == 0
	})
}

// ranBy returns the instances that all these strategies ran.
func (f field) ranBy(specs ...strategy.Spec) [][]cell {
	return slices.DeleteFunc(slices.Clone(f.instances), func(cells []cell) bool {
		return slices.ContainsFunc(specs, func(spec strategy.Spec) bool { return cellOf(cells, spec) == nil })
	})
}

func specsOf(runs []Run) []strategy.Spec {
	return text.Map(strategiesOf(runs), func(name string) strategy.Spec { return strategy.Spec(name) })
}
