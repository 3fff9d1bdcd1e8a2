package backtrack

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// maxBatch is the width of a vector lane, and so of the board.
const maxBatch = 32

// Batch searches row by row like [Bitmask], but keeps a few hundred partial
// boards waiting at each depth. One pass gives each of them one child, with no
// branch that depends on the data, and so on a vector of boards at once. Its
// boards come in lexicographic order.
type Batch struct {
	// Kernel is one of [Kernels]. Empty means the fastest.
	Kernel string

	meter
	chosenKernel
	levels []kernel.Level
	plans  [maxBatch]kernel.Plan
	lister
}

// Takes accepts boards up to n=32 that are flat, have no regions, and are for queens or superqueens, if the kernel is available.
func (e *Batch) Takes(p board.Problem) error {
	if !p.Rule.Classic() && !isSuperqueens(p.Rule) {
		return fmt.Errorf("batch knows only queens and superqueens, and %v is %w; Tightest and Reference take any", p.Rule, ErrRule)
	}
	return cmp.Or(e.choose(e.Kernel), takesSize(p, "batch", maxBatch))
}

// isSuperqueens reports whether knight's moves are all that a rule adds to the classic one.
func isSuperqueens(rule board.Rule) bool {
	return rule.Piece.String() == "superqueen" && !rule.Torus && rule.Regions == nil
}

// Count returns the number of solutions of p.
func (e *Batch) Count(ctx context.Context, p board.Problem) (uint64, error) {
	if err := cmp.Or(e.Takes(p), e.start(ctx)); err != nil {
		return 0, err
	}
	r := rowsOf(remainder.Of(p))
	if r.count == 0 {
		e.visit(1)
		return e.result(1)
	}
	var count uint64
	e.search(new(r.easiest()), false, func(last *kernel.Level) bool { count += uint64(last.Size); return true })
	return e.result(count)
}

// search passes found the boards that lack only their last queen and have a
// square for it, some hundreds at a time and in no order. It goes deeper
// whenever a full batch waits there, and empties the levels from the top down.
func (e *Batch) search(r *rows, trail bool, found func(last *kernel.Level) bool) {
	levels, last := e.prepare(r, trail), r.count-1
	step := e.set.Step
	if r.knights {
		step = e.set.StepKnights
	}
	for depth, top := 0, 0; ; {
		level := &levels[depth]
		switch {
		case depth == last:
			if !e.visit(uint64(level.Size)) || level.Size > 0 && !found(level) || depth == top {
				return
			}
			level.Size = 0
			depth--
		case depth == top && level.Size == 0:
			depth++
			top++
		case depth > top && level.Size < kernel.Batch:
			depth--
		default:
			if !e.visit(uint64(level.Size - level.FirstTaken())) {
				return
			}
			step(level, &levels[depth+1], &e.plans[depth])
			if levels[depth+1].Size >= kernel.Batch {
				depth++
			}
		}
	}
}

// prepare plans each depth's step, and returns empty levels but for the root.
func (e *Batch) prepare(r *rows, trail bool) []kernel.Level {
	if len(e.levels) < r.count {
		e.levels = make([]kernel.Level, r.count)
	}
	for depth := range r.count {
		e.levels[depth].Size = 0
		plan, below := &e.plans[depth], r.count-1-depth
		plan.Ahead, plan.Cover, plan.Trail, plan.Free = e.set.Ahead, below <= e.set.Endgame, trail, kernel.Repeat(r.free)
		if plan.Cover {
			plan.Ahead = below
		}
		for i := range plan.Ahead {
			plan.Allowed[i] = kernel.Repeat(r.allowed[depth+1+i])
			plan.Distance[i][0] = uint64(r.row[depth+1+i] - r.row[depth])
		}
		for i := range min(below, len(plan.Leap)) {
			plan.Leap[i][0] = uint64(r.leap(r.row[depth+1+i] - r.row[depth]))
		}
	}
	e.nodes++
	if root := &e.levels[0]; r.allowed[0] != 0 {
		root.Cols[0], root.Left[0], root.Right[0], root.Open[0] = 0, 0, 0, r.allowed[0]
		root.TrailLow[0], root.TrailHigh[0], root.Leaps[0], root.Size = 0, 0, 0, 1
	}
	return e.levels
}
