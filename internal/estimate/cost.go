package estimate

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/split"
)

// A Cost is the time that a count would take on this machine.
type Cost struct {
	Strategy nqueens.Strategy
	Splits   bool  // the strategy can use several threads
	Seconds  Value // on one thread
}

// Time makes the same kind of probe into the real count: it follows random
// tasks down to a piece that takes a moment, and times the engine on that.
func Time(ctx context.Context, p board.Problem, o nqueens.Options, budget time.Duration) (Cost, error) {
	if strings.Contains(strings.ToLower(string(o.Strategy)), ":single") {
		return Cost{}, errors.New("one solver slows down as its blocking clauses pile up, so pieces do not tell its time")
	}
	// A count that is stopped at once still says how it would have run.
	var plan nqueens.Stats
	stopped, stop := context.WithCancel(ctx)
	stop()
	o.Stats, o.Jobs = &plan, 1
	if _, err := nqueens.Count(stopped, p, o); plan.Strategy == "" {
		return Cost{}, err
	}
	o.Strategy, o.Stats = plan.Strategy, nil
	whole := split.Whole(p, []board.Symmetry{board.Identity})
	if plan.Symmetries > 1 {
		whole.Keeps = p.Symmetries()
	}
	tasks := weigh(split.Orbits(whole))

	// Pieces grow until they are long enough for the cost of starting one not to matter.
	const longEnough, leastSamples = 4 * time.Millisecond, 8
	random := rand.New(rand.NewPCG(o.Seed, 0))
	var seconds, pieces tally
	limit := 1e4
	if plan.Strategy == "join" { // It is slow on small pieces, and never gets them in a real count.
		limit = 2e9
	}
	for start := time.Now(); seconds.count < leastSamples || time.Since(start) < budget && seconds.count < 2000; {
		piece, weight, wasCut := descend(ctx, tasks, limit, random)
		took := time.Duration(0)
		if before := time.Now(); weight > 0 {
			if _, err := nqueens.Count(ctx, piece, o); err != nil {
				return Cost{}, err
			}
			took = time.Since(before)
		}
		seconds.add(weight * took.Seconds())
		if wasCut && weight > 0 {
			pieces.add(took.Seconds())
		}
		if pieces.count == leastSamples && pieces.value().Mean < longEnough.Seconds() {
			limit, seconds, pieces = 4*limit, tally{}, tally{}
		}
	}
	return Cost{plan.Strategy, plan.Split, seconds.value()}, ctx.Err()
}

// A weighed task knows its estimated size, and that of the tasks up to it.
type weighed struct {
	split.Task
	size  remainder.Estimate
	sofar float64
}

func weigh(tasks iter.Seq[split.Task]) (all []weighed) {
	sofar := 0.0
	for t := range tasks {
		size := remainder.Guess(remainder.Of(t.Problem).Masks())
		size.Nodes++ // Every task must have some chance.
		sofar += size.Nodes
		all = append(all, weighed{t, size, sofar})
	}
	return all
}

// descend returns a random piece of at most limit nodes, and how many pieces it
// stands for. Larger tasks are likelier, which makes all samples about equal.
func descend(ctx context.Context, tasks []weighed, limit float64, random *rand.Rand) (piece board.Problem, weight float64, wasCut bool) {
	for weight = 1; len(tasks) > 0; wasCut = true {
		total := tasks[len(tasks)-1].sofar
		i, _ := slices.BinarySearchFunc(tasks, random.Float64()*total, func(t weighed, at float64) int { return cmp.Compare(t.sofar, at) })
		task := tasks[i]
		if weight *= total / task.size.Nodes; task.size.Nodes <= limit {
			return task.Problem, weight, wasCut
		}
		oneMoreQueen := func(e remainder.Estimate) bool { return e.Left < task.size.Left }
		tasks = weigh(split.TightestLines(ctx, slices.Values([]split.Task{task.Task}), oneMoreQueen))
	}
	return piece, 0, wasCut
}
