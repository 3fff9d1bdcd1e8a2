// Package sample draws solutions uniformly and independently: exactly where a count is cheap, and otherwise by a chain.
package sample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/random/chain"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/torus"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// A Request asks for some boards.
type Request struct {
	Problem board.Problem
	// Options give only the seed, the threads and the kernel. The boards depend on the seed alone.
	Options strategy.Options
	Count   int
	// Exact and Approximate each force a method.
	Exact, Approximate bool
}

// A Sampler has settled on a method.
type Sampler struct {
	Request
	// Counting is the recipe of the exact method, or nil for the chain.
	Counting *strategy.Recipe
}

// New picks the method, from the problem alone.
func New(q Request) (s Sampler, err error) {
	p, o := q.Problem, q.Options
	s.Request = q
	switch err := cmp.Or(p.Validate(), o.Validate()); {
	case err != nil:
		return s, err
	case q.Count < 0:
		return s, fmt.Errorf("cannot draw %d boards", q.Count)
	case q.Exact && q.Approximate:
		return s, errors.New("a sample cannot be both exact and approximate")
	}
	if torus.IsRefuted(p) { // The count takes no search.
		s.Counting, err = strategy.ForEachBoard(p, o)
	} else if q.Exact || !q.Approximate && IsCheap(p) {
		if len(p.Clauses) > 0 && IsCheap(p) { // The size is that of this search, and a solver could take far longer.
			o.Strategy = strategy.StepCounter
		}
		s.Counting, err = strategy.ForEachBoard(p, o)
	} else if err = chain.Takes(p); err != nil {
		err = engine.Classed(err, strategy.ErrUnsupported)
	}
	return s, err
}

// IsCheap reports whether a count takes only seconds, as on a plain board up to n=18. On a
// sparse problem, where the chain would do badly, it may take a minute or two.
func IsCheap(p board.Problem) bool {
	// Under another rule, and with clauses, nodes cost far more than on vectors.
	const mostNodes, mostDearNodes = 2e9, 5e7
	nodes := strategy.NodesToCount(p)
	if nodes > mostDearNodes && strategy.IsQuickPuzzle(p) {
		return true
	}
	if p.Classic() || nodes <= mostNodes && isHardForTheChain(p) {
		return nodes <= mostNodes
	}
	return nodes <= mostDearNodes
}

// isHardForTheChain reports whether solutions are likely to be far apart, since more lines than a queen's must be kept.
func isHardForTheChain(p board.Problem) bool {
	const queensKinds = 4
	kinds := p.Rule.Lines(p.N)
	hasExactLines := slices.ContainsFunc(kinds[2:], func(kind board.Lines) bool { return kind.Exact })
	return hasExactLines || len(kinds) > queensKinds || strategy.IsSparse(p) && p.Givens() > 0
}

// Draw passes the boards to yield, until it returns false. More boards of one seed start with the same ones.
func (s Sampler) Draw(ctx context.Context, w search.Watch, yield func([]board.Board) bool) error {
	if why := s.Problem.Contradiction(); why != nil {
		return fmt.Errorf("%w: %w", search.ErrNoSolution, why)
	}
	if s.Counting != nil {
		return search.Draw(ctx, s.Counting, w, chain.Stream(s.Options.Seed, 0), s.Count, yield)
	}
	if !s.Approximate && search.Refutes(ctx, s.Problem, s.Options.Threads()) {
		return search.ErrNoSolution
	}
	jobs := s.Options.Threads()
	tuned, err := chain.NewSpace(s.Problem).Tune(ctx, jobs)
	if err != nil && ctx.Err() == nil {
		return engine.Classed(err, search.ErrUnknown)
	} else if err != nil {
		return err
	}
	checker, drawn := board.NewChecker(s.Problem), 0
	return parallel.Map(ctx, jobs, s.Count, func(ctx context.Context, i int) (board.Board, error) {
		b, err := tuned.Draw(ctx, s.Options.Seed, uint64(i))
		if err != nil {
			return nil, err
		}
		if fault := checker.Check(b); fault != nil {
			return nil, &search.WrongError{Reason: fmt.Sprint("the chain gave a wrong board: ", fault), Board: b}
		}
		return b, nil
	}, func(b board.Board) bool {
		if drawn++; w.Progress != nil {
			w.Progress(float64(drawn) / float64(s.Count))
		}
		return yield([]board.Board{b})
	})
}
