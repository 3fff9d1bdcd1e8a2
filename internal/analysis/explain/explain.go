// Package explain finds a minimal set of givens that rules every board out.
package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/machine"
)

// Cause takes a problem that is known to have no solution, and returns it with a minimal set of
// its givens, among which its clauses count. With an error comes a set that rules every board out, but may not be minimal.
func Cause(ctx context.Context, p board.Problem, options strategy.Options, progress func(done float64)) (board.Problem, error) {
	// The answer has had its check and its proof. The many small searches get none.
	options.Unique, options.Proof, options.Check, options.CheckWith = false, "", false, ""
	// Where the cause is plain to see, it is found with no search, which leaves few givens to search for.
	e := explainer{whole: p, open: givensOf(p), progress: func(float64) {}}
	if isPlainlyUnsolvable(p) {
		err := e.minimize(ctx, func(p board.Problem) (board.Board, bool, error) { return nil, isPlainlyUnsolvable(p), nil })
		if e.open, e.needed = append(e.needed, e.open...), nil; err != nil {
			return withGivens(p, e.open), err
		}
	}
	if e.open = givensOf(coreOf(ctx, withGivens(p, e.open))); progress != nil {
		e.progress = progress
	}
	const perRow = 64 // bytes of one search, and of the garbage of the last
	if need, limit := perRow*uint64(p.N), machine.MemoryCap(); 0 < limit && limit < need {
		return withGivens(p, e.open), engine.Classed(fmt.Errorf("it would take %d MiB, and this process may use %d MiB", need>>20, limit>>20), strategy.ErrUnsupported)
	}
	err := e.minimize(ctx, func(p board.Problem) (board.Board, bool, error) {
		r, err := strategy.Choose(p, options, strategy.Solve)
		if err != nil {
			return nil, false, err
		}
		b, err := search.Solve(ctx, r, search.Watch{})
		if errors.Is(err, search.ErrNoSolution) {
			return nil, true, nil
		}
		return b, false, err
	})
	slices.Reverse(e.needed)
	return withGivens(p, e.open, e.needed), err
}

func isPlainlyUnsolvable(p board.Problem) bool {
	return p.Contradiction() != nil || p.Left() <= remainder.MaxExamined && remainder.Of(p).Tightest() == 0
}

// A given is a queen, a blocked square, a diagonal or a clause, as the problem that has it alone under the same rule.
type given = board.Problem

// givensOf puts last those that rule out least, which are the first to be dropped.
func givensOf(p board.Problem) (givens []given) {
	bare := withGivens(p)
	for i := range p.Queens {
		g := bare
		g.Queens = p.Queens[i : i+1]
		givens = append(givens, g)
	}
	for i := range p.Diagonals {
		g := bare
		g.Diagonals = p.Diagonals[i : i+1]
		givens = append(givens, g)
	}
	for i := range p.Blocked {
		g := bare
		g.Blocked = p.Blocked[i : i+1]
		givens = append(givens, g)
	}
	for i := range p.Clauses {
		g := bare
		g.Clauses = p.Clauses[i : i+1]
		givens = append(givens, g)
	}
	return givens
}

// withGivens returns p with these givens in place of its own.
func withGivens(p board.Problem, sets ...[]given) board.Problem {
	p = identity.WithoutGivens(p)
	p.Clauses = nil
	for _, givens := range sets {
		for _, g := range givens {
			p.Queens = append(p.Queens, g.Queens...)
			p.Blocked = append(p.Blocked, g.Blocked...)
			p.Diagonals = append(p.Diagonals, g.Diagonals...)
			p.Clauses = append(p.Clauses, g.Clauses...)
		}
	}
	return p
}

// An explainer holds givens that together always rule every board out.
type explainer struct {
	whole        board.Problem
	needed, open []given
	progress     func(done float64)
}

// minimize moves every open given to needed or drops it. It drops them in runs
// that double while they can go, and halve when they cannot.
func (e *explainer) minimize(ctx context.Context, solve func(board.Problem) (b board.Board, none bool, err error)) error {
	for run, total := 1, len(e.open); len(e.open) > 0; e.progress(1 - float64(len(e.open))/float64(total)) {
		run = min(max(run, 1), len(e.open))
		keep := len(e.open) - run
		b, none, err := solve(withGivens(e.whole, e.needed, e.open[:keep]))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if none {
			e.open, run = e.open[:keep], 2*run
			continue
		}
		// A board that breaks just one given of the run shows that this one is needed.
		var broken []int
		for i := keep; i < len(e.open) && len(broken) < 2; i++ {
			if b == nil || board.NewChecker(e.open[i]).Check(b) != nil {
				broken = append(broken, i)
			}
		}
		if len(broken) == 0 {
			return &search.WrongError{Reason: "a board was found for givens that were said to have none", Board: b}
		}
		if run /= 2; len(broken) == 1 {
			e.needed = append(e.needed, e.open[broken[0]])
			e.open = slices.Delete(e.open, broken[0], broken[0]+1)
		}
	}
	return nil
}
