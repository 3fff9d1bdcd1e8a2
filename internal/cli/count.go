package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/run"
	"github.com/nqueens/nqueens/internal/table"
)

func countCommand() command {
	return command{
		name: "count", args: "[PROBLEM]...", summary: "print the number of boards",
		details: "One problem gives the bare number. A range or several problems give lines of NAME, a tab and the number.\n" +
			"With --dir a count survives a crash, and with --shard several machines share it; see also 'merge' and 'submit'.",
		examples: []string{"count 8", "count 4..12 --unique", "count 8 --queen b4 --queen d5", "count 11 --check", "count 12 --dir run12 --shard 0/4", "count 12 --dir run12"},
		flags:    append(searchFlags(), "dir", "shard"),
		run:      count,
	}
}

func count(ctx context.Context, c *call) error {
	o, err := c.options()
	if err != nil {
		return err
	}
	switch sharded := c.shard.Count > 0; {
	case c.set.Changed("dir") && c.dir == "":
		return errors.New("--dir is empty, and so the count would not be saved")
	case sharded && c.dir == "":
		return errors.New("--shard needs --dir RUN, to save its share in")
	case sharded && c.output != "":
		return errors.New("a shard prints no number for -o; 'nqueens merge' prints the total")
	case sharded && c.check:
		return errors.New("--check needs the whole count; 'nqueens merge --audit' checks the work of shards")
	}
	instances, several, err := c.instances(ctx)
	if err != nil {
		return err
	}
	if several && c.dir != "" {
		return errors.New("--dir holds the count of one problem, and not of a range or a set")
	}
	// Every refusal comes before any work, so that a range does not fail hours in.
	named := func(in experiment.Instance, err error) error {
		if several {
			return fmt.Errorf("%s: %w", in.Name, err)
		}
		return err
	}
	for _, in := range instances {
		if err := nqueens.Countable(in.Problem, o); err != nil {
			return named(in, err)
		}
	}
	for _, in := range instances {
		if err := c.countOne(ctx, in, o, several); err != nil {
			return named(in, err)
		}
	}
	return nil
}

func (c *call) countOne(ctx context.Context, in experiment.Instance, o nqueens.Options, named bool) error {
	c.warnOfLongCheck(in.Problem)
	defer c.watch(&o, "counting "+table.Printable(in.Name))()
	count := nqueens.Count
	if c.dir != "" {
		count = c.countInDir
	}
	total, err := count(ctx, in.Problem, o)
	if err != nil || c.shard.Count > 0 {
		return err
	}
	if named {
		return c.print("%s\t%v\n", table.Printable(in.Name), total)
	}
	return c.print("%v\n", total)
}

// countInDir returns no total for a shard.
func (c *call) countInDir(ctx context.Context, p board.Problem, o nqueens.Options) (*big.Int, error) {
	if err := c.refuseOutputsIn(c.dir); err != nil {
		return nil, err
	}
	r, err := run.Claim(c.dir, p, o.Unique)
	if err == nil {
		err = c.load(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	o.Check, o.Progress = false, c.startProgress("counting")
	if err := r.Count(ctx, run.Shard(c.shard), o); err != nil {
		return nil, fmt.Errorf("%w\nwhat is saved in %s stays good, and the same command goes on from there", err, c.dir)
	}
	if c.shard.Count > 0 {
		return nil, nil
	}
	// The total comes from the disk, just as a merge would have it.
	if err := r.Load(ctx); err != nil {
		return nil, err
	}
	status, err := r.Merge(ctx, 0)
	switch {
	case err != nil:
		return nil, err
	case status.Total == nil:
		return nil, unfinished{Status: status}
	case !c.check:
		return status.Total, nil
	}
	o.Check, o.Stats = true, nil
	checked, err := nqueens.Count(ctx, p, o)
	if err == nil && checked.Cmp(status.Total) != 0 {
		err = &nqueens.WrongError{Reason: fmt.Sprintf("the tasks in %s add up to %v, but both kinds of engine find %v", c.dir, status.Total, checked)}
	}
	return checked, err
}
