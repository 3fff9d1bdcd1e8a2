package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// Audit recounts some of the saved tasks, drawn by the seed, and returns how many
// each strategy took. That is the one in the options, but never one that takes the path which made the record.
func (s *Store) Audit(ctx context.Context, count int, o strategy.Options, progress func(float64)) (map[strategy.Spec]int, error) {
	var drawn []task.Task // Each set of that size is as likely.
	random, unseen := rand.New(rand.NewPCG(o.Seed, 0)), s.done.size
	for t := range s.saved(ctx) {
		if random.IntN(unseen) < count-len(drawn) {
			drawn = append(drawn, t)
		}
		unseen--
	}
	records, errRecords := s.recordsOf(ctx, drawn)
	wanted, err := s.recipe(o)
	if err := cmp.Or(err, errRecords, ctx.Err()); err != nil {
		return nil, err
	}
	work := map[strategy.Spec][]task.Task{}
	for _, t := range drawn {
		by := wanted.Auditor(t, strategy.Spec(records[t.Number].strategy))
		work[by] = append(work[by], t)
	}
	audited, done := map[strategy.Spec]int{}, 0
	for _, o.Strategy = range slices.Sorted(maps.Keys(work)) {
		r, err := s.recipe(o)
		if err != nil {
			return nil, err
		}
		err = search.CountTasks(ctx, r, nil, slices.Values(work[o.Strategy]), func(t search.Tally) error {
			if saved := records[t.Number]; saved.count != t.Count {
				return &search.WrongError{Reason: fmt.Sprintf("task %d has the count %v, but %s finds %d\n%s", t.Number, saved, r.Spec, t.Count, remedy)}
			}
			audited[r.Spec]++
			done++
			progress(float64(done) / float64(len(drawn)))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return audited, nil
}
