package split

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/remainder"
)

// Sampler follows random pieces down, a queen at a time. Larger ones are likelier, which makes all samples about equal.
func (l Lines) Sampler(ctx context.Context, p board.Problem, symmetries []board.Symmetry) func(float64, *rand.Rand) Sample {
	top := weigh(Orbits(Whole(p, symmetries)))
	return func(nodes float64, random *rand.Rand) Sample {
		s := Sample{Times: 1}
		for pieces := top; len(pieces) > 0; s.Shrunk = true {
			total := pieces[len(pieces)-1].sofar
			i, _ := slices.BinarySearchFunc(pieces, random.Float64()*total, func(w weighed, at float64) int { return cmp.Compare(w.sofar, at) })
			size := pieces[i].size
			if s.Piece, s.Times = pieces[i].Piece, s.Times*total/size.Nodes; size.Nodes <= max(nodes, l.Telling) {
				return s
			}
			oneMoreQueen := Lines{Small: func(e remainder.Estimate) bool { return e.Left < size.Left }}
			pieces = weigh(oneMoreQueen.Refine(ctx, slices.Values([]Piece{s.Piece})))
		}
		return Sample{}
	}
}

// A weighed piece knows its estimated size, and that of the pieces up to it.
type weighed struct {
	Piece
	size  remainder.Estimate
	sofar float64
}

func weigh(pieces iter.Seq[Piece]) (all []weighed) {
	sofar := 0.0
	for piece := range pieces {
		size := remainder.Guess(remainder.Of(piece.Problem).Masks())
		size.Nodes++ // Every piece must have some chance.
		sofar += size.Nodes
		all = append(all, weighed{piece, size, sofar})
	}
	return all
}
