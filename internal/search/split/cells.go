package split

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// Cells is the Cut into boxes of cells. After them come pieces for the boards
// that each turn keeps, with which a total can be checked, or turned into classes.
type Cells struct{}

// Pieces returns some hundreds of boxes, or more if they would take over a second.
func (Cells) Pieces(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[Piece] {
	const edge, leastDepth, mostDepth = 24, 32, 128
	return func(yield func(Piece) bool) {
		const slow = 28 // Above it, listing the boxes takes tenths of a second.
		boxes, err := parallel.Detached(ctx, p.N > slow, func() ([]cells.Box, error) { return cells.New(p, symmetries).Boxes(), nil })
		if err != nil {
			return
		}
		total := cells.Size(boxes, edge)
		for _, box := range boxes {
			for tile := range box.Tiles(edge, int(min(max(total/(512*edge*edge), leastDepth), mostDepth))) {
				if ctx.Err() != nil || !yield(OfBox(tile, total)) {
					return
				}
			}
		}
		symmetricInParts(ctx, p, symmetries)(yield)
	}
}

// symmetricInParts returns the pieces of [Symmetric], cut on two rows if they are large.
func symmetricInParts(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[Piece] {
	left := p.Left()
	twoRows := Lines{InOrder: true, Small: func(e remainder.Estimate) bool { return left < 22 || e.Left <= left-2 }}
	return twoRows.Refine(ctx, slices.Values(Symmetric(p, symmetries)))
}

// OfBox returns the piece of a box, which is one of several with a total size.
func OfBox(box cells.Box, total float64) Piece {
	piece := Whole(box.Problem, []board.Symmetry{board.Identity})
	piece.Kind, piece.Box, piece.Share = BoxOfCells, &box, box.Size()/total
	return piece
}

// Symmetric returns a piece for each of the symmetries, but Identity, that could keep a solution.
// These are tasks of colours-1, so they and their order may never change.
func Symmetric(p board.Problem, symmetries []board.Symmetry) (pieces []Piece) {
	for _, y := range symmetries[1:] {
		// A square and its image in a diagonal mirror are on one diagonal.
		isTurn, isDiagonal := y == board.HalfTurn || Compose(y, y) == board.HalfTurn, y&board.Transpose != 0
		if p.N == 1 || isTurn || isDiagonal && !p.Rule.Piece.HasDiagonals() {
			pieces = append(pieces, Piece{Kind: SymmetricBoards, Problem: p, Images: symmetries[:1], Keeps: symmetries[:1], Turn: y})
		}
	}
	return pieces
}

// Refine leaves pieces as they are: each queen that it placed would only repeat the other colour's work.
func (Cells) Refine(_ context.Context, pieces iter.Seq[Piece]) iter.Seq[Piece] { return pieces }

// Sampler draws tiles of the engine's own shape, but for the largest boards, where those would take seconds.
func (Cells) Sampler(ctx context.Context, p board.Problem, symmetries []board.Symmetry) func(float64, *rand.Rand) Sample {
	const edge, largest = 12, 28
	var strips []cells.Box
	var sofar []float64
	total := 0.0
	for _, box := range cells.New(p, symmetries).Boxes() {
		if ctx.Err() != nil {
			break
		}
		for strip := range box.Strips(edge) {
			total += strip.Size()
			strips, sofar = append(strips, strip), append(sofar, total)
		}
	}
	return func(nodes float64, random *rand.Rand) Sample {
		if total == 0 {
			return Sample{}
		}
		i, _ := slices.BinarySearch(sofar, random.Float64()*total)
		box := strips[i]
		// Each set is as likely to be drawn as any other.
		draw := func(sets []cells.Set, most int) []cells.Set {
			at := random.IntN(len(sets))
			runs := cells.Runs(sets, most)
			for ; at >= len(runs[0]); runs = runs[1:] {
				at -= len(runs[0])
			}
			return runs[0]
		}
		edge := edge >> max((p.N-largest+1)/2, 0)
		box.A, box.B, box.C = draw(box.A, edge), draw(box.B, max(int(nodes/1e4), 1<<max(13-p.N/2, 0))), draw(box.C, edge)
		return Sample{OfBox(box, total), total / box.Size(), len(box.B) < len(strips[i].B)}
	}
}
