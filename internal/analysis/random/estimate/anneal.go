package estimate

import (
	"context"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/analysis/random/chain"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// anneal shares the moves among independent walks. There are more of them once each is slow enough to be a fair estimate by itself.
func (e estimator) anneal(ctx context.Context, moves int64) (Result, error) {
	const least, most, large = 16, 1024, 64
	const hurried, slow = 64, 1024 // moves for each square
	space := chain.NewSpace(e.Problem)
	left := int64(max(space.Left(), 1))
	r := Result{Trials: int(min(max(moves/(slow*left*left), least), most)), Effort: Effort{Moves: moves}}
	perWalk := moves / int64(r.Trials)
	var logs []float64
	err := parallel.Map(ctx, e.Workers, r.Trials, func(ctx context.Context, i int) (float64, error) {
		return space.Anneal(ctx, perWalk, e.Seed, uint64(i), e.met.add), nil
	}, func(log float64) bool {
		logs = append(logs, log)
		if !math.IsInf(log, -1) {
			r.Hits++
		}
		e.Progress(float64(len(logs)) / float64(r.Trials))
		return true
	})
	if err != nil {
		return Result{}, err
	}
	if r.Hits > 0 {
		// Closed squares can make a few rows decide the weight of a walk, which is then far from log-normal.
		// So can clauses, and lines that must each have a queen.
		p := e.Problem
		isOpen := len(p.Blocked) == 0 && len(p.Diagonals) == 0 && len(p.Clauses) == 0
		logNormal := left >= large && isOpen && !p.Rule.Torus && p.Rule.Regions == nil
		r.Logs, r.relativeError = combine(logs, logNormal, perWalk < hurried*left*left)
	}
	return r, nil
}

// combine returns the logarithms of the mean of some unbiased estimates, and of its interval.
func combine(logs []float64, logNormal, hurried bool) (_ Value, relativeError float64) {
	const wide, tooWide = 0.5, 6 // variances of the logarithms
	const manyWalks = 64
	count, top := float64(len(logs)), slices.Max(logs)
	t := 1.96 + (2.372+2.82/(count-1))/(count-1) // Student's quantile, to three decimals from 15 degrees of freedom
	var plain, weights tally
	for _, log := range logs {
		plain.add(log - top)
		weights.add(math.Exp(log - top))
	}
	around := func(mean, variance float64) Value {
		return Value{mean, mean - t*math.Sqrt(variance), mean + t*math.Sqrt(variance)}
	}
	mean := weights.mean()
	relativeError = weights.relativeError()
	logMean := top + math.Log(mean)
	inDoubt := Value{logMean, logMean - math.Log(markovFactor), math.Inf(1)}

	// Hurried walks spread so far that a mean of few would miss the rare heavy ones. On a large board their logarithms
	// are normal, and Cox's interval allows for those (Land, 1972). The variance is not a number if a walk found nothing.
	if variance := plain.variance(); logNormal && variance > wide && count < manyWalks {
		cox := around(top+plain.mean()+variance/2, variance/count+variance*variance/(2*count-2))
		if variance > tooWide {
			return Value{max(cox.Mean, inDoubt.Low), inDoubt.Low, inDoubt.High}, relativeError
		}
		return cox, relativeError
	}
	relative := weights.variance() / (mean * mean)
	if count/(1+relative) < fewestEffective || hurried && !logNormal {
		return inDoubt, relativeError
	}
	return around(logMean, relative/count), relativeError
}
