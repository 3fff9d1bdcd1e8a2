package split

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/colours/family"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// Cells is the Cut into boxes of cells. After them come pieces for the boards
// that each turn keeps, with which a total can be checked, or turned into classes.
type Cells struct{}

// Pieces returns some hundreds of boxes, or more if they would take over some seconds.
func (Cells) Pieces(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		sheets, total := sheetsOf(ctx, p, symmetries)
		for _, sheet := range sheets {
			for pane := range sheet.Box().Panes(cells.PaneEdge(p.N)) {
				if ctx.Err() != nil || !yield(OfBox(pane, total)) {
					return
				}
			}
		}
		symmetricInParts(ctx, p, symmetries)(yield)
	}
}

// sheetsOf returns nothing if the context ends first.
func sheetsOf(ctx context.Context, p board.Problem, symmetries []board.Symmetry) (sheets []cells.Sheet, total float64) {
	const pieces, leastSize = 1024, 16384 // A smaller sheet would not repay the making of its families.
	const slow = 28                       // Above it, listing the sheets takes up to a tenth of a second.
	sheets, _ = parallel.Detached(ctx, p.N > slow, func() ([]cells.Sheet, error) {
		space, edge := cells.ByColumns(p, symmetries), cells.PaneEdge(p.N)
		_, size := space.Sheets(0)
		listed, _ := space.Sheets(min(max(size/pieces, leastSize), float64(edge*edge)))
		return listed, nil
	})
	for _, sheet := range sheets {
		total += sheet.Size
	}
	return sheets, total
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

// Sampler draws a piece, or else one of its sets b and some whole families, such as the engine makes of its sets a and c.
func (Cells) Sampler(ctx context.Context, p board.Problem, symmetries []board.Symmetry) func(float64, *rand.Rand) Sample {
	sheets, total := sheetsOf(ctx, p, symmetries)
	sofar, sum := make([]float64, len(sheets)), 0.0
	for i, sheet := range sheets {
		sum += sheet.Size
		sofar[i] = sum
	}
	return func(nodes float64, random *rand.Rand) Sample {
		if total == 0 {
			return Sample{}
		}
		i, _ := slices.BinarySearch(sofar, random.Float64()*total)
		box, edge := sheets[i].Box(), cells.PaneEdge(p.N)
		// Under three families a side, the seeds take too much of the time, but on the largest boards three take seconds.
		families := max(int(3*math.Sqrt(nodes/1e4)), 3) - max((p.N-27)/2, 0)
		effort := family.Effort(box)
		black := drawFamilies(others(box.Space, drawRun(box.A, edge, random)), families, effort, random)
		white := drawFamilies(drawRun(box.C, edge, random), families, effort, random)
		box.A, box.C = others(box.Space, black.sets), white.sets
		shrunk := black.shrunk || white.shrunk
		if shrunk {
			box.B = box.B[random.IntN(len(box.B)):][:1]
		}
		size := black.worth * white.worth * float64(len(box.B))
		return Sample{Piece: OfBox(box, total), Times: total / size, Shrunk: shrunk, LongEnough: 30 * time.Millisecond}
	}
}

func others(s *cells.Space, sets []cells.Set) (others []cells.Set) {
	for _, set := range sets {
		others = append(others, s.Others(set, cells.Even))
	}
	return others
}

// drawRun returns one of the Runs of some sets. Each set is as likely to be in it as any other.
func drawRun(sets []cells.Set, most int, random *rand.Rand) []cells.Set {
	at, runs := random.IntN(len(sets)), cells.Runs(sets, most)
	for ; at >= len(runs[0]); runs = runs[1:] {
		at -= len(runs[0])
	}
	return runs[0]
}

// drawn is the members of some families. They are worth as many sets as so many families have on average.
type drawn struct {
	sets   []cells.Set
	worth  float64
	shrunk bool
}

func drawFamilies(sets []cells.Set, most, effort int, random *rand.Rand) drawn {
	families := family.Cover(sets, effort)
	count := min(max(most, 1), len(families))
	d := drawn{worth: float64(len(sets)*count) / float64(len(families)), shrunk: count < len(families)}
	for _, i := range random.Perm(len(families))[:count] {
		d.sets = append(d.sets, families[i].Members...)
	}
	return d
}
