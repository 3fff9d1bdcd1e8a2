package cli

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

func allCommand() command {
	return command{
		name: "all", args: "[PROBLEM]", summary: "print every board, as they are found",
		details:  "Up to n=32, or 18 under another rule, the default strategy lists in lexicographic order. Every order is the same for any -j.",
		examples: []string{"all 6", "all 8 --unique -f perm", "all 40 --limit 3 -f json", "all 9 -s sat:single --check -f perm"},
		draws:    true,
		options:  new(allOptions),
	}
}

type allOptions struct {
	search searchFlags
	boards boardFlags
	limit  int
}

func (a *allOptions) declare(f *flagSet) {
	a.boards.declare(f)
	f.in(groupMain).number(&a.limit, "limit", "", 1, math.MaxInt, "stop after `K` boards")
	a.search.declare(f)
}

func (a *allOptions) run(ctx context.Context, c *call) error {
	p, o, err := a.search.request(ctx, c)
	if err != nil {
		return err
	}
	if a.limit > 0 && o.Proof != "" {
		return errors.New("--proof shows that a list is whole, and cannot go with --limit")
	}
	out, err := a.boards.printer(c, p)
	if err != nil {
		return err
	}
	r, err := strategy.Choose(p, o, strategy.List)
	if err != nil {
		return err
	}
	c.warn(r, a.limit == 0)
	w, report := a.search.watch(c, "listing")
	defer report()
	out.spaceOut()
	limit := cmp.Or(a.limit, math.MaxInt)
	err = out.stream(ctx, p, limit, func(yield func([]board.Board) bool) error {
		return c.deferProofFailure(search.List(ctx, r, w, yield), nil)
	})
	if out.printed == limit && o.WantsCheck() {
		c.note("each board is a solution, but --check compares only a whole listing, and --limit ended this one")
	}
	return err
}
