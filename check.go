package nqueens

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/crosscheck"
)

// In a cross-check the native side never splits the problem. Both kinds of
// engine would otherwise rest on the same splitting code, and share its faults.

// opposite returns a search by the other kind of engine.
func (s *search) opposite(g goal) (*search, error) {
	o := s.Options
	o.Strategy, o.AtMostOne = "sat", nil
	if s.spec.kind == satKind {
		o.Strategy = reference(s.problem)
	}
	other, err := newSearch(s.problem, o, g)
	if err != nil {
		return nil, fmt.Errorf("cannot check: %w", err)
	}
	other.whole = other.spec.kind != satKind
	return other, nil
}

func (s *search) confirmNone(ctx context.Context) error {
	if s.problem.Contradiction() != nil { // The checker found it, and no engine ran.
		return nil
	}
	defer s.timeCheck(time.Now())
	other, err := s.opposite(solving)
	if err != nil {
		return err
	}
	b, err := other.solve(ctx)
	switch {
	case errors.Is(err, ErrNoSolution):
		return nil
	case err != nil:
		return unfinished(other, err)
	}
	return &WrongError{crosscheck.Difference{Board: b, Times: [2]int{0, 1}}.Describe(string(s.spec.text), string(other.spec.text)), b}
}

func (s *search) listAndConfirm(ctx context.Context, yield func(board.Board) bool) error {
	s.whole = s.whole || s.spec.kind == nativeKind
	var digest crosscheck.Digest
	more := true
	err := s.list(ctx, func(b board.Board) bool { digest.Add(b); more = yield(b); return more })
	if err != nil || !more {
		return err
	}
	return s.confirm(ctx, digest)
}

func (s *search) countAndConfirm(ctx context.Context) (*big.Int, error) {
	lister := s.with(listing)
	var count *big.Int
	if s.spec.kind == satKind {
		lister = s // A SAT solver counts by listing, so once is enough.
	} else {
		var err error
		if count, err = s.count(ctx); err != nil {
			return nil, err
		}
		lister.engines = make([]engine, s.Jobs)
		defer s.timeCheck(time.Now())
	}
	listed := new(big.Int)
	one := big.NewInt(1)
	if err := lister.listAndConfirm(ctx, func(board.Board) bool { listed.Add(listed, one); return true }); err != nil {
		return nil, err
	}
	if count != nil && count.Cmp(listed) != 0 {
		return nil, &WrongError{Reason: fmt.Sprintf("%s counts %v boards, but both kinds of engine list %v", s.spec.text, count, listed)}
	}
	return listed, nil
}

// confirm compares the digest of s's listing with that of the other kind of engine.
func (s *search) confirm(ctx context.Context, digest crosscheck.Digest) error {
	defer s.timeCheck(time.Now())
	other, err := s.opposite(listing)
	if err != nil {
		return err
	}
	var theirs crosscheck.Digest
	if err := other.listing(ctx)(theirs.Add); err != nil {
		return unfinished(other, err)
	}
	if theirs == digest {
		return nil
	}
	difference, err := crosscheck.Find(s.listing(ctx), other.listing(ctx))
	if err != nil { // They disagree all the same.
		return &WrongError{Reason: fmt.Sprintf("%s and %s find different sets, of %d and %d boards; the search for one that differs ended: %v",
			s.spec.text, other.spec.text, digest.Boards, theirs.Boards, err)}
	}
	return &WrongError{difference.Describe(string(s.spec.text), string(other.spec.text)), difference.Board}
}

func (s *search) listing(ctx context.Context) crosscheck.Listing {
	return func(found func(board.Board)) error {
		return s.with(listing).list(ctx, func(b board.Board) bool { found(b); return true })
	}
}

func (s *search) timeCheck(start time.Time) { s.checked += time.Since(start) }

func unfinished(other *search, err error) error {
	return fmt.Errorf("the check by %s did not finish: %w", other.spec.text, err)
}
