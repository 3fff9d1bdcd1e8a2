package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A Status is how far a run has got.
type Status struct {
	// Total is the answer, or nil while any task is missing.
	Total *big.Int
	// Done counts the saved tasks, and Tasks all of them. Tasks is 0 if they are too many to list.
	Done, Tasks int
	// Share is the part of the work that is done, and Seconds the time that it took, summed over threads.
	Share, Seconds float64
	// Missing lists the shards that lack a task.
	Missing []int
}

// Merge goes through the tasks, and adds up the records of the last Load.
func (s *Store) Merge(ctx context.Context, shards int) (Status, error) {
	r, err := s.recipe(strategy.Options{})
	if err != nil {
		return Status{}, err
	}
	const fewTasks = 100_000
	status, whole := Status{Seconds: s.seconds}, 0.0
	var marks uint64
	lacks, lacking := make([]bool, max(shards, 1)), 0
	for t, shard := range deal(s.tasks(ctx), len(lacks)) {
		if status.Tasks, whole = status.Tasks+1, whole+t.Share; s.done.has(t.Number) {
			status.Done, status.Share, marks = status.Done+1, status.Share+t.Share, marks+s.recordFor(t).seal()
		} else if !lacks[shard] {
			lacks[shard], lacking = true, lacking+1
		}
		// The rest can add nothing to what we know, and on a large board would take years.
		if lacking == len(lacks) && status.Done == s.done.size && status.Tasks > fewTasks {
			status.Tasks, whole = 0, 1
			break
		}
	}
	status.Share /= cmp.Or(whole, 1)
	switch {
	case ctx.Err() != nil:
		return Status{}, ctx.Err()
	case status.Done < s.done.size:
		return Status{}, strayError(s.last)
	case marks != s.marks:
		return Status{}, s.findStray(ctx)
	case lacking == 0:
		if status.Total, err = s.sum.Total(r.Problem, r.Selection); err != nil {
			err = fmt.Errorf("%w\n'nqueens merge --audit %d' recounts the tasks to find one that is wrong, and its host; then %s", err, status.Tasks, remedy)
		}
	}
	for shard, lacks := range lacks {
		if lacks {
			status.Missing = append(status.Missing, shard)
		}
	}
	return status, err
}

// findStray names a record that has a task's number, but not its mark.
func (s *Store) findStray(ctx context.Context) error {
	var batch []task.Task
	for t := range s.saved(ctx) {
		if batch = append(batch, t); len(batch) == mostHeld || t.Number == s.last.number {
			if _, err := s.recordsOf(ctx, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return cmp.Or(ctx.Err(), errors.New("the logs changed while they were read"))
}

// saved yields the tasks that the last Load found.
func (s *Store) saved(ctx context.Context) iter.Seq[task.Task] {
	return func(yield func(task.Task) bool) {
		for t := range s.tasks(ctx) {
			if s.done.has(t.Number) && !yield(t) || t.Number >= s.last.number {
				return
			}
		}
	}
}
