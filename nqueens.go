// Package nqueens solves, lists and counts n-queens problems, with the gini SAT
// solver or with native search, and can have each check the other.
//
// A [board.Problem] is a size, and perhaps queens already placed and squares
// ruled out. [Solve], [All] and [Count] answer it; the zero [Options] choose the
// fastest way. [Sample] and [Estimate] reach boards that are too large to count. To work with the CNF itself, see packages encode and decode.
//
// The functions print nothing and are safe for concurrent use. Every board is
// checked against its problem before you see it. When the context ends they
// return its error, and never a partial count or [ErrNoSolution]. They leave nothing
// running, but that an allocation of gigabytes may take a second more to run out.
package nqueens

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/analysis/explain"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

var (
	// ErrNoSolution is wrapped by Solve's error when it has proved that there is none.
	ErrNoSolution = search.ErrNoSolution
	// ErrSolvable is the error of Explain for a problem that has a solution.
	ErrSolvable = errors.New("the problem has a solution")
	// ErrUnknown is wrapped by the error of a strategy that gave up, which proves nothing.
	ErrUnknown = search.ErrUnknown
	// ErrUnsupported is wrapped by the error for a problem that is past a limit,
	// or that the strategy cannot take.
	ErrUnsupported = strategy.ErrUnsupported
)

var errNilContext = errors.New("the context is nil")

// A WrongError says that an engine gave a wrong board, or that two engines disagree.
type WrongError struct {
	Reason string
	Board  board.Board // the board in question, if there is one
}

// Error returns the reason. The receiver must not be nil.
func (e *WrongError) Error() string { return e.Reason }

// public returns an error in a form that callers can name.
func public(err error) error {
	if wrong, ok := errors.AsType[*search.WrongError](err); ok {
		return &WrongError{err.Error(), wrong.Board}
	}
	return err
}

type chooser = func(board.Problem, strategy.Options) (*strategy.Recipe, error)

func forGoal(g strategy.Goal) chooser {
	return func(p board.Problem, o strategy.Options) (*strategy.Recipe, error) { return strategy.Choose(p, o, g) }
}

// answer chooses a recipe, and has do run it.
func answer(ctx context.Context, p board.Problem, o Options, choose chooser, do func(*strategy.Recipe, search.Watch) error) error {
	if ctx == nil {
		return errNilContext
	}
	r, err := choose(p, o.inner())
	if err != nil {
		return err
	}
	var stats search.Stats
	defer o.Stats.fill(&stats)
	return public(do(r, search.Watch{Progress: o.Progress, Stats: &stats}))
}

// Solve returns one solution. On a plain board up to n=32, the default strategy
// returns the lexicographically first.
func Solve(ctx context.Context, p board.Problem, options Options) (b board.Board, err error) {
	err = answer(ctx, p, options, forGoal(strategy.Solve), func(r *strategy.Recipe, w search.Watch) error {
		b, err = search.Solve(ctx, r, w)
		return err
	})
	return b, err
}

// All yields every solution, and nothing if there is none. An error comes last.
// Leaving the loop stops the work. Up to n=32, or 18 under another rule, the default
// strategy lists in lexicographic order, unless there are regions; every order is repeatable.
func All(ctx context.Context, p board.Problem, options Options) iter.Seq2[board.Board, error] {
	return oneByOne(func(yield func([]board.Board) bool) error {
		return answer(ctx, p, options, forGoal(strategy.List), func(r *strategy.Recipe, w search.Watch) error { return search.List(ctx, r, w, yield) })
	})
}

// oneByOne yields the boards of some blocks, for the caller to keep, and then any error.
func oneByOne(blocks func(yield func([]board.Board) bool) error) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		more := true
		err := blocks(func(block []board.Board) bool {
			for _, b := range engine.Keep(block) {
				more = more && yield(b, nil)
			}
			return more
		})
		if err != nil && more {
			yield(nil, err)
		}
	}
}

// Count returns the number of solutions. It refuses a problem with over 64
// queens left to place, unless it is so sparse that its boards can be listed, and a plain board over n=32.
func Count(ctx context.Context, p board.Problem, options Options) (total *big.Int, err error) {
	err = answer(ctx, p, options, forGoal(strategy.Count), func(r *strategy.Recipe, w search.Watch) error {
		total, err = search.Count(ctx, r, w)
		return err
	})
	return total, err
}

// Countable returns the error with which [Count] would refuse the problem or the options, without counting.
func Countable(p board.Problem, options Options) error {
	_, err := strategy.Choose(p, options.inner(), strategy.Count)
	return err
}

// Formula returns the very formula that [Solve] gives to a SAT solver with these options.
func Formula(p board.Problem, options Options) (*encode.Formula, error) {
	return strategy.Formula(context.Background(), p, options.inner())
}

// Explain says why p has no solution. It returns p with a minimal set of its
// givens and clauses: under its rule they already leave no board, and dropping any one allows one.
//
// If it is stopped after it has proved that p has no solution, it returns the
// error together with a set that rules every board out, but may not be minimal.
// Otherwise the problem that comes with an error is the zero one.
func Explain(ctx context.Context, p board.Problem, options Options) (board.Problem, error) {
	options.Unique = false
	if _, err := Solve(ctx, p, options); !errors.Is(err, ErrNoSolution) {
		return board.Problem{}, cmp.Or(err, ErrSolvable)
	}
	cause, err := explain.Cause(ctx, p, options.inner(), options.Progress)
	return cause, public(err)
}
