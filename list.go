package nqueens

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/split"
)

func (s *search) solve(ctx context.Context) (board.Board, error) {
	if why := s.problem.Contradiction(); why != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoSolution, why)
	}
	var first board.Board
	err := s.boards(ctx, false, func(b board.Board) bool { first = b; return false })
	if errors.Is(err, ErrUnknown) && s.fallBack() {
		return s.solve(ctx)
	}
	if err != nil {
		return nil, err
	}
	if first == nil {
		return nil, ErrNoSolution
	}
	return s.representative(first), nil
}

// representative returns b, or with Unique the least board of its class.
func (s *search) representative(b board.Board) board.Board {
	least := b
	for _, y := range s.symmetries {
		if s.Unique && slices.Compare(y.Board(b), least) < 0 {
			least = y.Board(b)
		}
	}
	return least
}

func (s *search) list(ctx context.Context, yield func(board.Board) bool) error {
	if s.spec.kind == oneBoardKind {
		return s.sample(ctx, yield)
	}
	return s.boards(ctx, s.Unique, yield)
}

// boards yields the solutions that the tasks stand for, in the order of the tasks.
func (s *search) boards(ctx context.Context, unique bool, yield func(board.Board) bool) error {
	return parallel.Ordered(ctx, s.workers(), s.split, func(ctx context.Context, worker int, t split.Task, emit func(board.Board) bool) error {
		defer s.finish(t)
		if unique {
			all := emit
			emit = func(b board.Board) bool { return !b.Least(s.symmetries) || all(b) }
		}
		return s.each(ctx, worker, t, func(b board.Board) bool {
			// The board itself goes last, because it is the reader's once emitted.
			for _, y := range t.Images[1:] {
				if !emit(y.Board(b)) {
					return false
				}
			}
			return emit(b) && s.goal != solving
		})
	}, yield)
}

// each yields a task's own solutions, checked.
func (s *search) each(ctx context.Context, worker int, t split.Task, yield func(board.Board) bool) error {
	var wrong error
	err := s.engine(worker).Each(ctx, t.Problem, func(b board.Board) bool {
		if wrong = s.check(ctx, b); wrong != nil {
			return false
		}
		if len(s.Clauses) > 0 && slices.ContainsFunc(s.Clauses, func(c encode.Clause) bool { return !c.Holds(b) }) {
			if s.spec.kind == satKind {
				wrong = &WrongError{fmt.Sprintf("%s gave a board that fails a clause", s.spec.text), b}
			}
			return wrong == nil
		}
		return yield(b)
	})
	if wrong != nil {
		return wrong
	}
	return classify(err)
}

func (s *search) check(ctx context.Context, b board.Board) error {
	const large = 1_000_000
	if len(b) <= large { // Millions of boards come this way, and a closure for each would show.
		return s.fault(b)
	}
	_, err := parallel.Detached(ctx, true, func() (board.Board, error) { return b, s.fault(b) })
	return err
}

func (s *search) fault(b board.Board) error {
	if fault := s.checker.Check(b); fault != nil {
		return &WrongError{fmt.Sprintf("%s gave a wrong board: %v", s.spec.text, fault), b}
	}
	return nil
}
