package colours

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/colours/cells"
)

// weights has the weight of each d in the order of a table, for each a of a tile. They are made when they are first needed.
type weights struct {
	space  *cells.Space
	as     []cells.Set
	rivals []cells.Set                               // of each d
	made   [tileEdge][cells.MaxWeight + 1][2][]uint8 // by a, and by the standings on account of b and c
}

func (w *weights) prepare(t cells.Box, stride int) {
	sameSize := w.space == t.Space && bits.OnesCount32(uint32(w.as[0])) == bits.OnesCount32(uint32(t.A[0]))
	if sameSize && slices.Equal(w.as, t.A) {
		return
	}
	*w = weights{space: t.Space, as: t.A, rivals: w.rivals}
	if !sameSize {
		w.rivals = make([]cells.Set, stride)
		for d := range cells.Set(1) << len(t.Lines[cells.Odd]) {
			if bits.OnesCount32(uint32(d)) == bits.OnesCount32(uint32(t.C[0])) {
				w.rivals[squeeze(t.Mask(d, cells.Odd), cells.Odd)>>1] = t.Rival(d)
			}
		}
	}
}

func (w *weights) of(i int, byB, byC cells.Standing) []uint8 {
	made := &w.made[i][byB][byC]
	if *made == nil {
		*made = make([]uint8, len(w.rivals))
		byOrder := [...]uint8{0, uint8(w.space.Weight(byB, byC, 1)), uint8(w.space.Weight(byB, byC, 0))}
		for index, rival := range w.rivals {
			(*made)[index] = byOrder[1+cmp.Compare(rival, w.as[i])]
		}
	}
	return *made
}
