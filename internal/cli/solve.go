package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/torus"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

func solveCommand() command {
	return command{
		name: "solve", args: "[PROBLEM]", summary: "print one board ('nqueens 8' for short)",
		details: "On a plain board up to n=32, the default strategy prints the lexicographically first. For a random board, see 'nqueens sample'.\n" +
			"With no solution it prints 'No solution exists' and exits with 1.",
		examples: []string{"solve 8", "solve 8 --queen b4 --block 0,0", "solve 8 --queen a1 --queen b3 --queen c5 --queen h2 --explain", "solve 100 -s sat --seed 7 -f perm"},
		draws:    true,
		options:  new(solveOptions),
	}
}

type solveOptions struct {
	search  searchFlags
	boards  boardFlags
	explain bool
}

func (s *solveOptions) declare(f *flagSet) {
	s.boards.declare(f)
	f.in(groupMain).BoolVar(&s.explain, "explain", false,
		"with no solution, print a minimal set of givens that rules every board out")
	s.search.declare(f)
}

func (s *solveOptions) run(ctx context.Context, c *call) error {
	p, o, err := s.search.request(ctx, c)
	if err != nil {
		return err
	}
	if s.explain && o.Symmetry != board.Identity {
		return errors.New("--explain blames givens, and cannot go with --symmetry")
	}
	out, err := s.boards.printer(c, p)
	if err != nil {
		return err
	}
	r, err := strategy.Choose(p, o, strategy.Solve)
	if err != nil {
		return err
	}
	c.warn(r, false)
	w, report := s.search.watch(c, "solving")
	defer report()
	b, err := search.Solve(ctx, r, w)
	err = c.deferProofFailure(err, search.ErrNoSolution)
	switch none := errors.Is(err, search.ErrNoSolution); {
	case none && s.explain:
		return out.explainNone(ctx, p, o)
	case none:
		return out.noSolution(cmp.Or(p.Contradiction(), torus.Refutation(p)))
	case err != nil:
		return err
	}
	return out.end(out.print([]board.Board{b}))
}
