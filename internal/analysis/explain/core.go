package explain

import (
	"context"
	"slices"
	"sort"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/proof/prover"
)

// coreOf drops the blocked squares that the weights do not need, or else a short search.
func coreOf(ctx context.Context, p board.Problem) board.Problem {
	if len(p.Blocked) == 0 || isPlainlyUnsolvable(p) {
		return p
	}
	w, _ := counting.Find(ctx, p) // If the context has ended, the caller soon sees that.
	needs := w.Needs
	if w == nil {
		needs = prover.Core(ctx, p)
	}
	p.Blocked = slices.DeleteFunc(p.Blocked, func(s board.Square) bool { return !needs(s) })
	if w == nil {
		return p
	}
	if cut := leastCut(ctx, p); len(cut.Blocked) < len(p.Blocked) {
		return coreOf(ctx, cut)
	}
	return p
}

// leastCut cuts blocked squares off along a straight line, from whichever side leaves the fewest that weights still refute.
// Dropping them in any old order leads to ragged problems that barely have a solution or barely none, and those are very hard.
func leastCut(ctx context.Context, p board.Problem) board.Problem {
	least := p
	for _, side := range [...][2]int{{1, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		sorted := slices.SortedStableFunc(slices.Values(p.Blocked), func(a, b board.Square) int { return side[0]*(a.Row-b.Row) + side[1]*(a.Col-b.Col) })
		first := func(count int) board.Problem { cut := p; cut.Blocked = sorted[:count]; return cut }
		refuted := func(count int) bool { w, _ := counting.Find(ctx, first(count)); return w != nil }
		if most := len(least.Blocked) - 1; most >= 0 && refuted(most) {
			least = first(sort.Search(most, refuted))
		}
	}
	return least
}

// Words returns a counting argument against the cause or else its problem, or "" if there is none or no need.
func Words(ctx context.Context, p, cause board.Problem) (words string) {
	for _, p := range []board.Problem{cause, p} {
		if w, _ := counting.Find(ctx, p); w != nil && p.Contradiction() == nil {
			if w.Words() != "" {
				return w.Words()
			}
			words = "some rows and columns need more " + w.Kinds() + " than they have; --proof writes the weights that show it"
		}
	}
	return words
}
