package nqueens

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/split"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/task"
)

// A Plan is a count cut into numbered tasks, to be saved as it goes or shared
// among machines. The tasks depend on nothing but the problem, and are the same
// in every release. Each takes the default strategy a few minutes at most.
type Plan struct {
	recipe *strategy.Recipe
	stats  *Stats
}

// A Task is a part of a [Plan].
type Task struct {
	Number  uint64        // from 0
	Problem board.Problem // whose solutions also stand for their mirror images
	Share   float64       // of the whole count, roughly
	piece   split.Piece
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
	r, err := strategy.ForTasks(p, options.inner())
	if err != nil {
		return nil, err
	}
	return &Plan{r, options.Stats}, nil
}

// Tasks yields the tasks in order, and last an error if the context ends. They are
// made as they are needed, since a large board has billions. Machines that share a
// count each make the plan, and pick their tasks by number.
func (p *Plan) Tasks(ctx context.Context) iter.Seq2[Task, error] {
	return func(yield func(Task, error) bool) {
		for t := range task.Orbits1(ctx, p.recipe.Problem) {
			if !yield(p.task(t), nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Task{}, err)
		}
	}
}

func (p *Plan) task(t task.Task) Task {
	return Task{t.Number, t.Problem, t.Share, t.Piece, &p.recipe.Problem}
}

func (p *Plan) has(t Task) bool {
	ours := p.recipe.Problem
	return t.of != nil && t.of.N == ours.N && slices.Equal(t.of.Queens, ours.Queens) &&
		slices.Equal(t.of.Blocked, ours.Blocked) && slices.Equal(t.of.Diagonals, ours.Diagonals)
}

// Count counts some of the plan's tasks, and passes each tally to done as soon
// as it is known: one call at a time, in any order. An error from done ends the work.
func (p *Plan) Count(ctx context.Context, tasks iter.Seq[Task], done func(Tally) error) error {
	if tasks == nil || done == nil {
		return errors.New("a plan's Count needs both tasks and done")
	}
	var stranger error
	own := func(yield func(task.Task) bool) {
		for t := range tasks {
			if !p.has(t) {
				stranger = errors.New("the task is not from a plan for this problem")
			}
			if stranger != nil || !yield(task.Task{Number: t.Number, Piece: t.piece}) {
				return
			}
		}
	}
	var stats search.Stats
	defer p.stats.fill(&stats)
	err := search.CountTasks(ctx, p.recipe, &stats, own, func(t search.Tally) error {
		return done(Tally{p.task(t.Task), t.Count, Strategy(p.recipe.Spec), t.Elapsed})
	})
	return cmp.Or(stranger, public(err))
}

// Total turns the sum of every task's Count, each taken once, into the answer.
func (p *Plan) Total(sum *big.Int) (*big.Int, error) {
	total, err := search.Total(p.recipe, sum)
	return total, public(err)
}
