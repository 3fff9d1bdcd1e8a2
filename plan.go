package nqueens

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/split"
)

// A Plan is a count cut into numbered tasks, to be saved as it goes or shared
// among machines. The tasks depend on nothing but the problem, and are the same
// in every release. Each takes the default strategy a few minutes at most.
type Plan struct {
	problem board.Problem
	options Options
}

// A Task is a part of a [Plan].
type Task struct {
	Number  uint64        // from 0
	Problem board.Problem // whose solutions also stand for their mirror images
	Share   float64       // of the whole count, roughly
	part    split.Task
	of      *board.Problem
}

// A Tally is the outcome of a [Task].
type Tally struct {
	Task     Task
	Count    uint64   // the task's term in the sum that [Plan.Total] takes
	Strategy Strategy // as run: never "auto"
	Elapsed  time.Duration
}

// NewPlan returns the plan for a count, or the error with which [Count] would
// refuse it. A plan uses symmetry with every strategy, and so takes no Clauses.
// It makes no Check, and reports no Progress.
func NewPlan(p board.Problem, options Options) (*Plan, error) {
	if len(options.Clauses) > 0 || options.Check {
		return nil, errors.New("a plan takes no Clauses and makes no Check")
	}
	options.Progress = nil
	if err := Countable(p, options); err != nil {
		return nil, err
	}
	return &Plan{p, options}, nil
}

// Tasks yields the tasks in order, and last an error if the context ends. They are
// made as they are needed, since a large board has billions. Machines that share a
// count each make the plan, and pick their tasks by number.
func (p *Plan) Tasks(ctx context.Context) iter.Seq2[Task, error] {
	return func(yield func(Task, error) bool) {
		var number uint64
		for t := range split.Lasting(ctx, p.problem) {
			if !yield(Task{number, t.Problem, t.Share, t, &p.problem}, nil) {
				return
			}
			number++
		}
		if err := ctx.Err(); err != nil {
			yield(Task{}, err)
		}
	}
}

func (p *Plan) has(t Task) bool {
	return t.of != nil && t.of.N == p.problem.N && slices.Equal(t.of.Queens, p.problem.Queens) &&
		slices.Equal(t.of.Blocked, p.problem.Blocked) && slices.Equal(t.of.Diagonals, p.problem.Diagonals)
}

// Count counts some of the plan's tasks, and passes each tally to done as soon
// as it is known: one call at a time, in any order. An error from done ends the work.
func (p *Plan) Count(ctx context.Context, tasks iter.Seq[Task], done func(Tally) error) error {
	if tasks == nil || done == nil {
		return errors.New("a plan's Count needs both tasks and done")
	}
	s, err := newSearch(p.problem, p.options, counting)
	if err != nil {
		return err
	}
	s.symmetries, s.planned = p.problem.Symmetries(), true
	defer s.report(time.Now())
	var turn sync.Mutex
	return parallel.Each(ctx, s.Jobs, tasks, func(ctx context.Context, worker int, t Task) error {
		if !p.has(t) {
			return errors.New("the task is not from a plan for this problem")
		}
		start, pieces := time.Now(), slices.Values([]split.Task{t.part})
		if !s.whole {
			pieces = s.spec.split(ctx, s, pieces)
		}
		sum := new(big.Int)
		for piece := range pieces {
			count, err := s.countTask(ctx, worker, piece)
			if err != nil {
				return err
			}
			sum.Add(sum, count)
		}
		if err := ctx.Err(); err != nil { // The pieces may have ended early.
			return err
		}
		s.finish(t.part)
		turn.Lock()
		defer turn.Unlock()
		// To pass 64 bits, one task would have to run for decades.
		return done(Tally{t, sum.Uint64(), s.spec.text, time.Since(start)})
	})
}

// Total turns the sum of every task's Count, each taken once, into the answer.
func (p *Plan) Total(sum *big.Int) (*big.Int, error) {
	return classes(sum, p.options.Unique, len(p.problem.Symmetries()))
}
