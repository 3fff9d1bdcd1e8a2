package cli

import (
	"context"
	"os"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/suggest"
	"github.com/nqueens/nqueens/internal/table"
)

// childCommand does one run of an experiment for the process that started it. It is not for users.
const childCommand = "__run"

func compareCommand() command {
	return command{
		name: "compare", args: "PROBLEM...", summary: "time strategies side by side, and check that they agree",
		details: "Each run is a process of its own. Repeat -s to choose the strategies.\n" +
			"Answers are checked against each other, listings as sets of boards; a disagreement exits with 4.",
		examples:  []string{"compare 4..12", "compare 8..10 -s bitmask -s sat:single -f csv"},
		flags:     slices.Concat([]string{"strategy", "solver", "task", tableFormat, "unique", "jobs", "seed", "kernel"}, problemFlags(), outputFlags()),
		timesRuns: true,
		run:       compare,
	}
}

func compare(ctx context.Context, c *call) error {
	f, err := table.Find(c.format)
	if err != nil {
		return err
	}
	e := experiment.Experiment{Parallel: 1, Settings: experiment.Settings{
		Solvers: c.solvers, Unique: c.unique, Seeds: []uint64{c.seed}, Repeat: 1, Jobs: max(c.jobs, 1), Kernel: c.kernel, Timeout: c.timeout,
	}}
	for _, s := range c.strategies {
		if err := (nqueens.Options{Strategy: nqueens.Strategy(s), Solvers: c.solvers}).Validate(); err != nil {
			return err
		}
		e.Strategies = append(e.Strategies, nqueens.Strategy(s))
	}
	if c.task != "" {
		task, err := suggest.Name("task", c.task, "solve", "all", "count")
		if err != nil {
			return err
		}
		e.Task = experiment.Task(task)
	}
	if e.Instances, _, err = c.instances(ctx); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	e.Measure, e.Progress = experiment.Isolated(self, childCommand), c.startProgress("comparing")
	runs, err := e.Plan()
	if err != nil {
		return err
	}
	if err := e.Run(ctx, runs, func(experiment.Run) error { return nil }); err != nil {
		return err
	}
	result := experiment.Result{Settings: e.Settings, Disagreements: e.Judge(ctx, runs), Runs: runs}
	c.bar.stop()
	if err := result.Write(c.stdout, f); err != nil {
		return err
	}
	for _, disagreement := range result.Disagreements {
		c.say("disagreement on %s", disagreement)
	}
	if len(result.Disagreements) > 0 {
		return verdict(exitWrong)
	}
	return nil
}
