package search

import (
	"cmp"
	"context"
	"errors"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A reply is what a portfolio says to "is there any board?".
type reply struct {
	// winner is the member that answered, or else the favourite. It is nil if that could not start.
	winner *pool
	board  board.Board // if the goal was to solve
	// err is nil if there is a board, and ErrNoSolution if there is none.
	err error
}

func (r reply) isAnswer() bool {
	return !errors.Is(r.err, ErrUnknown) && !errors.Is(r.err, strategy.ErrUnsupported)
}

// ask has the members of a portfolio take turns, so many at once, and returns the reply that took the fewest steps.
func ask(ctx context.Context, members *strategy.Portfolio, p board.Problem, o strategy.Options, atOnce int) reply {
	replies := make([]reply, len(members.Members))
	searches := make([]portfolio.Member, len(members.Members))
	for i, member := range members.Members {
		searches[i] = portfolio.Member{Handicap: member.Handicap, Run: func(ctx context.Context) bool {
			// Even to ask whether an engine takes the problem means a look at every square, which the favourite need not wait for.
			if left := portfolio.Steps(min(p.Left(), 1<<13)); i > 0 && portfolio.Spend(ctx, 10*left*left) != nil {
				return false
			}
			replies[i] = askMember(ctx, members, member, p, o)
			return replies[i].isAnswer()
		}}
	}
	winner := portfolio.Run(ctx, atOnce, members.Limit, searches)
	r := replies[max(winner, 0)]
	switch {
	case ctx.Err() != nil:
		r.err = ctx.Err()
	case winner < 0 && r.isAnswer(): // It was stopped at the limit, or answered too late.
		r.err = engine.Classed(portfolio.ErrOverBudget, ErrUnknown)
	}
	return r
}

func askMember(ctx context.Context, members *strategy.Portfolio, member strategy.Member, p board.Problem, o strategy.Options) reply {
	recipe, err := members.Recipe(member, p, o)
	if err != nil {
		return reply{err: err}
	}
	r := reply{winner: newTracker(Watch{}).newPool(recipe)}
	if recipe.Goal == strategy.Decide && recipe.Can.Has(strategy.Counts) {
		r.err = r.winner.countUntilABoard(ctx)
	} else {
		r.board, r.err = r.winner.first(ctx)
	}
	return r
}

// countUntilABoard is quicker than a search for the board itself, which has to keep every queen.
func (p *pool) countUntilABoard(ctx context.Context) error {
	for piece := range p.pieces(ctx) {
		if boards, err := p.countPiece(ctx, 0, piece); boards > 0 || err != nil {
			return err
		}
	}
	return cmp.Or(ctx.Err(), ErrNoSolution)
}

// Refutes reports whether a fixed number of steps prove that p has no solution.
func Refutes(ctx context.Context, p board.Problem, threads int) bool {
	members, o := strategy.Refuting(p), strategy.Options{Clauses: p.Clauses}
	p.Clauses = nil // A recipe has them among its options.
	return members != nil && errors.Is(ask(ctx, members, p, o, threads).err, ErrNoSolution)
}

// askFor asks one of a recipe's portfolios, with a seed that is so many further on.
func (t *tracker) askFor(ctx context.Context, r *strategy.Recipe, members *strategy.Portfolio, attempt uint64) reply {
	if members.Goal == strategy.Solve && r.Problem.Contradiction() != nil { // Local search would not see it.
		return reply{winner: newTracker(Watch{}).newPool(r), err: ErrNoSolution}
	}
	o := r.Options()
	o.Seed += attempt
	return ask(ctx, members, r.Problem, o, o.Threads())
}

// credit makes the Stats those of a reply's winner.
func (t *tracker) credit(r reply) {
	if r.winner == nil {
		return
	}
	t.watch.Stats.Pieces += r.winner.watch.Stats.Pieces
	r.winner.tracker = t
	r.winner.close()
}

// solveByPortfolio returns the first answer of the recipe's Portfolio.
func (t *tracker) solveByPortfolio(ctx context.Context, r *strategy.Recipe, attempt uint64) (board.Board, error) {
	answer := t.askFor(ctx, r, r.Portfolio, attempt)
	t.credit(answer)
	if answer.err != nil {
		return nil, answer.err
	}
	return answer.board, nil
}

// screen returns ErrNoSolution if the recipe has a Screen, and that shows it. Otherwise the engine must still work.
func (t *tracker) screen(ctx context.Context, r *strategy.Recipe) error {
	if r.Screen == nil {
		return nil
	}
	answer := t.askFor(ctx, r, r.Screen, 0)
	if answer.err == nil || !answer.isAnswer() {
		return nil
	}
	t.credit(answer)
	return answer.err
}
