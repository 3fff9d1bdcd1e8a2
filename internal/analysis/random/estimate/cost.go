package estimate

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Patience is how many times its budget Seconds may take, to narrow a wide interval.
const Patience = 15

// Seconds returns the time that a count would take on one thread of this machine. It makes the
// same kind of probe into the real count: it times the engine on random pieces that take a moment.
func Seconds(ctx context.Context, r *strategy.Recipe, seed uint64, budget time.Duration) (Value, error) {
	if r.Can.Has(strategy.SolvesCNF) && r.Cut == nil {
		return Value{}, errors.New("one solver slows down as its blocking clauses pile up, so pieces do not tell its time")
	}
	if r.Can.Has(strategy.CountsWhole) {
		return secondsOfWhole(ctx, r)
	}
	draw, random := cmp.Or[split.Cut](r.Cut, split.Lines{}).Sampler(ctx, r.Problem, r.Selection.SplitBy), rand.New(rand.NewPCG(seed, 0))
	count := search.PieceCounter(r)

	// Pieces grow until they are long enough for the cost of starting one not to matter.
	const longEnough, leastSamples = 4 * time.Millisecond, 8
	var whole, shrunk tally
	nodes := 1e4
	// Slow samples get more time, until the interval is narrow enough to plan by.
	const mostSamples, narrow, hopeless = 2000, 1.15, 1e14 // three million years
	enough := func(spent time.Duration) bool {
		v := whole.value(fewestEffective)
		return whole.count >= mostSamples || spent > budget && (v.High <= narrow*v.Mean || v.Mean > hopeless) || spent > Patience*budget
	}
	for start := time.Now(); whole.count < leastSamples || !enough(time.Since(start)); {
		if err := ctx.Err(); err != nil {
			return Value{}, err
		}
		sample, before := draw(nodes, random), time.Now()
		if sample.Times > 0 {
			if _, err := count(ctx, sample.Piece); err != nil {
				return Value{}, err
			}
		}
		took := time.Since(before).Seconds()
		if whole.add(sample.Times * took); sample.Shrunk {
			shrunk.add(took)
		}
		if shrunk.count == leastSamples && shrunk.mean() < max(longEnough, sample.LongEnough).Seconds() {
			nodes, whole, shrunk = 4*nodes, tally{}, tally{}
		}
	}
	return whole.value(fewestEffective), ctx.Err()
}

// secondsOfWhole is for an engine whose pieces would take far longer than the whole. It times
// the problem if that is small, or else smaller boards with the same rule, and goes by the engine's measure of work.
func secondsOfWhole(ctx context.Context, r *strategy.Recipe) (Value, error) {
	const quickWork, spread = 2.5e8, 2 // Large tables miss the cache more often.
	counter, small := r.NewEngine().(engine.WholeCounter), r.Problem
	for counter.Work(small) > quickWork {
		small = board.Problem{N: small.Left() - 1, Rule: small.Rule}
	}
	start := time.Now()
	if _, err := counter.CountWhole(ctx, small, board.Identity, 1, func(float64) {}); err != nil {
		return Value{}, err
	}
	seconds := time.Since(start).Seconds() * max(counter.Work(r.Problem), 1) / max(counter.Work(small), 1)
	return Value{Mean: seconds, Low: seconds / spread, High: seconds * spread}, nil
}
