package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/nqueens/nqueens/board"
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
	t, whole := newTracker(w), true
	pass := func(block []board.Board) bool { whole = yield(block); return whole }
	if r.Check != nil {
		_, err = t.listAndConfirm(ctx, r, r.Check, pass)
	} else {
		err = t.list(ctx, r, func(block []board.Board) bool { t.found(uint64(len(block))); return pass(block) })
	}
	if err != nil || !whole {
		return err
	}
	return t.writeProof(ctx, r, plan, new(big.Int).SetUint64(t.boards))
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

func (t *tracker) list(ctx context.Context, r *strategy.Recipe, yield func([]board.Board) bool) error {
	if r.Portfolio != nil {
		return unlessNone(t.listByPortfolio(ctx, r, yield))
	}
	if err := t.screen(ctx, r); err != nil {
		return unlessNone(err)
	}
	p := t.newPool(r)
	defer p.close()
	return p.inOrder(ctx, func(block []board.Board) []board.Board {
		if !p.Selection.ByClass() {
			return block
		}
		return slices.DeleteFunc(slices.Clone(block), func(b board.Board) bool { return !b.Least(p.Selection.Classes) })
	}, yield)
}

// unlessNone drops ErrNoSolution, since an empty list is the answer.
func unlessNone(err error) error {
	if errors.Is(err, ErrNoSolution) {
		return nil
	}
	return err
}

// listByPortfolio has the winner of the portfolio list the boards. While that is local search, which finds only one, it asks
// again and again with new seeds: such a problem has more boards than anyone can read. Should they repeat, the safe bet lists the rest.
func (t *tracker) listByPortfolio(ctx context.Context, r *strategy.Recipe, yield func([]board.Board) bool) error {
	seen := map[boardset.Digest]bool{}
	var next *strategy.Recipe
	for attempt := uint64(0); next == nil; attempt++ {
		b, err := t.solveByPortfolio(ctx, r, attempt)
		if err != nil {
			return err
		}
		key := boardset.Of(b)
		isRepeat := seen[key]
		seen[key] = true
		if !isRepeat && !yield([]board.Board{b}) {
			return nil
		}
		next, _ = r.By(t.watch.Stats.Recipe.Spec, strategy.List) // It is nil if the winner cannot list.
		if next == nil && isRepeat {
			next = r.SafeBet()
		}
		if next == nil && isRepeat {
			return classify(local.ErrGaveUp)
		}
	}
	return t.list(ctx, next, func(block []board.Board) bool {
		block = slices.DeleteFunc(slices.Clone(block), func(b board.Board) bool { return seen[boardset.Of(b)] })
		return len(block) == 0 || yield(block)
	})
}

// inOrder yields what pick leaves of the solutions that the pieces stand for, in the order of the pieces.
func (p *pool) inOrder(ctx context.Context, pick func([]board.Board) []board.Board, yield func([]board.Board) bool) error {
	return parallel.Ordered(ctx, p.Threads, p.pieces, func(ctx context.Context, thread int, piece split.Piece, emit func([]board.Board) bool) error {
		defer p.finishPiece(piece.Share)
		return p.listPiece(ctx, thread, piece.Problem, piece.Images, func(block []board.Board) bool {
			block = pick(block)
			if p.Threads > 1 { // It waits in a queue while the engine goes on.
				block = engine.Keep(block)
			}
			return len(block) == 0 || emit(block) && p.Goal != strategy.Solve
		})
	}, yield)
}

// listPiece yields the images of a piece's solutions. Every board passes the checker here.
func (p *pool) listPiece(ctx context.Context, thread int, problem board.Problem, by []board.Symmetry, yield func([]board.Board) bool) error {
	var wrong error
	err := p.engine(thread).List(ctx, problem, func(block []board.Board) bool {
		block, wrong = p.admit(ctx, block, by)
		return wrong == nil && (len(block) == 0 || yield(block))
	})
	if wrong != nil {
		return wrong
	}
	return classify(err)
}

// admit checks a block of boards, and returns those that are wanted, with their images.
func (p *pool) admit(ctx context.Context, block []board.Board, by []board.Symmetry) (admitted []board.Board, err error) {
	if err := p.verify(ctx, block...); err != nil {
		return nil, err
	}
	if len(by) == 1 && !p.Selection.HasDemands() {
		return block, nil
	}
	for _, b := range block {
		switch {
		case p.Selection.Wants(b):
			admitted = append(append(admitted, images(b, by[1:])...), b)
		case !p.Selection.Filtered:
			return nil, &WrongError{fmt.Sprintf("%s gave a board that fails a clause or the symmetry", p.Spec), b}
		}
	}
	return admitted, p.verify(ctx, admitted...)
}

func images(b board.Board, by []board.Symmetry) []board.Board {
	boards := make([]board.Board, len(by), len(by)+1)
	for i, y := range by {
		boards[i] = y.Board(b)
	}
	return boards
}

// verify reports the first board that is no solution.
func (p *pool) verify(ctx context.Context, boards ...board.Board) error {
	const large = 1_000_000
	if p.Problem.N <= large { // Millions of boards come this way, and a closure for each would show.
		return p.firstFault(boards)
	}
	_, err := parallel.Detached(ctx, true, func() (int, error) { return 0, p.firstFault(boards) })
	return err
}

func (p *pool) firstFault(boards []board.Board) error {
	for _, b := range boards {
		if fault := p.checker.Check(b); fault != nil {
			return &WrongError{fmt.Sprintf("%s gave a wrong board: %v", p.Spec, fault), slices.Clone(b)}
		}
	}
	return nil
}
