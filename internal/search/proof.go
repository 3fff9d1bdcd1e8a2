package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/prove"
	"github.com/nqueens/nqueens/internal/strategy"
)

// planProof returns nil if the recipe asks for none.
func planProof(ctx context.Context, r *strategy.Recipe, none bool) (*prove.Plan, error) {
	if r.Proof == "" {
		return nil, nil
	}
	plan, err := prove.Prepare(ctx, prove.Request{Problem: r.Problem, Dir: r.Proof, None: none, Solver: r.Prover, Seed: r.Seed()})
	if errors.Is(err, prove.ErrNoRoom) {
		return nil, engine.Classed(err, strategy.ErrUnsupported)
	}
	return plan, err
}

// writeProof keeps the proof only if it shows as many boards, or classes, as the answer has.
func (m *meter) writeProof(ctx context.Context, r *strategy.Recipe, plan *prove.Plan, answer *big.Int) error {
	if plan == nil {
		return nil
	}
	progress, proved := m.watch.Progress, int64(0)
	if progress == nil {
		progress = func(float64) {}
	}
	err := plan.Write(ctx, progress, func(b board.Board) {
		if b.Least(r.Classes) {
			proved++
		}
	}, func() error {
		if answer.Cmp(big.NewInt(proved)) != 0 {
			return &WrongError{Reason: fmt.Sprintf("%s finds %v boards, but the search for a proof finds %d", m.watch.Stats.Recipe.Spec, answer, proved)}
		}
		return nil
	})
	if errors.Is(err, prove.ErrSolvable) {
		return &WrongError{Reason: err.Error()}
	}
	return err
}

// proveNone follows an answer that there is no solution.
func (m *meter) proveNone(ctx context.Context, r *strategy.Recipe) error {
	plan, err := planProof(ctx, r, true)
	if err == nil {
		err = m.writeProof(ctx, r, plan, new(big.Int))
	}
	if _, wrong := errors.AsType[*WrongError](err); err != nil && !wrong {
		return fmt.Errorf("%s finds no solution, but that is not proved: %w", m.watch.Stats.Recipe.Spec, err)
	}
	return err
}
