package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/run"
)

func mergeCommand() command {
	return command{
		name: "merge", args: "RUN...", summary: "print the total of a saved count, or what is missing",
		details: "RUN is a directory from 'count --dir' or 'submit'; merge only reads it. While a task is missing there is no total,\n" +
			"and the exit status is 3. Another --seed audits other tasks.",
		examples: []string{"merge run12", "merge run12 --audit 20"},
		flags:    slices.Concat([]string{"audit", "strategy", "solver", "jobs", "seed", "kernel"}, outputFlags()),
		run:      merge,
	}
}

func merge(ctx context.Context, c *call) error {
	o, err := c.options()
	if err != nil {
		return err
	}
	if len(c.args) == 0 {
		return errors.New("name the directory of a count, as in 'nqueens merge RUN'")
	}
	if o.Strategy != "" && c.audit == 0 {
		return errors.New("a strategy is for --audit, and merge counts nothing without it")
	}
	c.startProgress("merging")
	r, err := run.Open(c.args...)
	if err == nil {
		err = c.load(ctx, r)
	}
	if err != nil {
		return err
	}
	status, err := r.Merge(ctx, r.Shards)
	if err == nil && c.audit > 0 {
		err = c.auditRun(ctx, r, o)
	}
	if err != nil {
		return err
	}
	if status.Total == nil {
		return unfinished{status, r.Shards}
	}
	return c.print("%v\n", status.Total)
}

func (c *call) auditRun(ctx context.Context, r *run.Run, o nqueens.Options) error {
	o.Progress = c.startProgress("auditing")
	audited, err := r.Audit(ctx, c.audit, o)
	if err == nil && len(audited) == 0 {
		c.note("audit: no task is saved")
	}
	for _, strategy := range slices.Sorted(maps.Keys(audited)) {
		c.note("audit: %s recounted by %s, with no difference", plural(audited[strategy], "task"), strategy)
	}
	return err
}

// unfinished is the error for a run with tasks missing.
type unfinished struct {
	run.Status
	shards int
}

func (u unfinished) Error() string {
	done := plural(u.Done, "task")
	if u.Tasks > 0 {
		done = fmt.Sprintf("%d of %s", u.Done, plural(u.Tasks, "task"))
	}
	lines := []string{fmt.Sprintf("no total yet: %s saved, about %.3g%% of the work", done, min(100*u.Share, 99.9))}
	if u.Share > 0 {
		lines = append(lines, fmt.Sprintf("time left: about %s on one thread", roughly(u.Seconds*math.Max(1-u.Share, 0)/u.Share)))
	}
	if u.shards > 0 {
		lines = append(lines, fmt.Sprintf("missing shards, of %d: %s", u.shards, run.Ranges(u.Missing)))
	}
	return strings.Join(lines, "\n")
}
