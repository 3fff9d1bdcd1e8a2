package split

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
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
			if s.Piece, s.Times = pieces[i].Piece, s.Times*total/size.Nodes; size.Nodes <= max(nodes, l.MinTimedNodes) {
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
		size := remainder.Of(piece.Problem).Size()
		size.Nodes++ // Every piece must have some chance.
		sofar += size.Nodes
		all = append(all, weighed{piece, size, sofar})
	}
	return all
}

// TightNodes estimates those of a search that always fills the tightest line, from random paths down its tree (Knuth, 1975).
// It is the same on every CPU. At most remainder.MaxMask queens may be left.
func TightNodes(p board.Problem) (nodes float64) {
	const probes = 256
	s, random := &lineSearch{parent: Piece{Problem: p}}, rand.New(rand.NewPCG(1, 1))
	s.start()
	for range probes {
		s.queens = s.queens[:0]
		for alike, alive := 1.0/probes, true; alive && len(s.queens) < s.grid.Left(); {
			part := &s.parts[len(s.queens)]
			var squares [][2]int
			l := s.tightest(part)
			for i, open := range part.open {
				for open &= l.squaresIn(i); open != 0; open &= open - 1 {
					squares = append(squares, [2]int{i, bits.TrailingZeros64(open)})
				}
			}
			if alive = len(squares) > 0; alive {
				alike = float64(alike * float64(len(squares))) // The conversion keeps it from being fused with the sum.
				nodes += alike
				taken := squares[random.IntN(len(squares))]
				alive = s.place(taken[0], taken[1])
			}
		}
	}
	return nodes
}
