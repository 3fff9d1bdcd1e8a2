package estimate

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/nqueens/nqueens/internal/chain"
	"github.com/nqueens/nqueens/internal/parallel"
)

// anneal shares the moves among independent walks. There are more of them once each is slow enough to be a fair estimate by itself.
func (j Job) anneal(ctx context.Context, moves int64) (Result, error) {
	const least, most, large = 16, 1024, 64
	const hurried, slow = 64, 1024 // moves for each square
	space := chain.NewSpace(j.Problem)
	left := int64(max(space.Left(), 1))
	r := Result{Trials: int(min(max(moves/(slow*left*left), least), most)), Effort: Effort{Moves: moves}}
	var logs []float64
	err := parallel.Map(ctx, j.Workers, r.Trials, func(ctx context.Context, i int) (float64, error) {
		return space.Anneal(ctx, moves/int64(r.Trials), j.Seed, uint64(i)), nil
	}, func(log float64) bool {
		if logs = append(logs, log); !math.IsInf(log, -1) {
			r.Hits++
		}
		j.Progress(float64(len(logs)) / float64(r.Trials))
		return true
	})
	if err == nil && r.Hits > 0 {
		r.Logs, r.Doubtful = combine(logs, left >= large, moves/int64(r.Trials) < hurried*left*left)
	}
	return r, err
}

// combine returns the logarithms of the mean of some unbiased estimates, and of its interval.
func combine(logs []float64, large, hurried bool) (_ Value, doubtful bool) {
	const wide, tooWide, enough = 0.5, 6, 6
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
	// Hurried walks spread so far that a mean of few would miss the rare heavy ones. On a large board their logarithms
	// are normal, and Cox's interval allows for those (Land, 1972). The variance is not a number if a walk found nothing.
	if variance := plain.variance(); large && variance > wide && count < 64 {
		return around(top+plain.mean()+variance/2, variance/count+variance*variance/(2*count-2)), variance > tooWide
	}
	mean := weights.mean()
	relative := weights.variance() / (mean * mean)
	return around(top+math.Log(mean), relative/count), count/(1+relative) < enough || hurried && !large
}

// Number returns the one for any of the Logs.
func (r Result) Number(log float64) *big.Float {
	if r.Exact != nil {
		return new(big.Float).SetInt(r.Exact)
	}
	if math.IsInf(log, -1) {
		return new(big.Float)
	}
	whole, part := math.Modf(log / math.Ln2)
	return new(big.Float).SetMantExp(big.NewFloat(math.Exp2(part)), int(whole))
}
