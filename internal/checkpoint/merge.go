package checkpoint

import (
	"cmp"
	"context"
	"math/big"

	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/strategy"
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
	var status Status
	whole := 0.0
	sum, term, lacks, lacking := new(big.Int), new(big.Int), make([]bool, max(shards, 1)), 0
	for t, shard := range deal(s.tasks(ctx), len(lacks)) {
		saved, found, err := s.find(t)
		if err != nil {
			return Status{}, err
		}
		if status.Tasks, whole = status.Tasks+1, whole+t.Share; found {
			sum.Add(sum, term.SetUint64(saved.count))
			status.Done, status.Share, status.Seconds = status.Done+1, status.Share+t.Share, status.Seconds+float64(saved.seconds)
		} else if !lacks[shard] {
			lacks[shard], lacking = true, lacking+1
		}
		// The rest can add nothing to what we know, and on a large board would take years.
		if lacking == len(lacks) && status.Done == len(s.records) && status.Tasks > fewTasks {
			status.Tasks, whole = 0, 1
			break
		}
	}
	status.Share /= cmp.Or(whole, 1)
	switch {
	case ctx.Err() != nil:
		return Status{}, ctx.Err()
	case status.Done < len(s.records):
		return Status{}, strayError(s.records[len(s.records)-1])
	case lacking == 0:
		status.Total, err = search.Total(r, sum)
	}
	for shard, lacks := range lacks {
		if lacks {
			status.Missing = append(status.Missing, shard)
		}
	}
	return status, err
}
