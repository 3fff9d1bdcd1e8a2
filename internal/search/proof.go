package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/proof/prover"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// ErrUnproved is wrapped by the error of a search that has its whole answer, and failed only to write the proof.
// Count returns its total with it, List has passed on every board, and Solve has found that there is none.
var ErrUnproved = errors.New("the answer is complete, but its proof was not written")

// planProof returns nil if the recipe asks for none.
func planProof(ctx context.Context, r *strategy.Recipe, none bool) (*prover.Plan, error) {
	if r.Proof == "" {
		return nil, nil
	}
	plan, err := prover.Prepare(ctx, prover.Request{
		Problem: r.Problem, Dir: r.Proof, None: none, Unique: r.Options().Unique, Solver: r.Prover, Seed: r.Options().Seed,
	})
	if errors.Is(err, prover.ErrNoRoom) {
		return nil, engine.Classed(err, strategy.ErrUnsupported)
	}
	return plan, err
}

// writeProof keeps the proof only if it shows as many boards, or classes, as the answer has.
// Its error is a WrongError, or else wraps ErrUnproved.
func (t *tracker) writeProof(ctx context.Context, r *strategy.Recipe, plan *prover.Plan, answer *big.Int) error {
	if plan == nil {
		return nil
	}
	progress := t.watch.Progress
	if progress == nil {
		progress = func(float64) {}
	}
	var proved int64
	found := func(b board.Board) {
		if b.Least(r.Selection.Classes) {
			proved++
		}
	}
	disagreement := func(finds string) error {
		const reason = "%s finds %v boards, but the search for a proof finds %s%d"
		return &WrongError{Reason: fmt.Sprintf(reason, t.watch.Stats.Recipe.Spec, answer, finds, proved)}
	}
	err := plan.Write(ctx, progress, found, func() (int, error) {
		if answer.Cmp(big.NewInt(proved)) != 0 {
			return 0, disagreement("")
		}
		return int(proved), nil
	})
	_, wrong := errors.AsType[*WrongError](err)
	switch {
	case err == nil:
		t.watch.Stats.Proved = true
		return nil
	case wrong:
		return err
	case errors.Is(err, prover.ErrSolvable):
		return &WrongError{Reason: err.Error()}
	case answer.Cmp(big.NewInt(proved)) < 0: // Even an unfinished proof can show that the answer is too low.
		return disagreement("at least ")
	}
	return fmt.Errorf("%w: %w", ErrUnproved, err)
}

// proveNone follows an answer that there is no solution.
func (t *tracker) proveNone(ctx context.Context, r *strategy.Recipe) error {
	plan, err := planProof(ctx, r, true)
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrUnproved, err)
	} else {
		err = t.writeProof(ctx, r, plan, new(big.Int))
	}
	if errors.Is(err, ErrUnproved) {
		return fmt.Errorf("%s finds no solution; %w", t.watch.Stats.Recipe.Spec, err)
	}
	return err
}
