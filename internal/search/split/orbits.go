package split

import (
	"cmp"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// symmetricQueens is how many queens Orbits places before it leaves a piece symmetric. Few pieces still are by then.
const symmetricQueens = 4

// Orbits splits a problem so that of the solutions that its symmetries map to
// each other, nearly always just one is searched.
//
// An orbit is a square and its images. Those of a central row are taken from the
// edge inward, and a solution belongs to the first one that holds a queen. Of
// the ways to fill that orbit, only the least of their images becomes a piece.
// Most of the work so has a single queen placed, which leaves a join long lists.
//
// At most remainder.MaxMask queens may be left.
func Orbits(whole Piece) iter.Seq[Piece] {
	pieces := byOrbits(whole, symmetricQueens)
	if len(whole.Keeps) > 1 {
		shareOut(whole.Share, pieces)
	}
	return slices.Values(pieces)
}

func byOrbits(t Piece, queens int) (pieces []Piece) {
	if len(t.Keeps) == 1 || queens <= 0 || t.Problem.Left() == 0 {
		return []Piece{t}
	}
	n, grid := t.Problem.N, remainder.Of(t.Problem)
	// The middle row of an odd board comes last: its squares have fewer images.
	row := slices.MinFunc(grid.Rows, func(a, b int) int { return cmp.Compare((offCentre(a, n)+n-1)%n, (offCentre(b, n)+n-1)%n) })
	var squares []board.Square
	for i, j := slices.Index(grid.Rows, row), 0; j < grid.Left(); j++ {
		if grid.IsOpen(i, j) {
			squares = append(squares, grid.Square(i, j))
		}
	}
	slices.SortStableFunc(squares, func(a, b board.Square) int { return offCentre(b.Col, n) - offCentre(a.Col, n) })
	for _, square := range squares {
		if slices.Contains(t.Problem.Blocked, square) {
			continue
		}
		o := orbitOf(square, t)
		for filled := uint(1); filled < 1<<len(o); filled++ {
			if part, ok := o.fill(t, filled); ok {
				pieces = append(pieces, byOrbits(part, queens-len(part.Problem.Queens)+len(t.Problem.Queens))...)
			}
		}
		t.Problem.Blocked = slices.Concat(t.Problem.Blocked, o)
	}
	return pieces
}

// offCentre returns twice the distance of a line from the centre of the board.
func offCentre(line, n int) int { return max(2*line-n+1, n-1-2*line) }

// An orbit is the distinct images of a square. A subset of it is a mask of their indices.
type orbit []board.Square

func orbitOf(square board.Square, t Piece) (o orbit) {
	for _, y := range t.Keeps {
		if image := y.Square(square, t.Problem.N); !slices.Contains(o, image) {
			o = append(o, image)
		}
	}
	return o
}

func (o orbit) image(y board.Symmetry, subset uint, n int) (image uint) {
	for i, square := range o {
		if subset>>i&1 != 0 {
			image |= 1 << slices.Index(o, y.Square(square, n))
		}
	}
	return image
}

// fill returns the part of t whose queens on the orbit are just those of filled.
// It reports false if they attack each other, or a lesser subset stands for them.
func (o orbit) fill(t Piece, filled uint) (part Piece, ok bool) {
	var queens, empty []board.Square
	for i, square := range o {
		switch {
		case filled>>i&1 == 0:
			empty = append(empty, square)
		case slices.ContainsFunc(queens, func(q board.Square) bool { return t.Problem.Attacks(q, square) }):
			return part, false
		default:
			queens = append(queens, square)
		}
	}
	var seen []uint
	for _, y := range t.Keeps {
		image := o.image(y, filled, t.Problem.N)
		if image < filled {
			return part, false
		}
		if image == filled {
			part.Keeps = append(part.Keeps, y)
		}
		if !slices.Contains(seen, image) {
			seen = append(seen, image)
			for _, outer := range t.Images {
				part.Images = append(part.Images, Compose(y, outer))
			}
		}
	}
	part.Problem = t.Problem.With(queens...)
	part.Problem.Blocked = slices.Concat(t.Problem.Blocked, empty)
	return part, true
}

// Compose returns the symmetry that does first and then second.
func Compose(first, second board.Symmetry) board.Symmetry {
	const flips = board.FlipRows | board.FlipCols
	if oneFlip := second&flips != 0 && second&flips != flips; oneFlip && first&board.Transpose != 0 {
		second ^= flips // Before the transposition, it is the other flip.
	}
	return first ^ second
}

// shareOut divides a share among pieces by their estimated sizes.
func shareOut(share float64, pieces []Piece) {
	total := 0.0
	for i, t := range pieces {
		pieces[i].Share = 1 + remainder.Of(t.Problem).Size().Nodes
		total += pieces[i].Share
	}
	for i := range pieces {
		pieces[i].Share *= share / total
	}
}
