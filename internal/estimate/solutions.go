// Package estimate says what a count would find and cost, without doing it.
package estimate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/chain"
	"github.com/nqueens/nqueens/internal/remainder"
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
	// Logs are natural logarithms, since the numbers pass any float64. They mean nothing if no trial has Hit.
	Logs Value
	// Trials are probes or walks, and Hits those that reached a solution.
	Trials, Hits int
	// Doubtful says that a few trials have most of the weight, so that the interval may well miss.
	Doubtful bool
	// Effort repeats this result. It has no Time.
	Effort
	// Tree has no Probes if over 64 queens are left.
	Tree Tree
}

// Solutions estimates their number, for a problem that the Effort Takes. One with a Contradiction has none, and needs no Trials.
func (j Job) Solutions(ctx context.Context) (r Result, err error) {
	if none := math.Inf(-1); j.Problem.Contradiction() != nil {
		return Result{Logs: Value{none, none, none}}, ctx.Err()
	}
	if j.Progress == nil {
		j.Progress = func(float64) {}
	}
	start, left := time.Now(), j.Problem.Left()
	var pilot Result
	anneals := left > remainder.MaxMask || j.Moves > 0
	if left <= remainder.MaxMask && j.Probes == 0 {
		if pilot, err = j.pilot().probe(ctx, pilotProbes); err == nil && !anneals && j.Problem.N <= chain.MaxSize {
			anneals, err = j.annealingWins(ctx, pilot)
		}
	}
	run, work, least := Job.probe, int64(cmp.Or(j.Probes, DefaultProbes)), int64(pilotProbes)
	if anneals {
		run, work, least = Job.anneal, cmp.Or(j.Moves, defaultMoves(left)), 1<<18
	}
	if err == nil && j.Time > 0 {
		work, err = fit(start.Add(j.Time), least, func(work int64) error { _, err := run(j.pilot(), ctx, work); return err })
	}
	if err != nil {
		return r, err
	}
	if r, err = run(j, ctx, work); anneals {
		r.Tree = pilot.Tree
	}
	return r, err
}

const pilotProbes = 1 << 16

// pilot has its own random numbers, since a result that had been picked for looking good would be biased.
func (j Job) pilot() Job {
	j.Seed, j.Progress = ^j.Seed, func(float64) {}
	return j
}

// defaultMoves is for about ±2% up to n=64. The error grows as n over the root of the moves.
func defaultMoves(left int) int64 { return min(int64(max(left*left, 1))<<18, 1<<30) }

// annealingWins gives it about as long as some probes took, and sees which interval is narrower.
func (j Job) annealingWins(ctx context.Context, probes Result) (bool, error) {
	const narrow = 0.05
	if probes.spread() < narrow {
		return false, nil
	}
	left := int64(j.Problem.Left())
	walks, err := j.pilot().anneal(ctx, pilotProbes*max(left*left/16, 4))
	return walks.spread() < probes.spread(), err
}

// spread is how far the interval reaches above the estimate, or more if that is in doubt.
func (r Result) spread() float64 {
	switch {
	case r.Hits == 0:
		return math.Inf(1)
	case r.Doubtful:
		return 1 + r.Logs.High - r.Logs.Mean
	}
	return r.Logs.High - r.Logs.Mean
}

// fit returns how much work can be done by a deadline, from the times of ever larger trials.
func fit(deadline time.Time, least int64, try func(work int64) error) (int64, error) {
	for work := least; ; work *= 2 {
		start := time.Now()
		if err := try(work); err != nil {
			return 0, err
		}
		if took, left := time.Since(start), time.Until(deadline); 32*took > left || took > time.Second {
			return max(int64(min(float64(work)*left.Seconds()/took.Seconds(), MostMoves)), least), nil
		}
	}
}

func (j Job) probe(ctx context.Context, probes int64) (Result, error) {
	const enough = 100
	tree, err := Probe(ctx, j.Problem, int(min(probes, MostProbes)), j.Seed, j.Workers, j.Progress)
	v := tree.Solutions
	// The variance tells how many equal weights would be as good as those that the probes have.
	equal := math.Pow(1.96*v.Mean/(v.High-v.Mean), 2)
	return Result{
		Logs: Value{math.Log(v.Mean), math.Log(v.Low), math.Log(v.High)}, Trials: tree.Probes, Hits: tree.Hits,
		Doubtful: tree.Hits < enough || equal < enough, Effort: Effort{Probes: tree.Probes}, Tree: tree,
	}, err
}

// Takes reports a valid problem that is too large.
func (e Effort) Takes(p board.Problem) error {
	if p.Left() <= remainder.MaxMask && e.Moves == 0 {
		return nil
	}
	return chain.Takes(p)
}
