package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/crosscheck"
)

// A Job is all that one run needs.
type Job struct {
	Settings
	Problem  board.Problem
	Strategy nqueens.Strategy
	Question Task
	Seed     uint64
}

func (j Job) options() nqueens.Options {
	return nqueens.Options{Strategy: j.Strategy, Jobs: j.Jobs, Seed: j.Seed, Kernel: j.Kernel, Unique: j.Unique, Solvers: j.Solvers}
}

// limit applies the time-out.
func (j Job) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if j.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, j.Timeout)
}

// Measure does a run in this process. Whatever goes wrong with the run is in
// its outcome; the error is the context's, and then there is no outcome.
func Measure(ctx context.Context, j Job) (Outcome, error) {
	limited, cancel := j.limit(ctx)
	defer cancel()
	var stats nqueens.Stats
	options := j.options()
	options.Stats = &stats
	o, err := answer(limited, j, options)
	if ctx.Err() != nil {
		return Outcome{}, ctx.Err()
	}
	// An engine looks at the clock only now and then, and must gain nothing by that.
	if err == nil && j.Timeout > 0 && stats.Elapsed > j.Timeout {
		err = context.DeadlineExceeded
	}
	switch {
	case err != nil:
		o = failure(err)
	case o.Result == "0":
		o.Status = Unsat
	default:
		o.Status = Sat
	}
	if stats.Strategy != "" {
		o.addCosts(stats)
	}
	return o, nil
}

func answer(ctx context.Context, j Job, options nqueens.Options) (Outcome, error) {
	switch j.Question {
	case All:
		var digest crosscheck.Digest
		err := listing(ctx, j.Problem, options)(digest.Add)
		return Outcome{Result: json.Number(strconv.FormatUint(digest.Boards, 10)), Digest: digest.String()}, err
	case Count:
		count, err := nqueens.Count(ctx, j.Problem, options)
		return Outcome{Result: json.Number(count.String())}, err
	default:
		_, err := nqueens.Solve(ctx, j.Problem, options)
		if errors.Is(err, nqueens.ErrNoSolution) {
			return Outcome{Result: "0"}, nil
		}
		return Outcome{Result: "1"}, err
	}
}

func listing(ctx context.Context, p board.Problem, options nqueens.Options) crosscheck.Listing {
	return func(found func(board.Board)) error {
		for b, err := range nqueens.All(ctx, p, options) {
			if err != nil {
				return err
			}
			found(b)
		}
		return nil
	}
}

func failure(err error) Outcome {
	_, wrong := errors.AsType[*nqueens.WrongError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return Outcome{Status: Timeout}
	case errors.Is(err, nqueens.ErrUnknown):
		return Outcome{Status: Unknown, Note: err.Error()}
	case errors.Is(err, nqueens.ErrUnsupported):
		return Outcome{Status: Unsupported, Note: err.Error()}
	}
	return Outcome{Status: Failed, Note: err.Error(), Wrong: wrong}
}

func (o *Outcome) addCosts(s nqueens.Stats) {
	o.Engine, o.Symmetries, o.Threads = s.Strategy, s.Symmetries, s.Jobs
	// Threads encode side by side, so each has its share of the sum.
	encoding := min(s.EncodeTime/time.Duration(max(s.Jobs, 1)), s.Elapsed)
	o.SolveSeconds = new((s.Elapsed - encoding).Seconds())
	if s.Nodes > 0 {
		o.Nodes = &s.Nodes
	}
	if s.EncodeTime > 0 {
		o.EncodeSeconds, o.Variables, o.Clauses = new(encoding.Seconds()), &s.Variables, &s.Clauses
	}
	if s.Propagations > 0 {
		o.Conflicts, o.Decisions, o.Propagations = &s.Conflicts, &s.Decisions, &s.Propagations
	}
}
