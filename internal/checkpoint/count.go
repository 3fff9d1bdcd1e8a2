package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Count does the tasks of a shard that the last Load did not find, and saves
// each as it ends. The zero Shard is the whole count. It follows Claim.
func (s *Store) Count(ctx context.Context, shard Shard, o strategy.Options, w search.Watch) (err error) {
	r, err := s.recipe(o)
	if err != nil {
		return err
	}
	log, shards := s.journals[0], max(shard.Count, 1)
	defer func() { err = cmp.Or(err, log.Close()) }()
	// A finished run needs no writing. Any other must fail before the work, if it is to fail.
	begin := sync.OnceValue(func() error { return s.begin(shard.Count) })

	var mu sync.Mutex
	done := 0.0
	advance := func(t task.Task) float64 {
		mu.Lock()
		defer mu.Unlock()
		done += t.Share * float64(shards)
		return min(done, 1)
	}
	var failure error
	missing := func(yield func(task.Task) bool) {
		for t, index := range deal(s.tasks(ctx), shards) {
			if index != shard.Index {
				continue
			}
			if s.done.has(t.Number) {
				advance(t)
			} else if failure = begin(); failure != nil || !yield(t) {
				return
			}
		}
	}
	host, _ := os.Hostname() // It only helps to trace a fault.
	err = search.CountTasks(ctx, r, w.Stats, missing, func(t search.Tally) error {
		if w.Progress != nil {
			w.Progress(advance(t.Task))
		}
		saved := s.recordFor(t.Task)
		saved.count, saved.seconds, saved.strategy, saved.host = t.Count, t.Elapsed.Seconds(), string(r.Spec), cmp.Or(host, "unknown")
		return log.Append(saved.line())
	})
	return cmp.Or(failure, err)
}

// Divide notes the number of shards, by which a merge names those that are missing.
func (s *Store) Divide(shards int) error {
	if shards == s.Shards {
		return nil
	}
	return cmp.Or(s.begin(shards), s.journals[0].Close())
}

func (s *Store) begin(shards int) error {
	err := s.journals[0].Begin()
	if err == nil && shards > 0 {
		err = s.journals[0].Append(fmt.Appendf(nil, "%s\t%d", shardsKind, shards))
	}
	return err
}
