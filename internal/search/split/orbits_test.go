package split

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestCompose(t *testing.T) {
	square := board.Square{Row: 0, Col: 1}
	for both := range board.Symmetry(64) {
		first, second := both/8, both%8
		if Compose(first, second).Square(square, 5) != second.Square(first.Square(square, 5), 5) {
			t.Errorf("%d and then %d is not %d", first, second, Compose(first, second))
		}
	}
}

func TestOrbitsStandForEachSolutionOnce(t *testing.T) {
	each := func(p board.Problem, found func(board.Board)) {
		if err := new(backtrack.Bitmask).Each(t.Context(), p, func(b board.Board) bool { found(b); return true }); err != nil {
			t.Fatal(err)
		}
	}
	r := testkit.Random(1)
	for i := range 240 {
		// A blocked square with some of its images gives every subgroup.
		p := board.Problem{N: 1 + i%10}
		square := board.Square{Row: r.IntN(p.N), Col: r.IntN(p.N)}
		for y := range board.Symmetry(8) {
			if i >= 10 && r.IntN(2) == 0 {
				p.Blocked = append(p.Blocked, y.Square(square, p.N))
			}
		}
		var got, want []board.Board
		each(p, func(b board.Board) { want = append(want, b) })
		for piece := range Orbits(Whole(p, p.Symmetries())) {
			each(piece.Problem, func(b board.Board) {
				for _, y := range piece.Images {
					got = append(got, y.Board(b))
				}
				for _, y := range p.Symmetries() {
					if y.Keeps(b) && !slices.Contains(piece.Keeps, y) {
						t.Errorf("%+v: symmetry %d keeps %v, but not its piece", p, y, b)
					}
				}
			})
		}
		if slices.SortFunc(got, slices.Compare); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%+v: the pieces stand for %d boards, which are not its %d", p, len(got), len(want))
		}
	}
}
