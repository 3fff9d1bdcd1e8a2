package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A Plan is a count cut into numbered tasks, to be saved as it goes or shared
// among machines. The tasks depend on nothing but the problem and [Options.Tasks], and are the same
// in every release. Each takes the default strategy a few minutes at most.
// Only one from [NewPlan] has tasks; the methods of any other give an error.
type Plan struct {
	recipe    *strategy.Recipe
	numbering task.Numbering
	stats     *Stats
}

// A Task is a part of a [Plan].
type Task struct {
	Number  uint64        // from 0
	Problem board.Problem // whose solutions also stand for their mirror images; by colours, only some are the task's
	Share   float64       // of the whole count, roughly
	piece   split.Piece
	of      *Plan
}

// A Tally is the outcome of a [Task].
type Tally struct {
	Task     Task
	Count    uint64   // the task's term in the sum that [Plan.Total] takes
	Strategy Strategy // as run: never "auto"
	Elapsed  time.Duration
}

// NewPlan returns the plan for a count, or the error with which [Count] would
// refuse it. A plan uses symmetry with every strategy, and so takes no Clauses
// and no Symmetry.
// It makes no Check, and reports no Progress.
func NewPlan(p board.Problem, options Options) (*Plan, error) {
	if err := cmp.Or(p.Validate(), options.Validate()); err != nil {
		return nil, err
	}
	numbering := options.numbering()
	if numbering == task.Auto {
		numbering = task.For(p)
	}
	r, err := strategy.ForTasks(p, options.inner(), numbering)
	if err != nil {
		return nil, err
	}
	return &Plan{r, numbering, options.Stats}, nil
}

var errNoPlan = errors.New("the Plan is not from NewPlan")

func (p *Plan) unmade() bool { return p == nil || p.recipe == nil }

func (p *Plan) ready(ctx context.Context) error {
	switch {
	case p.unmade():
		return errNoPlan
	case ctx == nil:
		return errNilContext
	}
	return nil
}

// Tasks yields the tasks in order, and last an error if the context ends. They are
// made as they are needed, since a large board has billions. Machines that share a
// count each make the plan, and pick their tasks by number.
func (p *Plan) Tasks(ctx context.Context) iter.Seq2[Task, error] {
	return func(yield func(Task, error) bool) {
		if err := p.ready(ctx); err != nil {
			yield(Task{}, err)
			return
		}
		for t := range p.numbering.Tasks(ctx, p.recipe.Problem) {
			// The last tasks count symmetric boards again, which only a count of classes adds in.
			if (t.Kind != split.SymmetricBoards || p.recipe.Selection.ByClass()) && !yield(p.task(t), nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Task{}, err)
		}
	}
}

func (p *Plan) task(t task.Task) Task {
	return Task{t.Number, t.Problem, t.Share, t.Piece, p}
}

func (p *Plan) has(t Task) bool {
	if t.of.unmade() || t.of.numbering != p.numbering {
		return false
	}
	return t.of == p || identity.Equal(p.recipe.Problem, t.of.recipe.Problem)
}

// Count counts some of the plan's tasks, and passes each tally to done as soon
// as it is known: one call at a time, in any order. An error from done ends the work.
func (p *Plan) Count(ctx context.Context, tasks iter.Seq[Task], done func(Tally) error) error {
	if err := p.ready(ctx); err != nil {
		return err
	}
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
//
// With Unique, the sum must divide by the number of the problem's symmetries. Without, the plan has no tasks
// for the symmetric boards, which that test needs. The sum must then only be even, if the problem is its own mirror image and n > 1.
func (p *Plan) Total(sum *big.Int) (*big.Int, error) {
	switch {
	case p.unmade():
		return nil, errNoPlan
	case sum == nil || sum.Sign() < 0:
		return nil, fmt.Errorf("%v is not a sum of counts", sum)
	}
	selection := p.recipe.Selection
	selection.CountsSymmetric = false // Only a count of classes has had those tasks.
	var all search.Sum
	all.Boards.Set(sum)
	total, err := all.Total(p.recipe.Problem, selection)
	return total, public(err)
}
