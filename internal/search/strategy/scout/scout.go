// Package scout looks into a part of a listing before the lister enters it.
package scout

import (
	"context"
	"sync"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// Worthwhile is the fewest nodes of a row-by-row search for which a look costs next to nothing.
const Worthwhile = 1 << 24

// Barren reports whether it can show that p, of up to n=32, has no solution, in a small share of the time that so many nodes would take.
func Barren(ctx context.Context, p board.Problem, nodes float64) bool {
	const share = 32
	var found [2]bool
	winner := portfolio.Run(ctx, 1, portfolio.Steps(min(nodes/share, float64(portfolio.Forever))), []portfolio.Entrant{
		{Run: func(ctx context.Context) (answered bool) { found[0], answered = byTightLines(ctx, p); return answered }},
		{Handicap: 4, Run: func(ctx context.Context) bool {
			return new(counting.Engine).Each(ctx, p, func(board.Board) bool { found[1] = true; return false }) == nil
		}},
	})
	return winner >= 0 && !found[winner]
}

// byTightLines is the lister's own engine, but starts from the tightest lines wherever they are.
func byTightLines(ctx context.Context, p board.Problem) (found, answered bool) {
	batch := batches.Get().(*backtrack.Batch)
	defer batches.Put(batch)
	cut := split.Lines{Small: func(e remainder.Estimate) bool { return e.Nodes <= Worthwhile }}
	for piece := range cut.Pieces(ctx, p, []board.Symmetry{board.Identity}) {
		const perPiece, perNode = 5000, 3
		before := batch.Nodes()
		boards, err := batch.Count(ctx, piece.Problem)
		if boards > 0 || err != nil || portfolio.Spend(ctx, portfolio.Steps(perPiece+perNode*(batch.Nodes()-before))) != nil {
			return boards > 0, boards > 0
		}
	}
	return false, ctx.Err() == nil
}

var batches = sync.Pool{New: func() any { return new(backtrack.Batch) }}
