package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/suggest"
)

// childCommand does one run of an experiment for the process that started it. It is not for users.
const childCommand = "__run"

func compareCommand() command {
	return command{
		name: "compare", args: "PROBLEM...", summary: "time strategies side by side, and check that they agree",
		details: "Each run is a process of its own. Repeat -s to choose the strategies; 'sat:*' is every encoding.\n" +
			"Answers are checked against each other, listings as sets of boards; a disagreement exits with 4.",
		examples: []string{
			"compare 4..10", "compare 6..8 -s 'sat:*' --repeat 3 --plot encodings.svg",
			"compare 20..60:20 -s sat -s local --seeds 5 --timeout 10s --dir luck -f csv",
		},
		flags:     slices.Concat([]string{"task", "repeat", "seeds", "memory", "unique"}, experimentFlags(), problemFlags()),
		timesRuns: true,
		run:       compare,
	}
}

func compare(ctx context.Context, c *call) error {
	e, err := c.experiment()
	if err != nil {
		return err
	}
	e.Unique, e.Repeat, e.Memory, e.Parallel = c.unique, c.repeat, int64(c.memory), cmp.Or(c.parallel, 1)
	for i := 1; i < c.seeds; i++ {
		e.Seeds = append(e.Seeds, c.seed+uint64(i))
	}
	if c.task != "" {
		task, err := suggest.Name("task", c.task, taskNames()...)
		if err != nil {
			return err
		}
		e.Task = experiment.Task(task)
	}
	if len(c.args) == 0 && c.isTyped() {
		return errors.New("compare needs problems, such as 4..12 or a directory of instances")
	}
	if e.Instances, _, err = c.instances(ctx); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	e.Measure = experiment.Isolated(self, childCommand)
	return c.conduct(ctx, e)
}

func taskNames() []string { return []string{"solve", "all", "count"} }
