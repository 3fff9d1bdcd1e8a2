// Package estimate says what a count would find and cost, without doing it.
package estimate

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/random/chain"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/engine/torus"
	"github.com/nqueens/nqueens/internal/search/strategy"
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
	// Time picks the method too, and is a limit for all of the work. How much fits into it depends on the machine.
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

// NewJob returns the job for a problem, with the seed and the threads of some options, or the reason why there is none.
func NewJob(p board.Problem, effort Effort, o strategy.Options) (Job, error) {
	if err := cmp.Or(p.Validate(), o.Validate(), effort.Validate()); err != nil {
		return Job{}, err
	}
	if err := effort.Takes(p); err != nil && !torus.IsRefuted(p) {
		return Job{}, engine.Classed(err, strategy.ErrUnsupported)
	}
	return Job{Problem: p, Effort: effort, Seed: o.Seed, Workers: o.Threads()}, nil
}

// An estimator is a Job under way.
type estimator struct {
	Job
	deadline time.Time // only with a Time
	met      *boardSet // by any method
}

// Solutions estimates their number, for a problem that the Effort Takes.
func (j Job) Solutions(ctx context.Context) (Result, error) {
	if j.Progress == nil {
		j.Progress = func(float64) {}
	}
	e := estimator{j, time.Now().Add(j.Time), newBoardSet()}
	if j.Time > 0 { // The clock says how far the work is, whatever the methods think.
		e.Progress = func(float64) { j.Progress(min(1-time.Until(e.deadline).Seconds()/j.Time.Seconds(), 1)) }
	}
	r, err := e.solutions(ctx)
	if err != nil {
		return Result{}, err
	}
	return r.atLeast(e.met.size()), nil
}

func (e estimator) solutions(ctx context.Context) (Result, error) {
	canProbe := e.Problem.Left() <= remainder.MaxMask
	contradicts := e.Problem.Contradiction() != nil || torus.IsRefuted(e.Problem)
	if canProbe && e.Probes > 0 && !contradicts {
		return e.probeOrAnneal(ctx)
	}
	var pilot Result
	var err error
	if canProbe { // It gives the tree, whatever gives the solutions.
		pilot, err = e.within(ctx, pilotShare, func(ctx context.Context) (Result, error) {
			return e.pilot().probe(ctx, int64(min(cmp.Or(e.Probes, pilotProbes), pilotProbes)))
		})
		if err != nil {
			return Result{}, err
		}
	}
	var r Result
	switch {
	case contradicts:
		r = exactly(new(big.Int))
	case e.Probes > 0 || e.Moves > 0:
		r, err = e.anneal(ctx, cmp.Or(e.Moves, e.defaultMoves()))
	default:
		r, err = e.byBestMethod(ctx, pilot)
	}
	if r.Tree.Probes < pilot.Tree.Probes {
		r.Tree = pilot.Tree
	}
	return r, err
}

// byBestMethod picks one, given the pilot's probes.
func (e estimator) byBestMethod(ctx context.Context, probes Result) (Result, error) {
	const narrow, fewestHits = 0.025, 4
	if !probes.Known() || probes.Doubtful() {
		if r, err := e.exact(ctx); err != nil || r.Known() {
			return r, err
		}
	}
	switch {
	case chain.Takes(e.Problem) != nil:
		return e.probeOrAnneal(ctx)
	case probes.Hits < fewestHits: // They may have been luck.
		return e.fit(ctx, e.anneal, e.defaultMoves())
	case probes.relativeError < narrow:
		return e.probeOrAnneal(ctx)
	}
	// Both could do, so annealing gets about as long as the probes took, and the smaller error wins.
	walks, err := e.within(ctx, pilotShare, func(ctx context.Context) (Result, error) {
		return e.pilot().anneal(ctx, e.movesFor(pilotProbes))
	})
	if err != nil {
		return Result{}, err
	}
	onlyWalksInDoubt := walks.Doubtful() && !probes.Doubtful()
	if walks.Known() && !onlyWalksInDoubt && walks.relativeError <= probes.relativeError {
		return e.fit(ctx, e.anneal, e.defaultMoves())
	}
	return e.probeOrAnneal(ctx)
}

// probeOrAnneal anneals if the probes hit nothing.
func (e estimator) probeOrAnneal(ctx context.Context) (Result, error) {
	probes, err := e.fit(ctx, e.probe, int64(cmp.Or(e.Probes, DefaultProbes)))
	if err != nil || probes.Known() || chain.Takes(e.Problem) != nil {
		return probes, err
	}
	r, err := e.fit(ctx, e.anneal, e.movesFor(max(probes.Probes, pilotProbes)))
	r.Tree = probes.Tree
	return r, err
}

const pilotProbes = 1 << 16

// pilot has its own random numbers, since a result that had been picked for looking good would be biased.
func (e estimator) pilot() estimator {
	e.Seed, e.Progress = ^e.Seed, func(float64) {}
	return e
}

// defaultMoves is for about ±2% up to n=64. The error grows as n over the root of the moves.
func (e estimator) defaultMoves() int64 {
	left := int64(max(e.Problem.Left(), 1))
	return min(left*left<<18, 1<<30)
}

// movesFor returns the moves that take about as long as so many probes.
func (e estimator) movesFor(probes int) int64 {
	left := int64(e.Problem.Left())
	return int64(probes) * max(left*left/16, 4)
}

// Takes reports a valid problem that is too large.
func (e Effort) Takes(p board.Problem) error {
	if p.Left() <= remainder.MaxMask && e.Moves == 0 {
		return nil
	}
	return chain.Takes(p)
}
