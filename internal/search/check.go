package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/boardset"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/proof"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// pass returns a tracker for a pass of the check, which shows progress but leaves the Stats alone.
func (t *tracker) pass() *tracker { return newTracker(Watch{Progress: t.watch.Progress}) }

// errUnconfirmed ends a check that nobody asked for. The answer stands.
var errUnconfirmed = errors.New("unconfirmed")

// consult has the other engine do its work. Unasked, it gets about as long as the answer took.
func (t *tracker) consult(ctx context.Context, c *strategy.Check, work func(context.Context) error) error {
	if t.watch.Checking != nil {
		t.watch.Checking()
	}
	limited := ctx
	if c.Unasked {
		const least = 2 * time.Second
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, max(time.Since(t.start), least))
		defer cancel()
	}
	err := c.Impossible
	if err == nil {
		err = work(limited)
	}
	_, wrong := errors.AsType[*WrongError](err)
	switch {
	case err == nil:
		return nil
	case c.Unasked && !wrong && !errors.Is(ctx.Err(), context.Canceled):
		return errUnconfirmed
	case c.Impossible != nil:
		return err
	}
	return fmt.Errorf("the check by %s did not finish: %w", c.Theirs.Spec, err)
}

// settle ends a check.
func (t *tracker) settle(c *strategy.Check, err error) error {
	stats := cmp.Or(t.watch.Stats, new(Stats))
	stats.Unconfirmed = errors.Is(err, errUnconfirmed)
	if stats.Unconfirmed {
		return nil
	}
	if err == nil {
		stats.CheckedBy = c.Theirs.Worker
	}
	return err
}

// confirmNone makes a check, if there is one, of the answer that there is no solution.
func (t *tracker) confirmNone(ctx context.Context, r *strategy.Recipe, c *strategy.Check) error {
	if c == nil {
		return nil
	}
	author := t.watch.Stats.Recipe
	// No second search might ever end, and an argument can be checked as it stands.
	if author.Can.Has(strategy.Argues) && !c.Named && hasProvedArgument(ctx, r.Problem) {
		t.watch.Stats.CheckedBy = "proof"
		return nil
	}
	c = r.CheckOf(author, c)
	if r.IsUsers && !c.Named {
		c = r.Refutation(c.Unasked)
	}
	if c.Impossible != nil && !c.Unasked {
		return fmt.Errorf("%w, but %w", ErrNoSolution, c.Impossible)
	}
	var b board.Board
	err := t.consult(ctx, c, func(ctx context.Context) (err error) {
		theirs := c.Theirs
		if theirs.Goal == strategy.Count {
			if theirs, err = theirs.By(theirs.Spec, strategy.Solve); err != nil {
				return err
			}
		}
		b, err = t.pass().solve(ctx, theirs)
		return unlessNone(err)
	})
	if b != nil {
		return &WrongError{boardset.Difference{Board: b, Times: [2]int{0, 1}}.Describe(string(t.watch.Stats.Recipe.Spec), string(c.Theirs.Spec)), b}
	}
	return t.settle(c, err)
}

func hasProvedArgument(ctx context.Context, p board.Problem) bool {
	if !p.Rule.Classic() && proof.Takes(p) != nil {
		return false
	}
	weights, _ := counting.Find(ctx, p) // If the context has ended, the search that follows says so.
	return weights != nil && proof.CheckWeights(p, weights.ForProof(p)) == nil
}

// listAndConfirm lists by a recipe, and if yield lets it finish, compares the set with that of the other engine.
func (t *tracker) listAndConfirm(ctx context.Context, r *strategy.Recipe, c *strategy.Check, yield func([]board.Board) bool) (boards uint64, err error) {
	var ours, theirs boardset.Digest
	more := true
	err = t.list(ctx, r, func(block []board.Board) bool {
		for _, b := range block {
			ours.Add(b)
		}
		t.found(uint64(len(block)))
		more = yield(block)
		return more
	})
	switch {
	case err != nil || !more:
		return 0, err
	case ours.Boards == 0:
		return 0, t.confirmNone(ctx, r, c)
	}
	c = r.CheckOf(t.watch.Stats.Recipe, c)
	if c.Impossible != nil && !c.Unasked {
		return 0, fmt.Errorf("the list is complete, but %w", c.Impossible)
	}
	// One board more than ours settles it, where the whole list might never end.
	most := ours.Boards + 1
	err = t.consult(ctx, c, func(ctx context.Context) error { return t.listing(ctx, c.Theirs, most)(theirs.Add) })
	if errors.Is(err, errUnconfirmed) && t.hasMore(ctx, c, new(big.Int).SetUint64(ours.Boards)) {
		return 0, &WrongError{Reason: fmt.Sprintf("%s lists %s, but there are more", r.Spec, text.Plural(int(ours.Boards), "board"))}
	}
	if err != nil || theirs == ours {
		return ours.Boards, t.settle(c, err)
	}
	difference, err := boardset.Find(t.listing(ctx, r, math.MaxUint64), t.listing(ctx, c.Theirs, most))
	if err != nil { // They disagree all the same.
		return 0, &WrongError{Reason: fmt.Sprintf("%s and %s find different sets of boards; the search for one that differs ended: %v", r.Spec, c.Theirs.Spec, err)}
	}
	return 0, &WrongError{difference.Describe(string(r.Spec), string(c.Theirs.Spec)), difference.Board}
}

func (t *tracker) countAndConfirm(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	if !r.Can.Has(strategy.Counts) && r.Check.Ours != nil { // It counts by listing, so once is enough.
		boards, err := t.listAndConfirm(ctx, r.Check.Ours, r.Check, func([]board.Board) bool { return true })
		if err != nil {
			return nil, err
		}
		return new(big.Int).SetUint64(boards), nil
	}
	count, err := t.count(ctx, r)
	if err != nil {
		return nil, err
	}
	if count.Sign() == 0 && r.IsUsers {
		return count, t.confirmNone(ctx, r, r.Check)
	}
	if err := t.confirm(ctx, r, count); err != nil {
		return nil, err
	}
	return count, nil
}

// Confirm makes the check of a recipe, if it has one, on a count that is already known.
func Confirm(ctx context.Context, r *strategy.Recipe, w Watch, count *big.Int) error {
	if r.Check == nil {
		return nil
	}
	return (&tracker{watch: w}).confirm(ctx, r, count)
}

func (t *tracker) confirm(ctx context.Context, r *strategy.Recipe, count *big.Int) (err error) {
	c, again := r.Check, new(big.Int)
	if c.Theirs != nil && c.Theirs.Goal == strategy.List {
		var boards uint64
		boards, err = t.pass().listAndConfirm(ctx, c.Ours, c, func([]board.Board) bool { return true })
		again.SetUint64(boards)
	} else {
		err = t.consult(ctx, c, func(ctx context.Context) (err error) { again, err = t.pass().count(ctx, c.Theirs); return err })
	}
	switch {
	case errors.Is(err, errUnconfirmed) && t.hasMore(ctx, c, count):
		return &WrongError{Reason: fmt.Sprintf("%s counts %v boards, but %s finds more", r.Spec, count, c.Theirs.Spec)}
	case err == nil && count.Cmp(again) != 0:
		return &WrongError{Reason: fmt.Sprintf("%s counts %v boards, but %s finds %v", r.Spec, count, c.Theirs.Spec, again)}
	}
	return t.settle(c, err)
}

// hasMore catches the length of a partial list, given as the total of a problem that is too large to count.
func (t *tracker) hasMore(ctx context.Context, c *strategy.Check, count *big.Int) bool {
	var boards uint64
	_ = t.consult(ctx, c, func(ctx context.Context) error { // Short of more, nothing is known.
		lister, err := c.Theirs.By(strategy.Auto, strategy.List)
		if err != nil {
			return err
		}
		return t.listing(ctx, lister, count.Uint64()+1)(func(board.Board) { boards++ })
	})
	return boards > count.Uint64()
}

// listing gives no more than the first so many boards.
func (t *tracker) listing(ctx context.Context, r *strategy.Recipe, most uint64) boardset.Listing {
	unchecked := *r
	unchecked.Check, unchecked.Proof = nil, ""
	return func(found func(board.Board)) error {
		return First(ctx, &unchecked, Watch{Progress: t.watch.Progress}, most, found)
	}
}
