package nqueens

import (
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// ErrSolvable is the error of [Explain] for a problem that has a solution.
var ErrSolvable = errors.New("the problem has a solution")

// Explain says why p has no solution. It returns p with a minimal set of its
// givens: they already rule every board out, and dropping any one allows a board.
//
// If it is stopped after it has proved that p has no solution, it returns the
// error together with a set that rules every board out, but may not be minimal.
// Otherwise the problem that comes with an error is the zero one.
func Explain(ctx context.Context, p board.Problem, options Options) (board.Problem, error) {
	progress := options.Progress
	options.Progress, options.Unique = nil, false
	if _, err := Solve(ctx, p, options); err == nil {
		return board.Problem{}, ErrSolvable
	} else if !errors.Is(err, ErrNoSolution) {
		return board.Problem{}, err
	}
	options.Stats = nil
	e := explainer{n: p.N, options: options, open: givensOf(p)}
	for total := len(e.open); len(e.open) > 0; {
		if err := e.shrink(ctx); err != nil {
			return problemOf(p.N, e.needed, e.open), err
		}
		if progress != nil {
			progress(1 - float64(len(e.open))/float64(total))
		}
	}
	return problemOf(p.N, e.needed), nil
}

// A given is a queen, a blocked square or a diagonal, as the problem that has it alone.
type given = board.Problem

// givensOf puts last those that rule out least, which are the first to be dropped.
func givensOf(p board.Problem) (givens []given) {
	for i := range p.Queens {
		givens = append(givens, given{N: p.N, Queens: p.Queens[i : i+1]})
	}
	for i := range p.Diagonals {
		givens = append(givens, given{N: p.N, Diagonals: p.Diagonals[i : i+1]})
	}
	for i := range p.Blocked {
		givens = append(givens, given{N: p.N, Blocked: p.Blocked[i : i+1]})
	}
	return givens
}

func problemOf(n int, sets ...[]given) board.Problem {
	p := board.Problem{N: n}
	for _, givens := range sets {
		for _, g := range givens {
			p.Queens, p.Blocked, p.Diagonals = append(p.Queens, g.Queens...), append(p.Blocked, g.Blocked...), append(p.Diagonals, g.Diagonals...)
		}
	}
	return p
}

// An explainer drops givens in runs that double while they can go and halve
// when they cannot. Together, needed and open always rule every board out.
type explainer struct {
	n            int
	options      Options
	needed, open []given
	run          int
}

func (e *explainer) shrink(ctx context.Context) error {
	e.run = min(max(e.run, 1), len(e.open))
	keep := len(e.open) - e.run
	b, err := Solve(ctx, problemOf(e.n, e.needed, e.open[:keep]), e.options)
	if errors.Is(err, ErrNoSolution) {
		e.open, e.run = e.open[:keep], 2*e.run
		return nil
	}
	if err != nil {
		return err
	}
	// A board that breaks just one given shows that it is needed.
	var broken []int
	for i := keep; i < len(e.open) && len(broken) < 2; i++ {
		if board.NewChecker(e.open[i]).Check(b) != nil {
			broken = append(broken, i)
		}
	}
	if len(broken) == 0 {
		return &WrongError{"a board was found for givens that were said to have none", b}
	}
	if e.run /= 2; len(broken) == 1 {
		e.needed = append(e.needed, e.open[broken[0]])
		e.open = slices.Delete(e.open, broken[0], broken[0]+1)
	}
	return nil
}
