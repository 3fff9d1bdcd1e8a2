package cli

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/table"
)

func countCommand() command {
	return command{
		name: "count", args: "[PROBLEM]...", summary: "print the number of boards",
		details:  "One problem gives the bare number. A range or several problems give lines of NAME, a tab and the number.",
		examples: []string{"count 8", "count 4..12 --unique", "count 8 --queen b4 --queen d5", "count 11 --check"},
		flags:    searchFlags(),
		run:      count,
	}
}

func count(ctx context.Context, c *call) error {
	o, err := c.options()
	if err != nil {
		return err
	}
	instances, several, err := c.instances(ctx)
	if err != nil {
		return err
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
	total, err := nqueens.Count(ctx, in.Problem, o)
	if err != nil {
		return err
	}
	if named {
		return c.print("%s\t%v\n", table.Printable(in.Name), total)
	}
	return c.print("%v\n", total)
}
