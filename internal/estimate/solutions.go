// Package estimate says what a count would find and cost, without doing it.
package estimate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/chain"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/strategy"
)

// The default and the limits of an Effort.
const (
	DefaultProbes = 1 << 22
	MostProbes    = 2_000_000_000
	MostMoves     = 1e15
)

// An Effort says how much work to do, by one of its fields. With none, the method is picked and has its default.
type Effort struct {
	Probes int
	Moves  int64 // of annealing
	// Time picks the method too. How much fits into it depends on the machine.
	Time time.Duration
}

// Validate reports an Effort that says two things, or one that is out of range.
func (e Effort) Validate() error {
	given := slices.DeleteFunc([]int64{int64(e.Probes), e.Moves, int64(e.Time)}, func(amount int64) bool { return amount == 0 })
	switch {
	case len(given) > 1:
		return errors.New("an estimate takes only one of a time, a number of probes and a number of moves")
	case len(given) == 1 && given[0] < 0, e.Probes > MostProbes, e.Moves > MostMoves:
		return errors.New("the time, the probes or the moves are out of range")
	}
	return nil
}

// A Job is the making of one estimate.
type Job struct {
	Problem board.Problem
	Effort
	Seed     uint64
	Workers  int
	Progress func(done float64)
}

// A Result is an estimate of the solutions, and how it was made.
type Result struct {
	// Logs are natural logarithms, since the numbers pass any float64.
	Logs Value
	// Exact is the number itself, if there was no need to estimate it.
	Exact *big.Int
	// Trials are probes or walks, and Hits those that reached a solution.
	Trials, Hits int
	// Doubtful says that a few trials have most of the weight, so that the interval may well miss.
	Doubtful bool
	// Effort repeats this result. It has no Time.
	Effort
	// Tree has no Probes if over 64 queens are left.
	Tree Tree
}

// Known reports whether the Logs mean anything. To meet no solution is no evidence of none.
func (r Result) Known() bool { return r.Exact != nil || r.Hits > 0 }

// Solutions estimates their number, for a problem that the Effort Takes.
func (j Job) Solutions(ctx context.Context) (r Result, err error) {
	if j.Progress == nil {
		j.Progress = func(float64) {}
	}
	deadline, left := time.Now().Add(j.Time), j.Problem.Left()
	contradicts := j.Problem.Contradiction() != nil
	var pilot Result
	if left <= remainder.MaxMask && (j.Probes == 0 || contradicts) { // Otherwise there is no tree, or the real probes give it.
		if pilot, err = j.pilot().probe(ctx, int64(min(cmp.Or(j.Probes, pilotProbes), pilotProbes))); err != nil {
			return r, err
		}
	}
	switch picks := j.Probes == 0 && j.Moves == 0; {
	case picks && pilot.Doubtful && j.canCount():
		r, err = j.count(ctx)
	case contradicts, picks && !pilot.Known() && search.Refutes(ctx, j.Problem, j.Workers, min(cmp.Or(j.Time, time.Hour)/4, 2*time.Second)):
		r = exactly(new(big.Int))
	case j.anneals(ctx, pilot):
		r, err = j.work(ctx, Job.anneal, deadline, 1<<18, cmp.Or(j.Moves, defaultMoves(left)))
	default:
		return j.work(ctx, Job.probe, deadline, pilotProbes, int64(cmp.Or(j.Probes, DefaultProbes)))
	}
	r.Tree = pilot.Tree
	return r, err
}

func exactly(total *big.Int) Result {
	count, _ := total.Float64()
	return Result{Logs: Value{math.Log(count), math.Log(count), math.Log(count)}, Exact: total}
}

// canCount is for problems with so few solutions that probes miss them, which often have a small search too.
func (j Job) canCount() bool {
	const nodesPerSecond = 2e7
	return strategy.NodesToCount(j.Problem) <= nodesPerSecond*cmp.Or(j.Time.Seconds(), 10)
}

func (j Job) count(ctx context.Context) (Result, error) {
	r, err := strategy.Choose(j.Problem, strategy.Options{Jobs: j.Workers}, strategy.Count)
	if err != nil {
		return Result{}, err
	}
	total, err := search.Count(ctx, r, search.Watch{Progress: j.Progress})
	if err != nil {
		return Result{}, err
	}
	return exactly(total), nil
}

const pilotProbes = 1 << 16

// pilot has its own random numbers, since a result that had been picked for looking good would be biased.
func (j Job) pilot() Job {
	j.Seed, j.Progress = ^j.Seed, func(float64) {}
	return j
}

// defaultMoves is for about ±2% up to n=64. The error grows as n over the root of the moves.
func defaultMoves(left int) int64 { return min(int64(max(left*left, 1))<<18, 1<<30) }

// anneals picks the method. Where both could do, it gives annealing about as long as the pilot's probes took, and sees which interval is narrower.
func (j Job) anneals(ctx context.Context, probes Result) bool {
	const narrow = 0.05
	left := int64(j.Problem.Left())
	switch {
	case left > remainder.MaxMask || j.Moves > 0:
		return true
	case j.Probes > 0 || probes.spread() < narrow || chain.Takes(j.Problem) != nil:
		return false
	}
	walks, _ := j.pilot().anneal(ctx, pilotProbes*max(left*left/16, 4)) // The real work will see that the context has ended.
	return walks.spread() <= probes.spread()
}

// spread is how far the interval reaches above the estimate, or more if that is in doubt.
func (r Result) spread() float64 {
	switch {
	case !r.Known():
		return math.Inf(1)
	case r.Doubtful:
		return 1 + r.Logs.High - r.Logs.Mean
	}
	return r.Logs.High - r.Logs.Mean
}

// work does a fixed amount by a method. With a Time it does what will fit by the deadline, going by ever larger trials.
func (j Job) work(ctx context.Context, method func(Job, context.Context, int64) (Result, error), deadline time.Time, least, amount int64) (Result, error) {
	for trial := least; j.Time > 0; trial *= 2 {
		start := time.Now()
		if _, err := method(j.pilot(), ctx, trial); err != nil {
			return Result{}, err
		}
		if took, left := time.Since(start), time.Until(deadline); 32*took > left || took > time.Second {
			amount = max(int64(min(float64(trial)*left.Seconds()/took.Seconds(), MostMoves)), least)
			break
		}
	}
	return method(j, ctx, amount)
}

func (j Job) probe(ctx context.Context, probes int64) (Result, error) {
	const enough = 100
	tree, err := Probe(ctx, j.Problem, int(min(probes, MostProbes)), j.Seed, j.Workers, j.Progress)
	v := tree.Solutions
	// The variance tells how many equal weights would be as good as those that the probes have.
	deviation := (v.High - v.Mean) / (1.96 * v.Mean)
	return Result{
		Logs: Value{math.Log(v.Mean), math.Log(v.Low), math.Log(v.High)}, Trials: tree.Probes, Hits: tree.Hits,
		Doubtful: tree.Hits < enough || 1/(deviation*deviation) < enough, Effort: Effort{Probes: tree.Probes}, Tree: tree,
	}, err
}

// Takes reports a valid problem that is too large.
func (e Effort) Takes(p board.Problem) error {
	if p.Left() <= remainder.MaxMask && e.Moves == 0 {
		return nil
	}
	return chain.Takes(p)
}
