// Package nqueens solves, lists and counts n-queens problems, with the gini SAT
// solver or with native search, and can have each check the other.
//
// A [board.Problem] is a size, and perhaps queens already placed and squares
// ruled out. [Solve], [All] and [Count] answer it; the zero [Options] choose the
// fastest way. To work with the CNF itself, see packages encode and decode.
//
// The functions print nothing and are safe for concurrent use. Every board is
// checked against its problem before you see it. When the context ends they
// return its error, and never a partial count or [ErrNoSolution]. They leave nothing
// running, but that an allocation of gigabytes may take a second more to run out.
package nqueens

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/kernel"
)

// Options say how to answer a problem. The zero value picks the fastest
// strategy and uses every core.
type Options struct {
	Strategy Strategy
	// Jobs is the number of threads, or 0 for all. It never changes a result or the order of boards.
	Jobs int
	// Seed drives every random choice. Within a release, it gives the same boards on any machine.
	Seed uint64
	// Kernel is one of [backtrack.Kernels], or empty for the fastest.
	Kernel string
	// Unique keeps one board, the least, of each class under the symmetries that keep the givens.
	Unique bool
	// Check confirms a count, a whole listing or "no solution" with the other kind
	// of engine, native or SAT, by comparing their sets of boards.
	Check bool

	// Solvers are outside SAT solvers for Strategy to name, beyond those in [Strategies].
	Solvers []Solver

	// AtMostOne, if set, encodes every line in place of a built-in encoding.
	// The default strategy is then "sat".
	AtMostOne encode.AtMostOne
	// Clauses are further demands on the boards. They turn symmetry off. The default
	// strategy is then "sat"; a native one drops the boards that fail them.
	Clauses []encode.Clause

	// Progress, if set, is told the share of the work that is done, from 0 to 1.
	// Calls come one at a time, from any goroutine, and should be quick.
	// The share starts again from 0 for each pass of a Check.
	Progress func(done float64)
	// Stats, if set, is filled in when the call ends, even with an error.
	Stats *Stats
}

// Validate reports options that are wrong for any problem.
func (o Options) Validate() error {
	if o.Jobs < 0 || o.Jobs > maxJobs {
		return fmt.Errorf("jobs must be from 1 to %d, or 0 for all cores, not %d", maxJobs, o.Jobs)
	}
	if o.Unique && len(o.Clauses) > 0 {
		return errors.New("clauses turn symmetry off, so Unique cannot go with them")
	}
	if _, err := kernel.Find(o.Kernel); err != nil {
		return err
	}
	_, err := o.Strategy.parse(o.Solvers)
	return err
}

var (
	// ErrNoSolution is wrapped by Solve's error when it has proved that there is none.
	ErrNoSolution = errors.New("no solution exists")
	// ErrSolvable is the error of Explain for a problem that has a solution.
	ErrSolvable = errors.New("the problem has a solution")
	// ErrUnknown is wrapped by the error of a strategy that gave up, which proves nothing.
	ErrUnknown = errors.New("no answer")
	// ErrUnsupported is wrapped by the error for a problem that is past a limit,
	// or that the strategy cannot take.
	ErrUnsupported = errors.New("unsupported")
)

// A WrongError says that an engine gave a wrong board, or that two engines disagree.
type WrongError struct {
	Reason string
	Board  board.Board // the board in question, if there is one
}

// Error returns the reason.
func (e *WrongError) Error() string { return e.Reason }

// Solve returns one solution. On a plain board up to n=32, the default strategy
// returns the lexicographically first.
func Solve(ctx context.Context, p board.Problem, options Options) (board.Board, error) {
	s, err := newSearch(p, options, solving)
	if err != nil {
		return nil, err
	}
	defer s.report(time.Now())
	b, err := s.solve(ctx)
	if errors.Is(err, ErrNoSolution) && options.Check {
		if err := s.confirmNone(ctx); err != nil {
			return nil, err
		}
	}
	return b, err
}

// All yields every solution, and nothing if there is none. An error comes last.
// Leaving the loop stops the work. Up to n=32, the default strategy lists in
// lexicographic order; every order is repeatable.
func All(ctx context.Context, p board.Problem, options Options) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		s, err := newSearch(p, options, listing)
		if err != nil {
			yield(nil, err)
			return
		}
		defer s.report(time.Now())
		list := s.list
		if options.Check {
			list = s.listAndConfirm
		}
		more := true
		if err := list(ctx, func(b board.Board) bool { more = yield(b, nil); return more }); err != nil && more {
			yield(nil, err)
		}
	}
}

// Count returns the number of solutions. It refuses a problem with over 64
// queens left to place, and a plain board over n=32.
func Count(ctx context.Context, p board.Problem, options Options) (*big.Int, error) {
	s, err := newSearch(p, options, counting)
	if err != nil {
		return nil, err
	}
	defer s.report(time.Now())
	if options.Check {
		return s.countAndConfirm(ctx)
	}
	return s.count(ctx)
}

// Formula returns the very formula that [Solve] gives to a SAT solver with these options.
func Formula(p board.Problem, options Options) (*encode.Formula, error) {
	if options.Strategy == "" {
		options.Strategy = "sat"
	}
	spec, err := options.Strategy.parse(options.Solvers)
	if err != nil {
		return nil, err
	}
	if spec.kind != satKind {
		return nil, unsupportedf("strategy %s has no formula: it is not a SAT solver", spec.name)
	}
	formula, err := encode.New(p, spec.encodeOptions(options))
	return formula, classify(err)
}

// Countable returns the error with which [Count] would refuse the problem or the options, without counting.
func Countable(p board.Problem, options Options) error {
	_, err := newSearch(p, options, counting)
	return err
}
