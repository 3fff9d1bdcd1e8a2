package split

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/engine/torus"
)

// Both cuts of a torus end with the pieces for the symmetric boards, as Cells does.
// Their pieces are the tasks of torus-1, so they and their order may never change.

// Shifts is the Cut of a torus with no givens. Just one of the n sideways shifts
// of a solution has a queen on the centre, so another Cut need only take those.
type Shifts struct{ Cut }

// Centred returns p with that queen.
func Centred(p board.Problem) board.Problem { return p.With(centre(p.N)) }

func centre(n int) board.Square { return board.Square{Row: n / 2, Col: n / 2} }

// keepingCentre returns all of the symmetries if n is odd.
func keepingCentre(symmetries []board.Symmetry, n int) []board.Symmetry {
	return slices.DeleteFunc(slices.Clone(symmetries), func(y board.Symmetry) bool { return y.Square(centre(n), n) != centre(n) })
}

// Pieces returns those of the other Cut, each standing for its shifts too.
func (s Shifts) Pieces(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for piece := range s.Cut.Pieces(ctx, Centred(p), keepingCentre(symmetries, p.N)) {
			piece.Shifts, piece.Keeps = p.N, symmetries[:1]
			if !yield(piece) {
				return
			}
		}
		symmetricInParts(ctx, p, symmetries)(yield)
	}
}

// Sampler is that of the other Cut.
func (s Shifts) Sampler(ctx context.Context, p board.Problem, symmetries []board.Symmetry) func(float64, *rand.Rand) Sample {
	return s.Cut.Sampler(ctx, Centred(p), keepingCentre(symmetries, p.N))
}

// Triples is the Cut of toroidal queens by the classes of their triples.
type Triples struct{}

// Pieces cuts the first classes further, by lines: they are nearly all of the work.
func (Triples) Pieces(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for i, whole := range ofClasses(p) {
			further := (p.N-13)/6 - bits.Len(uint(i+1))/2
			left := whole.Problem.Left() - further
			cut := Lines{Small: func(e remainder.Estimate) bool { return e.Left <= left }}
			for piece := range cut.Refine(ctx, slices.Values([]Piece{whole})) {
				if ctx.Err() != nil || !yield(piece) {
					return
				}
			}
		}
		symmetricInParts(ctx, p, symmetries)(yield)
	}
}

// ofClasses returns a piece for each class. Their shares are fitted to the time that they take.
func ofClasses(p board.Problem) (pieces []Piece) {
	total := 0.0
	for i, class := range torus.Classes(p.N) {
		rank := i + 1
		piece := Whole(p.With(class.Triple[:]...), []board.Symmetry{board.Identity})
		piece.Kind, piece.Class, piece.Share = ClassOfTriples, class, 1/float64(rank*rank*rank*rank)
		pieces, total = append(pieces, piece), total+piece.Share
	}
	for i := range pieces {
		pieces[i].Share /= total
	}
	return pieces
}

// Refine leaves pieces as they are.
func (Triples) Refine(_ context.Context, pieces iter.Seq[Piece]) iter.Seq[Piece] { return pieces }

// Sampler draws a class by its share, and then a part of it.
func (Triples) Sampler(ctx context.Context, p board.Problem, _ []board.Symmetry) func(float64, *rand.Rand) Sample {
	classes := ofClasses(p)
	return func(nodes float64, random *rand.Rand) Sample {
		i := 0
		for at := random.Float64(); i < len(classes)-1 && at >= classes[i].Share; i++ {
			at -= classes[i].Share
		}
		whole := classes[i]
		s := Lines{}.Sampler(ctx, whole.Problem, whole.Keeps)(nodes, random)
		s.Kind, s.Class, s.Times = whole.Kind, whole.Class, s.Times/whole.Share
		return s
	}
}
