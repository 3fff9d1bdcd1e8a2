package counting

import (
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/proof"
)

// ForProof numbers the lines as the checker does. Under another rule than the classic one, p must be within its limits.
func (w *Weights) ForProof(p board.Problem) proof.Weights {
	stored := proof.Weights{Rows: w.Rows, Columns: w.Columns}
	if p.Rule.Classic() {
		stored.Rising, stored.Falling = w.Others[0].Weights, w.Others[1].Weights
		return stored
	}
	for _, family := range proof.Families(p) {
		weights := make([]int64, family.Count)
		if i := slices.IndexFunc(w.Others, func(k Weighted) bool { return k.Move == family.Move }); i >= 0 {
			for at, line := range family.Of {
				weights[line] = w.Others[i].at(board.Square{Row: at / p.N, Col: at % p.N})
			}
		}
		stored.Lines = append(stored.Lines, weights)
	}
	return stored
}
