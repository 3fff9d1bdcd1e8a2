package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/symmetric"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A checkedSum is a count that must not overflow, and the first error on the way to it.
type checkedSum struct {
	value uint64
	err   error
}

func (s *checkedSum) add(value uint64, err error) {
	s.value += value
	s.err = cmp.Or(s.err, err)
	if s.value < value {
		s.err = engine.ErrOverflow
	}
}

// countPiece returns a piece's term in the sum: its boards and their images. For a count of classes,
// each is taken once for each of the piece's symmetries that keeps it.
func (p *pool) countPiece(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	if !p.Selection.ByClass() {
		piece.Keeps = p.Selection.Classes
	}
	var own, all checkedSum
	switch piece.Kind {
	case split.BoxOfCells:
		own.add(p.countBox(ctx, thread, piece))
	case split.SymmetricBoards:
		own.add(p.countKept(ctx, thread, piece.Problem, piece.Turn))
	case split.ClassOfTriples:
		own.add(p.countClass(ctx, thread, piece))
	case split.Subproblem:
		own.add(p.countSubproblem(ctx, thread, piece))
	}
	for range piece.Weight() {
		all.add(own.value, own.err)
	}
	return all.value, classify(all.err)
}

func (p *pool) countSubproblem(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	if p.countsByListing(piece) {
		return p.sumOverBoards(ctx, thread, piece.Problem, func(b board.Board) (times int) {
			for _, y := range piece.Keeps {
				if y == board.Identity || y.Keeps(b) {
					times++
				}
			}
			p.found(uint64(times * piece.Weight()))
			return times
		})
	}
	var sum checkedSum
	sum.add(p.engine(thread).(engine.Counter).Count(ctx, piece.Problem))
	for _, y := range piece.Keeps[1:] {
		sum.add(p.countKept(ctx, thread, piece.Problem, y))
	}
	return sum.value, sum.err
}

func (p *pool) countsByListing(piece split.Piece) bool {
	// An engine that takes its work whole is a reference, and gets no help with the symmetric boards if it can list them.
	isReference := p.Cut == nil && !p.OnlyCounts
	hasSymmetricBoards := p.Selection.ByClass() && len(piece.Keeps) > 1
	return !p.Can.Has(strategy.Counts) || isReference && hasSymmetricBoards
}

// countKept returns the wanted solutions of a problem that a symmetry keeps.
func (p *pool) countKept(ctx context.Context, thread int, problem board.Problem, y board.Symmetry) (uint64, error) {
	if counter, ok := p.engine(thread).(engine.CellCounter); ok {
		return counter.CountKept(ctx, problem, y)
	}
	return (&symmetric.Engine{Turn: p.Selection.Turn, Also: y}).Count(ctx, problem)
}

// countBox has an engine that knows only problems list the box, colouring by colouring.
func (p *pool) countBox(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	box := piece.Box
	if counter, ok := p.engine(thread).(engine.CellCounter); ok {
		return counter.CountBox(ctx, *box)
	}
	weight := func(b board.Board) int { return box.WeightOf(cells.White(b)) }
	var sum checkedSum
	for rows, cols := range box.Colourings() {
		for part := range p.refine(ctx, split.Whole(box.Coloured(rows, cols), piece.Keeps)) {
			sum.add(p.sumOverBoards(ctx, thread, part.Problem, weight))
		}
		if err := cmp.Or(sum.err, ctx.Err()); err != nil {
			return 0, err
		}
	}
	return sum.value, nil
}

// countClass has an engine that knows nothing of classes list the piece.
func (p *pool) countClass(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	if counter, ok := p.engine(thread).(engine.ClassCounter); ok {
		return counter.CountClass(ctx, piece.Class, piece.Problem.Queens)
	}
	var sum checkedSum
	for part := range p.refine(ctx, split.Whole(piece.Problem, piece.Keeps)) {
		if sum.add(p.sumOverBoards(ctx, thread, part.Problem, piece.Class.Weight)); sum.err != nil {
			break
		}
	}
	return sum.value, cmp.Or(sum.err, ctx.Err())
}

// sumOverBoards lists the solutions of a problem, and adds up how many times each counts.
func (p *pool) sumOverBoards(ctx context.Context, thread int, problem board.Problem, times func(board.Board) int) (sum uint64, err error) {
	err = p.listPiece(ctx, thread, problem, []board.Symmetry{board.Identity}, func(block []board.Board) bool {
		for _, b := range block {
			sum += uint64(times(b))
		}
		return true
	})
	return sum, err
}

// refine cuts a piece of any cut as the engine likes it. It ends early with the context.
func (p *pool) refine(ctx context.Context, piece split.Piece) iter.Seq[split.Piece] {
	alone := slices.Values([]split.Piece{piece})
	if p.Cut == nil || piece.Kind != split.Subproblem {
		return alone
	}
	return p.Cut.Refine(ctx, alone)
}

func (p *pool) countParts(ctx context.Context, thread int, piece split.Piece) (uint64, error) {
	var sum checkedSum
	for part := range p.refine(ctx, piece) {
		sum.add(p.countPiece(ctx, thread, part))
		if sum.err != nil {
			break
		}
	}
	return sum.value, classify(cmp.Or(sum.err, ctx.Err()))
}
