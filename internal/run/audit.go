package run

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
)

// Audit recounts some of the saved tasks, drawn by the seed, and returns how many
// each strategy took. That is the one in the options, but never the one that made the record.
func (r *Run) Audit(ctx context.Context, count int, o nqueens.Options) (map[nqueens.Strategy]int, error) {
	work, err := r.draw(ctx, min(count, len(r.records)), o)
	if err != nil {
		return nil, err
	}
	audited, done := map[nqueens.Strategy]int{}, 0
	for _, o.Strategy = range slices.Sorted(maps.Keys(work)) {
		plan, err := r.plan(o)
		if err != nil {
			return nil, err
		}
		err = plan.Count(ctx, slices.Values(work[o.Strategy]), func(t nqueens.Tally) error {
			if saved, _, _ := r.find(t.Task); saved.count != t.Count {
				return &nqueens.WrongError{Reason: fmt.Sprintf("task %d has the count %v, but %s finds %d\n%s", t.Task.Number, saved, t.Strategy, t.Count, remedy)}
			}
			audited[t.Strategy]++
			if done++; o.Progress != nil {
				o.Progress(float64(done) / float64(min(count, len(r.records))))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return audited, nil
}

// draw picks saved tasks, each set of that size being as likely, and a strategy for each.
func (r *Run) draw(ctx context.Context, count int, o nqueens.Options) (map[nqueens.Strategy][]nqueens.Task, error) {
	plan, err := r.plan(o)
	if err != nil {
		return nil, err
	}
	work, random, unseen := map[nqueens.Strategy][]nqueens.Task{}, rand.New(rand.NewPCG(o.Seed, 0)), len(r.records)
	for t := range tasksOf(ctx, plan) {
		if count == 0 {
			break
		}
		saved, found, err := r.find(t)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		if random.IntN(unseen) < count {
			strategy, used := o.Strategy, saved.source.Value().strategy
			if strategy == "" || strings.EqualFold(string(strategy), "auto") || strings.EqualFold(string(strategy), used) {
				strategy = r.otherThan(used)
			}
			work[strategy], count = append(work[strategy], t), count-1
		}
		unseen--
	}
	return work, ctx.Err()
}

// otherThan returns the fastest engine that shares no inner loop with the one that was used.
func (r *Run) otherThan(used string) nqueens.Strategy {
	for _, strategy := range []nqueens.Strategy{"batch", "tightest"} {
		if string(strategy) != used && nqueens.Countable(r.Problem, nqueens.Options{Strategy: strategy}) == nil {
			return strategy
		}
	}
	return "sat"
}
