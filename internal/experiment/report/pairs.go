package report

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/nqueens/nqueens/internal/experiment"
)

// A pair is a strategy's cost beside the baseline's on one instance, as the logarithm of their ratio.
type pair struct {
	// log is NaN if neither answered, or if one did not and nothing bounds its cost.
	// A time-out enters with its limit, which makes log a bound.
	log float64
	// lost and won count the seeds on which only the baseline answered, and only the strategy.
	lost, won int
	zero      bool // one of the costs was 0
}

func (p pair) censored() bool { return p.lost+p.won > 0 }

// unanswered reports a tie between two runs with no answer.
func (p pair) unanswered() bool { return math.IsNaN(p.log) && !p.censored() }

// sign is positive if the strategy's figure is the greater. No answer is greater than any.
func (p pair) sign() float64 {
	if p.lost != p.won {
		return float64(p.lost - p.won)
	}
	if p.censored() || p.unanswered() {
		return 0
	}
	return p.log
}

// pairsOf has a pair for each seed that two cells share, or one for the whole cells if seeds change nothing.
func (m metric) pairsOf(own, base cell, limit time.Duration) (pairs []pair) {
	if own.seedsMatter() || base.seedsMatter() {
		rivals := map[uint64]cell{}
		for _, runs := range base.bySeed() {
			rivals[runs[0].Seed] = runs
		}
		for _, runs := range own.bySeed() {
			if rival := rivals[runs[0].Seed]; rival != nil {
				pairs = append(pairs, m.pairOf(runs, rival, limit))
			}
		}
	}
	if len(pairs) < 2 {
		return []pair{m.pairOf(own, base, limit)}
	}
	return pairs
}

func (m metric) pairOf(own, base cell, limit time.Duration) pair {
	bound := func(c cell) float64 {
		failed := slices.ContainsFunc(c, func(r Run) bool { return !finite(m.of(r)) && r.Status != experiment.Timeout })
		if m.Name != "seconds" || failed || limit == 0 {
			return math.NaN()
		}
		// Where half of the runs answered, the median is bounded by less than the limit.
		capped := m.samples(c)
		for i := range capped {
			capped[i] = min(capped[i], limit.Seconds())
		}
		return capped.median()
	}
	var p pair
	a, b := m.median(own), m.median(base)
	switch {
	case !finite(a) && !finite(b):
		return pair{log: math.NaN()}
	case !finite(a):
		p.lost, a = 1, bound(own)
	case !finite(b):
		p.won, b = 1, bound(base)
	}
	if m.isTime() {
		const tick = 1e-9
		a, b = max(a, tick), max(b, tick)
	} else if a == 0 || b == 0 {
		p.zero, a, b = true, a+1, b+1
	}
	p.log = math.Log(a / b)
	return p
}

// pooled makes one pair of an instance's seeds, which share its luck and so are not independent of each other.
func pooled(pairs []pair) (all pair) {
	var logs []float64
	for _, p := range pairs {
		all.lost, all.won, all.zero = all.lost+p.lost, all.won+p.won, all.zero || p.zero
		if !p.unanswered() {
			logs = append(logs, p.log)
		}
	}
	all.log = stat.Mean(logs, nil)
	return all
}
