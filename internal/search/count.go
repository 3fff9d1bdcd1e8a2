package search

import (
	"context"
	"errors"
	"math/big"
	"sync"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// Count returns the number of solutions. With ErrUnproved it returns that too.
func Count(ctx context.Context, r *strategy.Recipe, w Watch) (*big.Int, error) {
	count := countAndProve
	if r.Goal == strategy.List {
		count = countByListing
	}
	total, err := count(ctx, r, w)
	if err != nil && !errors.Is(err, ErrUnproved) {
		return nil, err
	}
	return total, err
}

func countByListing(ctx context.Context, r *strategy.Recipe, w Watch) (*big.Int, error) {
	var boards uint64
	err := List(ctx, r, w, func(block []board.Board) bool {
		boards += uint64(len(block))
		return true
	})
	return new(big.Int).SetUint64(boards), err
}

func countAndProve(ctx context.Context, r *strategy.Recipe, w Watch) (*big.Int, error) {
	plan, err := planProof(ctx, r, false)
	if err != nil {
		return nil, err
	}
	t := newTracker(w)
	total, err := t.total(ctx, r)
	if err != nil {
		return nil, err
	}
	return total, t.writeProof(ctx, r, plan, total)
}

func (t *tracker) total(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	switch err := t.screen(ctx, r); {
	case errors.Is(err, ErrNoSolution):
		return new(big.Int), t.confirmNone(ctx, r, r.Check)
	case err != nil:
		return nil, err
	case r.Check != nil:
		return t.countAndConfirm(ctx, r)
	}
	return t.count(ctx, r)
}

func (t *tracker) count(ctx context.Context, r *strategy.Recipe) (*big.Int, error) {
	p := t.newPool(r)
	defer p.close()
	t.timesOver = uint64(len(r.Selection.Classes))
	if r.Can.Has(strategy.CountsWhole) {
		return p.countWhole(ctx)
	}
	var mu sync.Mutex
	var sum Sum
	err := parallel.Each(ctx, p.Threads, p.pieces(ctx), func(ctx context.Context, thread int, piece split.Piece) error {
		term, err := p.countPiece(ctx, thread, piece)
		isSymmetric := piece.Kind == split.SymmetricBoards
		addsToAnswer := !isSymmetric || r.Selection.ByClass()
		if addsToAnswer && !p.countsByListing(piece) { // A listing has told of each board.
			t.found(term)
		}
		if err != nil {
			return err
		}
		defer p.finishPiece(piece.Share)
		mu.Lock()
		defer mu.Unlock()
		sum.Add(term, isSymmetric)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sum.Total(r.Problem, r.Selection)
}

// countWhole leaves the threads to one engine. For a count of classes, it adds the boards that each symmetry keeps.
func (p *pool) countWhole(ctx context.Context) (*big.Int, error) {
	p.sharedBy = p.Threads
	var sum Sum
	for _, y := range p.Selection.Classes {
		kept, err := p.engine(0).(engine.WholeCounter).CountWhole(ctx, p.Problem, y, p.Threads, p.advance)
		if err != nil {
			return nil, classify(err)
		}
		sum.Boards.Add(&sum.Boards, kept)
	}
	if sum.Boards.IsUint64() {
		p.found(sum.Boards.Uint64())
	}
	p.finishPiece(0)
	return sum.Total(p.Problem, p.Selection)
}

// A Sum adds up the pieces or the tasks of a count.
type Sum struct {
	Boards    big.Int
	Symmetric big.Int // from the pieces of symmetric boards
}

// Add takes in the term of one piece.
func (s *Sum) Add(term uint64, isSymmetric bool) {
	to := &s.Boards
	if isSymmetric {
		to = &s.Symmetric
	}
	to.Add(to, new(big.Int).SetUint64(term))
}

// Total returns the answer.
func (s *Sum) Total(p board.Problem, selection strategy.Selection) (*big.Int, error) {
	total, isSound := selection.Total(p, &s.Boards, &s.Symmetric)
	if !isSound {
		return nil, &WrongError{Reason: "the boards that were counted do not fall into whole symmetry classes"}
	}
	return total, nil
}
