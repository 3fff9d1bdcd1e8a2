package nqueens

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/random/estimate"
	"github.com/nqueens/nqueens/internal/analysis/random/sample"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// SampleOptions say how to draw boards. Jobs, Seed, Kernel and Progress are as in [Options].
type SampleOptions struct {
	// Exact counts the solutions, however long that takes. Approximate uses the Markov chain. With neither, [SamplesExactly] decides.
	Exact, Approximate bool

	Jobs     int
	Seed     uint64
	Kernel   string
	Progress func(done float64)
}

// Sample yields so many solutions, each drawn uniformly and independently. With one seed, a larger sample starts with a smaller.
// An error comes last. It wraps [ErrNoSolution] only if that is proved, and [ErrUnknown] if the chain fails.
func Sample(ctx context.Context, p board.Problem, count int, options SampleOptions) iter.Seq2[board.Board, error] {
	o := strategy.Options{Jobs: options.Jobs, Seed: options.Seed, Kernel: options.Kernel}
	return oneByOne(func(yield func([]board.Board) bool) error {
		if ctx == nil {
			return errNilContext
		}
		s, err := sample.New(sample.Request{Problem: p, Options: o, Count: count, Exact: options.Exact, Approximate: options.Approximate})
		if err != nil {
			return err
		}
		return public(s.Draw(ctx, search.Watch{Progress: options.Progress}, yield))
	})
}

// SamplesExactly reports whether [Sample] would by default be exactly uniform, which it is where a count
// takes only seconds, as on a plain board up to n=18. The answer is the same on any machine.
func SamplesExactly(p board.Problem) bool { return sample.IsCheap(p) }

// CountBySquare returns, at [row][col], the number of solutions that have a queen there. It takes what [Count] does up
// to n=2000, but not Unique, a Proof, or a strategy that only counts. A Check confirms the total.
func CountBySquare(ctx context.Context, p board.Problem, options Options) (boards [][]uint64, err error) {
	err = answer(ctx, p, options, strategy.ForEachBoard, func(r *strategy.Recipe, w search.Watch) error {
		boards, err = search.BySquare(ctx, r, w)
		return err
	})
	return boards, err
}

// EstimateOptions say how much work an estimate gets, by at most one of Time, Probes and Moves. With
// none it is a fixed amount, of some seconds. Jobs, Seed and Progress are as in [Options].
type EstimateOptions struct {
	// Time is how long to work at most. The result then depends on the machine.
	Time time.Duration
	// Probes asks for that many of Knuth's random probes, unless over 64 queens are left to place.
	// Then, or if no probe reaches a solution, annealing stands in.
	Probes int
	// Moves asks for annealing, with that many in all.
	Moves int64

	Jobs     int
	Seed     uint64
	Progress func(done float64)
}

// An Estimation is an estimate of the number of solutions, and its 95% interval.
// None of the three is below the number of distinct boards that were met on the way.
type Estimation struct {
	Solutions, Low, High *big.Float
	// Exact says that the solutions were so few that they were counted, or proved to be none.
	Exact bool
	// Doubtful says that a few trials have most of the weight, so that Solutions may be far too low.
	// Low is then a bound that holds however the weights are spread, and High is +Inf.
	Doubtful bool
	// Probes or Moves is the work that was done. With the same Seed, it repeats the trials.
	Probes int
	Moves  int64
}

// Estimate says about how many solutions there are, on boards far too large to count.
// It says 0 only if that is proved. If no trial reaches a solution, or none ends within the Time,
// its error wraps [ErrUnknown].
func Estimate(ctx context.Context, p board.Problem, options EstimateOptions) (Estimation, error) {
	if ctx == nil {
		return Estimation{}, errNilContext
	}
	effort := estimate.Effort{Time: options.Time, Probes: options.Probes, Moves: options.Moves}
	job, err := estimate.NewJob(p, effort, strategy.Options{Jobs: options.Jobs, Seed: options.Seed})
	if err != nil {
		return Estimation{}, err
	}
	job.Progress = options.Progress
	r, err := job.Solutions(ctx)
	if err != nil {
		return Estimation{}, err
	}
	if !r.Known() {
		return Estimation{}, fmt.Errorf("%w: %w", ErrUnknown, r.Doubt())
	}
	return Estimation{
		Solutions: r.Number(r.Logs.Mean), Low: r.Number(r.Logs.Low), High: r.Number(r.Logs.High),
		Exact: r.Exact != nil, Doubtful: r.Doubtful(), Probes: r.Probes, Moves: r.Moves,
	}, nil
}
