package frontier

import (
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// Boards estimates the solutions that a search would visit instead, for a problem that has a Cost. It takes the
// permutations of the open squares, and the chance that one has no attack, as if attacks were independent.
func Boards(g *remainder.Grid) float64 {
	left, open, attacks := g.Left(), g.Masks(), g.Attacks()
	permutations, meanAttacks := 1.0, 0.0
	for row := range left {
		squares := bits.OnesCount64(open[row])
		if squares == 0 {
			return 0
		}
		permutations *= float64(squares*(left-row)) / float64(left)
		for above := range row {
			pairs := 0
			for rest := open[row]; rest != 0; rest &= rest - 1 {
				col := bits.TrailingZeros64(rest)
				pairs += bits.OnesCount64(attacks.In(above, row, col) & open[above] &^ (1 << col))
			}
			meanAttacks += float64(pairs) / float64(squares*bits.OnesCount64(open[above]))
		}
	}
	return permutations * math.Exp(-meanAttacks)
}
