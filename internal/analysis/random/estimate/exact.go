package estimate

import (
	"context"
	"errors"
	"math/big"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// The limits of the searches. They are in steps and not in seconds, so that one seed has one result on any machine.
const (
	listSteps  portfolio.Steps = 1e9
	countSteps portfolio.Steps = 5e9
	mostListed                 = 1000
)

// exact tries to find the number itself, which is often easy where solutions are too rare for random trials.
// If it fails, the result is not Known.
func (e estimator) exact(ctx context.Context) (Result, error) {
	if !e.Problem.Rule.Classic() { // Even an empty board may have no solution.
		r, err := e.within(ctx, listShare, e.refute)
		if err != nil || r.Known() {
			return r, err
		}
	}
	for _, spec := range strategy.RareBoardListers() {
		if !e.worthListing() {
			break
		}
		r, err := e.within(ctx, listShare, func(ctx context.Context) (Result, error) { return e.list(ctx, spec) })
		if err != nil || r.Known() {
			return r, err
		}
	}
	if !e.worthCounting() {
		return Result{}, nil
	}
	return e.within(ctx, countShare, e.count)
}

// refute has a result only if there is no solution.
func (e estimator) refute(ctx context.Context) (Result, error) {
	if e.met.size() > 0 || !search.Refutes(ctx, e.Problem, e.Workers) {
		return Result{}, ctx.Err()
	}
	return exactly(new(big.Int)), nil
}

// worthListing is false of a large board with nothing on it, whose solutions are too many to list under any rule that has some.
func (e estimator) worthListing() bool {
	p := e.Problem
	isBare := p.Givens() == 0 && len(p.Clauses) == 0 && p.Rule.Regions == nil
	if p.Plain() || isBare && p.N > remainder.MaxMask {
		return false
	}
	return p.Left() <= remainder.MaxExamined && e.met.size() < mostListed
}

// list has an exact result if the boards are few.
func (e estimator) list(ctx context.Context, spec strategy.Spec) (Result, error) {
	return withinSteps(ctx, listSteps, func(ctx context.Context) (Result, error) {
		recipe, err := strategy.Choose(e.Problem, strategy.Options{Strategy: spec, Jobs: 1}, strategy.List)
		if err != nil {
			return Result{}, err
		}
		var listed int64
		err = search.First(ctx, recipe, search.Watch{}, mostListed, func(b board.Board) {
			listed++
			e.met.add(b)
		})
		if err != nil || listed == mostListed {
			return Result{}, err
		}
		return exactly(big.NewInt(listed)), nil
	})
}

// worthCounting goes by a rough size of the search, which on a patterned problem can be far too small.
func (e estimator) worthCounting() bool {
	const nodesPerSecond = 2e7
	seconds := float64(countSteps) / 1e9
	if e.Time > 0 {
		seconds = e.Time.Seconds()
	}
	return e.Problem.Left() <= remainder.MaxMask && strategy.NodesToCount(e.Problem) <= nodesPerSecond*seconds
}

// count uses the strategy whose nodes worthCounting has estimated.
func (e estimator) count(ctx context.Context) (Result, error) {
	if e.Time > 0 { // The clock is the limit, so it can have all threads.
		return e.countOn(ctx, e.Workers)
	}
	return withinSteps(ctx, countSteps, func(ctx context.Context) (Result, error) { return e.countOn(ctx, 1) })
}

func (e estimator) countOn(ctx context.Context, threads int) (Result, error) {
	recipe, err := strategy.Choose(e.Problem, strategy.Options{Strategy: strategy.StepCounter, Jobs: threads}, strategy.Count)
	if err != nil {
		return Result{}, err
	}
	total, err := search.Count(ctx, recipe, search.Watch{})
	if err != nil {
		return Result{}, err
	}
	return exactly(total), nil
}

// withinSteps runs a search on one thread. It has no result if it passes the limit, gives up or does not take the problem.
func withinSteps(ctx context.Context, limit portfolio.Steps, run func(context.Context) (Result, error)) (Result, error) {
	limited, cancel := portfolio.WithBudget(ctx, limit)
	defer cancel()
	r, err := run(limited)
	if limited.Err() != nil || errors.Is(err, search.ErrUnknown) || errors.Is(err, strategy.ErrUnsupported) {
		return Result{}, ctx.Err()
	}
	return r, err
}
