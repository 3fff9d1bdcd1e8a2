package run

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/nqueens/nqueens"
)

// Count does the tasks of a shard that the last Load did not find, and saves
// each as it ends. The zero Shard is the whole count. It follows Claim.
func (r *Run) Count(ctx context.Context, shard Shard, o nqueens.Options) (err error) {
	plan, err := r.plan(o)
	if err != nil {
		return err
	}
	log, shards := r.journals[0], max(shard.Count, 1)
	defer func() { err = cmp.Or(err, log.Close()) }()
	// A finished run needs no writing. Any other must fail before the work, if it is to fail.
	begin := sync.OnceValue(func() error { return r.begin(shard.Count) })

	var mu sync.Mutex
	done := 0.0
	advance := func(t nqueens.Task) float64 {
		mu.Lock()
		defer mu.Unlock()
		done += t.Share * float64(shards)
		return min(done, 1)
	}
	var failure error
	missing := func(yield func(nqueens.Task) bool) {
		for t, index := range deal(tasksOf(ctx, plan), shards) {
			if index != shard.Index {
				continue
			}
			var saved bool
			if _, saved, failure = r.find(t); saved {
				advance(t)
			} else if failure = cmp.Or(failure, begin()); failure != nil || !yield(t) {
				return
			}
		}
	}
	host, _ := os.Hostname() // It only helps to trace a fault.
	err = plan.Count(ctx, missing, func(t nqueens.Tally) error {
		if o.Progress != nil {
			o.Progress(advance(t.Task))
		}
		return log.Append(formatRecord(t, markOf(t.Task, len(r.Problem.Queens)), cmp.Or(host, "unknown")))
	})
	return cmp.Or(failure, err)
}

// Divide notes the number of shards, by which a merge names those that are missing.
func (r *Run) Divide(shards int) error {
	if shards == r.Shards {
		return nil
	}
	return cmp.Or(r.begin(shards), r.journals[0].Close())
}

func (r *Run) begin(shards int) error {
	err := r.journals[0].Begin()
	if err == nil && shards > 0 {
		err = r.journals[0].Append(fmt.Appendf(nil, "%s\t%d", shardsKind, shards))
	}
	return err
}
