package proof

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// A symmetry is one of the eight of a square: perhaps a mirror image, and then some quarter turns.
type symmetry struct {
	mirrored bool
	turns    int
}

func (y symmetry) of(s board.Square, n int) board.Square {
	if y.mirrored {
		s.Col = n - 1 - s.Col
	}
	for range y.turns {
		s.Row, s.Col = s.Col, n-1-s.Row
	}
	return s
}

// symmetriesOf returns those that map the given queens onto themselves, and likewise the squares that are
// blocked or on an excluded diagonal, and the rule. They form a group, and map solutions to solutions.
func symmetriesOf(ctx context.Context, p board.Problem) ([]symmetry, error) {
	g := newGivens(p)
	var kept []symmetry
	for _, mirrored := range []bool{false, true} {
		for turns := range 4 {
			if y := (symmetry{mirrored, turns}); y == (symmetry{}) || y.keepsRule(p) && g.keptBy(ctx, y) {
				kept = append(kept, y)
			}
		}
	}
	return kept, ctx.Err()
}

func (g givens) keptBy(ctx context.Context, y symmetry) bool {
	for q := range g.queens {
		if !g.queens[y.of(q, g.n)] {
			return false
		}
	}
	for s := range g.blocked {
		if !g.rulesOut(y.of(s, g.n)) {
			return false
		}
	}
	for line, excluded := range g.excluded {
		if excluded && (ctx.Err() != nil || !g.rulesOutImage(line, y)) {
			return false
		}
	}
	return true
}

// rulesOutImage reports whether every square of a diagonal's image is ruled out.
func (g givens) rulesOutImage(line int, y symmetry) bool {
	n := g.n
	index, rising := line%(2*n), line < 4*n
	imageAt := func(row int) board.Square {
		if rising {
			return y.of(board.Square{Row: row, Col: index - row}, n)
		}
		return y.of(board.Square{Row: row, Col: row - index + n - 1}, n)
	}
	top, bottom := max(0, index-n+1), min(index, n-1)
	// An excluded diagonal through both ends saves the walk, which on a huge board would take n² steps in all.
	ofTop, ofBottom := linesOf(imageAt(top), n), linesOf(imageAt(bottom), n)
	for i, through := range ofTop {
		if through == ofBottom[i] && g.excluded[through] {
			return true
		}
	}
	for row := top; row <= bottom; row++ {
		if !g.rulesOut(imageAt(row)) {
			return false
		}
	}
	return true
}

// isLeast reports whether a solution comes first among its images. Just one board of each class does.
func isLeast(columns []int32, group []symmetry) bool {
	image := make([]int32, len(columns))
	for _, y := range group {
		for row, col := range columns {
			s := y.of(board.Square{Row: row, Col: int(col)}, len(columns))
			image[s.Row] = int32(s.Col)
		}
		if slices.Compare(image, columns) < 0 {
			return false
		}
	}
	return true
}
