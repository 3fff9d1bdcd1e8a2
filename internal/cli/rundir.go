package cli

import (
	"context"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

// What the commands with a run directory share.

const dirUsage = "save finished work in the directory `RUN`, from which the same command resumes"

func (f *flagSet) numbering(to *string) {
	f.in(groupSaving).choice(to, "tasks", "", "numbering of tasks", task.Names(),
		"number the tasks of a new directory by `NAME`: %s (default: auto, by the problem alone)")
}

// openRun loads a count by checkpoint.Claim or checkpoint.Peek, and warns of what its recipe will cost.
func (c *call) openRun(ctx context.Context, open opener, dir string, p board.Problem, o strategy.Options, tasks string) (*checkpoint.Store, error) {
	saved, err := open(dir, p, o, task.Numbering(tasks))
	if err == nil {
		err = c.load(ctx, saved)
	}
	if err != nil {
		return nil, err
	}
	r, err := saved.Recipe(ctx, o)
	if err == nil {
		c.warn(r, true)
	}
	return saved, err
}

type opener func(string, board.Problem, strategy.Options, task.Numbering) (*checkpoint.Store, error)

func (c *call) load(ctx context.Context, saved *checkpoint.Store) error {
	err := saved.Load(ctx)
	c.noteDamage(saved.Damaged)
	return err
}

func (c *call) noteDamage(places []journal.Place) {
	const named = 10
	for _, place := range places[:min(named, len(places))] {
		c.say("%v: the record is damaged, and is left out", place)
	}
	if more := len(places) - named; more > 0 {
		c.say("%d more records are damaged", more)
	}
}
