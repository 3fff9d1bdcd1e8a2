package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/boardset"
	"github.com/nqueens/nqueens/internal/engine/local"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// List passes every solution to yield, until it returns false. They come in blocks,
// never empty, and in the same order for any number of threads. A block is valid only during the call.
func List(ctx context.Context, r *strategy.Recipe, w Watch, yield func([]board.Board) bool) error {
	plan, err := planProof(ctx, r, false)
	if err != nil {
		return err
	}
	m, whole := newMeter(w), true
	pass := func(block []board.Board) bool { whole = yield(block); return whole }
	if r.Check != nil {
		_, err = m.listAndConfirm(ctx, r, r.Check, pass)
	} else {
		err = m.list(ctx, r, func(block []board.Board) bool { m.found(uint64(len(block))); return pass(block) })
	}
	if err != nil || !whole {
		return err
	}
	return m.writeProof(ctx, r, plan, new(big.Int).SetUint64(m.boards))
}

// First is like List, for no more than so many boards, one by one.
func First(ctx context.Context, r *strategy.Recipe, w Watch, most uint64, found func(board.Board)) error {
	return List(ctx, r, w, func(block []board.Board) bool {
		for _, b := range block[:min(uint64(len(block)), most)] {
			found(b)
			most--
		}
		return most > 0
	})
}

func (m *meter) list(ctx context.Context, r *strategy.Recipe, yield func([]board.Board) bool) error {
	if r.Racers != nil {
		return unlessNone(m.listByRaces(ctx, r, yield))
	}
	if err := m.weigh(ctx, r); err != nil {
		return unlessNone(err)
	}
	c := m.hire(r)
	defer c.dismiss()
	return c.inOrder(ctx, func(block []board.Board) []board.Board {
		if len(c.Classes) == 1 {
			return block
		}
		return slices.DeleteFunc(slices.Clone(block), func(b board.Board) bool { return !b.Least(c.Classes) })
	}, yield)
}

// unlessNone drops ErrNoSolution, since an empty list is the answer.
func unlessNone(err error) error {
	if errors.Is(err, ErrNoSolution) {
		return nil
	}
	return err
}

// listByRaces has the winner of a race list the boards. While that is local search, which finds only one, it runs
// race after race with new seeds: such a problem has more boards than anyone can read. Should they repeat, the safe bet lists the rest.
func (m *meter) listByRaces(ctx context.Context, r *strategy.Recipe, yield func([]board.Board) bool) error {
	seen := map[boardset.Digest]bool{}
	var next *strategy.Recipe
	for attempt := uint64(0); next == nil; attempt++ {
		b, err := m.race(ctx, r, attempt)
		if err != nil {
			return err
		}
		key := boardset.Of(b)
		if !seen[key] && !yield([]board.Board{b}) {
			return nil
		}
		if next, _ = r.By(m.watch.Stats.Recipe.Spec, strategy.List); next == nil && seen[key] {
			if next = r.SafeBet(); next == nil {
				return classify(local.ErrGaveUp)
			}
		}
		seen[key] = true
	}
	return m.list(ctx, next, func(block []board.Board) bool {
		block = slices.DeleteFunc(slices.Clone(block), func(b board.Board) bool { return seen[boardset.Of(b)] })
		return len(block) == 0 || yield(block)
	})
}

// inOrder yields what pick leaves of the solutions that the pieces stand for, in the order of the pieces.
func (c *crew) inOrder(ctx context.Context, pick func([]board.Board) []board.Board, yield func([]board.Board) bool) error {
	return parallel.Ordered(ctx, c.Threads, c.pieces, func(ctx context.Context, thread int, piece split.Piece, emit func([]board.Board) bool) error {
		defer c.finish(piece.Share)
		return c.listPiece(ctx, thread, piece.Problem, piece.Images, func(block []board.Board) bool {
			if block = pick(block); c.Threads > 1 { // It waits in a queue while the engine goes on.
				block = engine.Keep(block)
			}
			return len(block) == 0 || emit(block) && c.Goal != strategy.Solve
		})
	}, yield)
}

// listPiece yields the images of a piece's solutions. Every board passes the checker here.
func (c *crew) listPiece(ctx context.Context, thread int, p board.Problem, by []board.Symmetry, yield func([]board.Board) bool) error {
	var wrong error
	err := c.engine(thread).List(ctx, p, func(block []board.Board) bool {
		block, wrong = c.admit(ctx, block, by)
		return wrong == nil && (len(block) == 0 || yield(block))
	})
	if wrong != nil {
		return wrong
	}
	return classify(err)
}

func (c *crew) admit(ctx context.Context, block []board.Board, by []board.Symmetry) (admitted []board.Board, err error) {
	if err := c.vet(ctx, block...); err != nil || len(by) == 1 && len(c.Clauses) == 0 && c.Turn == board.Identity {
		return block, err
	}
	for _, b := range block {
		if c.Turn.Keeps(b) && !slices.ContainsFunc(c.Clauses, func(clause encode.Clause) bool { return !clause.Holds(b) }) {
			admitted = append(append(admitted, images(b, by[1:])...), b)
		} else if !c.Filters {
			return nil, &WrongError{fmt.Sprintf("%s gave a board that fails a clause or the symmetry", c.Spec), b}
		}
	}
	return admitted, c.vet(ctx, admitted...)
}

func images(b board.Board, by []board.Symmetry) []board.Board {
	boards := make([]board.Board, len(by), len(by)+1)
	for i, y := range by {
		boards[i] = y.Board(b)
	}
	return boards
}

// vet reports the first board that is no solution.
func (c *crew) vet(ctx context.Context, boards ...board.Board) error {
	const large = 1_000_000
	if c.Problem.N <= large { // Millions of boards come this way, and a closure for each would show.
		return c.firstFault(boards)
	}
	_, err := parallel.Detached(ctx, true, func() (int, error) { return 0, c.firstFault(boards) })
	return err
}

func (c *crew) firstFault(boards []board.Board) error {
	for _, b := range boards {
		if fault := c.checker.Check(b); fault != nil {
			return &WrongError{fmt.Sprintf("%s gave a wrong board: %v", c.Spec, fault), slices.Clone(b)}
		}
	}
	return nil
}
