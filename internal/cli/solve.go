package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/nqueens/nqueens"
)

func solveCommand() command {
	return command{
		name: "solve", args: "[PROBLEM]", summary: "print one board ('nqueens 8' for short)",
		details: "On a plain board up to n=32, the default strategy prints the lexicographically first.\n" +
			"With no solution it prints 'No solution exists' and exits with 1.",
		examples: []string{"solve 8", "solve 8 --queen b4 --block 0,0", "solve 8 --queen a1 --queen b3 --queen c5 --queen h2 --explain", "solve 100 -s sat --seed 7 -f perm"},
		flags:    append([]string{boardFormat, "explain"}, searchFlags()...),
		run:      solve,
	}
}

func solve(ctx context.Context, c *call) error {
	p, o, w, err := c.boardRequest(ctx)
	if err != nil {
		return err
	}
	defer c.watch(&o, "solving")()
	b, err := nqueens.Solve(ctx, p, o)
	if errors.Is(err, nqueens.ErrNoSolution) && c.explain {
		return c.explainNone(ctx, p, o)
	}
	if errors.Is(err, nqueens.ErrNoSolution) {
		return c.noSolution(p.Contradiction())
	}
	if err != nil {
		return err
	}
	c.bar.stop()
	c.noteFormat()
	return cmp.Or(w.Write(b), w.Close())
}
