package cli

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens"
)

func allCommand() command {
	return command{
		name: "all", args: "[PROBLEM]", summary: "print every board, as they are found",
		details:  "Up to n=32, the default strategy lists in lexicographic order. Every order is the same for any -j.",
		examples: []string{"all 6", "all 8 --unique -f perm", "all 40 --limit 3 -f json", "all 9 -s sat:single --check -f perm"},
		flags:    append([]string{boardFormat, "limit"}, searchFlags()...),
		run:      all,
	}
}

func all(ctx context.Context, c *call) error {
	p, o, w, err := c.boardRequest(ctx)
	if err != nil {
		return err
	}
	w.Spaced = true
	if c.limit == 0 {
		c.warnOfLongCheck(p)
	}
	defer c.watch(&o, "listing")()
	written, err := c.writeBoards(w, nqueens.All(ctx, p, o))
	switch {
	case err != nil && written > 0 && ctx.Err() != nil:
		return fmt.Errorf("after %d boards: %w", written, err)
	case err != nil:
		return err
	case written == 0:
		return c.noSolution(p.Contradiction())
	case written == c.limit && c.check:
		c.note("each board is a solution, but --check compares only a whole listing, and --limit ended this one")
	}
	return nil
}
