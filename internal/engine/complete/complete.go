// Package complete has two complete searches from the textbooks: forward checking and dancing links.
// Both take any rule, and tell their steps to an [event.Observer].
package complete

import (
	"context"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// The limits. Both searches keep an entry for each open square and each kind of line or leap.
const (
	maxLeft    = 1000
	maxEntries = 16_000_000
)

func entries(p board.Problem) uint64 {
	left := uint64(p.Left())
	return left * left * uint64(len(p.Rule.Lines(p.N))+2*len(p.Rule.Leaps(p.N)))
}

// Bytes returns the most memory that either search takes.
func Bytes(p board.Problem) uint64 {
	const perEntry, perRow = 64, 64
	return perEntry*entries(p) + perRow*uint64(p.N)
}

func takes(p board.Problem, name string) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(p.Clauses) > 0 {
		return fmt.Errorf("clauses are %w to %s", backtrack.ErrRule, name)
	}
	if left := p.Left(); left > maxLeft {
		return fmt.Errorf("%d queens to place is %w for %s, which takes up to %d", left, backtrack.ErrTooLarge, name, maxLeft)
	}
	if needed := entries(p); needed > maxEntries {
		return fmt.Errorf("the rule is %w for %s at this size: its squares times its moves are %d, and the limit is %d",
			backtrack.ErrTooLarge, name, needed, maxEntries)
	}
	return nil
}

// A search is what the two have in common.
type search struct {
	ctx     context.Context
	err     error
	problem board.Problem
	squares []board.Square // those that the givens leave open, in board order
	placed  board.Board
	found   func() (more bool)
	tell    event.Observer // or nil

	nodes, solutions uint64
}

// Nodes returns the number of queens placed so far.
func (s *search) Nodes() uint64 { return s.nodes }

// start returns the part of the board that is left, or nil if the givens leave no square for it.
func (s *search) start(ctx context.Context, p board.Problem, found func() bool) *remainder.Grid {
	grid := remainder.Of(p)
	*s = search{ctx: ctx, problem: p, placed: grid.Placed, found: found, tell: event.From(ctx), nodes: s.nodes}
	s.squares = slices.AppendSeq(make([]board.Square, 0, grid.Open()), grid.OpenSquares())
	if grid.Left() > 0 && len(s.squares) == 0 {
		if s.tell != nil {
			s.tell(event.Event{Kind: event.Conflict, Reason: "the givens contradict each other, or leave no square open"})
		}
		return nil
	}
	return grid
}

func (s *search) isStopped() bool {
	s.err = s.ctx.Err()
	return s.err != nil
}

func (s *search) place(queen board.Square) {
	s.nodes++
	s.placed[queen.Row] = queen.Col
}

func (s *search) solved() (more bool) {
	s.solutions++
	return s.found()
}

func (s *search) passTo(yield func(board.Board) bool) func() bool {
	return func() bool { return yield(slices.Clone(s.placed)) }
}

// count takes a search that has returned.
func (s *search) count(err error) (uint64, error) {
	if err != nil {
		return 0, err
	}
	return s.solutions, nil
}

func goOn() bool { return true }

// fromMiddle is twice the distance of a row or a column from the middle of the board.
func (s *search) fromMiddle(line int) int {
	offset := 2*line - (s.problem.N - 1)
	return max(offset, -offset)
}
