package checkpoint

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/task"
)

// Audit recounts some of the saved tasks, drawn by the seed, and returns how many
// each strategy took. That is the one in the options, but never the one that made the record.
func (s *Store) Audit(ctx context.Context, count int, o strategy.Options, progress func(float64)) (map[strategy.Spec]int, error) {
	work, err := s.draw(ctx, min(count, len(s.records)), o)
	if err != nil {
		return nil, err
	}
	audited, done := map[strategy.Spec]int{}, 0
	for _, o.Strategy = range slices.Sorted(maps.Keys(work)) {
		r, err := s.recipe(o)
		if err != nil {
			return nil, err
		}
		err = search.CountTasks(ctx, r, nil, slices.Values(work[o.Strategy]), func(t search.Tally) error {
			if saved, _, _ := s.find(t.Task); saved.count != t.Count {
				return &search.WrongError{Reason: fmt.Sprintf("task %d has the count %v, but %s finds %d\n%s", t.Number, saved, r.Spec, t.Count, remedy)}
			}
			audited[r.Spec]++
			done++
			progress(float64(done) / float64(min(count, len(s.records))))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return audited, nil
}

// draw picks saved tasks, each set of that size being as likely, and a strategy for each.
func (s *Store) draw(ctx context.Context, count int, o strategy.Options) (map[strategy.Spec][]task.Task, error) {
	r, err := s.recipe(o)
	if err != nil {
		return nil, err
	}
	work, random, unseen := map[strategy.Spec][]task.Task{}, rand.New(rand.NewPCG(o.Seed, 0)), len(s.records)
	for t := range s.tasks(ctx) {
		if count == 0 {
			break
		}
		saved, found, err := s.find(t)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		if random.IntN(unseen) < count {
			by := r.Auditor(strategy.Spec(saved.source.Value().strategy))
			work[by], count = append(work[by], t), count-1
		}
		unseen--
	}
	return work, ctx.Err()
}
