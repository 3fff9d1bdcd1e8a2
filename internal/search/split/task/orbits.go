package task

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// byOrbits is the fixed form of split.Orbits, which explains it.
func byOrbits(p board.Problem) []split.Piece {
	const symmetricQueens = 4
	pieces, total := splitOrbits(split.Whole(p, p.Symmetries()), symmetricQueens), 0.0
	for i, piece := range pieces {
		nodes, _ := sizeOf(remainder.Of(piece.Problem).Masks())
		pieces[i].Share, total = 1+nodes, total+(1+nodes)
	}
	for i := range pieces {
		pieces[i].Share *= 1 / total
	}
	return pieces
}

func splitOrbits(t split.Piece, queens int) (pieces []split.Piece) {
	if len(t.Keeps) == 1 || queens <= 0 || t.Problem.Left() == 0 {
		return []split.Piece{t}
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
				pieces = append(pieces, splitOrbits(part, queens-len(part.Problem.Queens)+len(t.Problem.Queens))...)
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

func orbitOf(square board.Square, t split.Piece) (o orbit) {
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
func (o orbit) fill(t split.Piece, filled uint) (part split.Piece, ok bool) {
	var queens, empty []board.Square
	for i, square := range o {
		switch {
		case filled>>i&1 == 0:
			empty = append(empty, square)
		case slices.ContainsFunc(queens, square.Attacks):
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
				part.Images = append(part.Images, split.Compose(y, outer))
			}
		}
	}
	part.Problem = t.Problem.With(queens...)
	part.Problem.Blocked = slices.Concat(t.Problem.Blocked, empty)
	return part, true
}
