// Package scout looks into a part of a listing before the lister enters it.
package scout

import (
	"context"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/race"
	"github.com/nqueens/nqueens/internal/weights"
)

// Worthwhile is the fewest nodes of a row-by-row search for which a look costs next to nothing.
const Worthwhile = 1 << 24

// Barren reports whether it can show that p has no solution, in a small share of the time that so many nodes would take.
func Barren(ctx context.Context, p board.Problem, nodes float64) bool {
	const share = 128
	searchers := []engine.Searcher{new(backtrack.Tightest), new(weights.Engine)}
	entrants, found := make([]race.Entrant, len(searchers)), make([]bool, len(searchers))
	for i, s := range searchers {
		entrants[i].Run = func(ctx context.Context) bool {
			return s.Each(ctx, p, func(board.Board) bool { found[i] = true; return false }) == nil
		}
	}
	winner := race.Run(ctx, 1, race.Steps(min(nodes/share, float64(race.Forever))), entrants)
	return winner >= 0 && !found[winner]
}
