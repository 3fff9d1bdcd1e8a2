package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/crosscheck"
	"github.com/nqueens/nqueens/internal/strategy"
)

// pass returns a meter for a pass of the check, which shows progress but leaves the Stats alone.
func (m *meter) pass() *meter { return newMeter(Watch{Progress: m.watch.Progress}) }

func (m *meter) confirmNone(ctx context.Context, c *strategy.Check) error {
	if c.Impossible != nil {
		return fmt.Errorf("%w, but %w", ErrNoSolution, c.Impossible)
	}
	b, err := m.pass().solve(ctx, c.Theirs)
	switch {
	case errors.Is(err, ErrNoSolution):
		return m.confirmed(c)
	case err != nil:
		return unfinished(c, err)
	}
	return &WrongError{crosscheck.Difference{Board: b, Times: [2]int{0, 1}}.Describe(string(m.watch.Stats.Recipe.Spec), string(c.Theirs.Spec)), b}
}

// listAndConfirm lists by a recipe, and if yield lets it finish, compares the set with that of the other engine.
func (m *meter) listAndConfirm(ctx context.Context, r *strategy.Recipe, c *strategy.Check, yield func([]board.Board) bool) (boards uint64, err error) {
	var ours, theirs crosscheck.Digest
	more := true
	err = m.list(ctx, r, func(block []board.Board) bool {
		for _, b := range block {
			ours.Add(b)
		}
		more = yield(block)
		return more
	})
	switch {
	case err != nil || !more:
		return 0, err
	case c.Impossible != nil && ours.Boards == 0:
		return 0, m.confirmNone(ctx, c)
	case c.Impossible != nil:
		return 0, fmt.Errorf("the list is complete, but %w", c.Impossible)
	}
	if err := m.listing(ctx, c.Theirs)(theirs.Add); err != nil {
		return 0, unfinished(c, err)
	}
	if theirs == ours {
		return ours.Boards, m.confirmed(c)
	}
	difference, err := crosscheck.Find(m.listing(ctx, r), m.listing(ctx, c.Theirs))
	if err != nil { // They disagree all the same.
		return 0, &WrongError{Reason: fmt.Sprintf("%s and %s find different sets, of %d and %d boards; the search for one that differs ended: %v",
			r.Spec, c.Theirs.Spec, ours.Boards, theirs.Boards, err)}
	}
	return 0, &WrongError{difference.Describe(string(r.Spec), string(c.Theirs.Spec)), difference.Board}
}

func (m *meter) countAndConfirm(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	if r.Can&strategy.Counts == 0 { // It counts by listing, so once is enough.
		return m.recount(ctx, r.Check)
	}
	count, err := m.count(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := Confirm(ctx, r, m.watch, count); err != nil {
		return nil, err
	}
	return count, nil
}

// Confirm makes the check of a recipe, if it has one, on a count that is already known.
func Confirm(ctx context.Context, r *strategy.Recipe, w Watch, count *big.Int) error {
	if r.Check == nil {
		return nil
	}
	m := &meter{watch: w}
	again, err := m.pass().recount(ctx, r.Check)
	if err != nil {
		return err
	}
	if count.Cmp(again) != 0 {
		return &WrongError{Reason: fmt.Sprintf("%s counts %v boards, but %s finds %v", r.Spec, count, r.Check.Theirs.Spec, again)}
	}
	return m.confirmed(r.Check)
}

// recount returns the count of the other engine, or the size of the set that both list.
func (m *meter) recount(ctx context.Context, c *strategy.Check) (*big.Int, error) {
	if c.Theirs.Goal == strategy.Count {
		count, err := m.count(ctx, c.Theirs)
		if err != nil {
			return nil, unfinished(c, err)
		}
		return count, nil
	}
	boards, err := m.listAndConfirm(ctx, c.Ours, c, func([]board.Board) bool { return true })
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(boards), nil
}

func (m *meter) listing(ctx context.Context, r *strategy.Recipe) crosscheck.Listing {
	return func(found func(board.Board)) error {
		return m.pass().list(ctx, r, func(block []board.Board) bool {
			for _, b := range block {
				found(b)
			}
			return true
		})
	}
}

func (m *meter) confirmed(c *strategy.Check) error {
	if m.watch.Stats != nil {
		m.watch.Stats.CheckedBy = c.Theirs.Worker
	}
	return nil
}

func unfinished(c *strategy.Check, err error) error {
	return fmt.Errorf("the check by %s did not finish: %w", c.Theirs.Spec, err)
}
