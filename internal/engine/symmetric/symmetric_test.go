package symmetric

import (
	"cmp"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestEverySymmetryAgreesWithBruteForce(t *testing.T) {
	r, kept := testkit.Random(1), 0
	for i := range 600 {
		p := testkit.Problem(r, []int{1, 2, 3, 4, 4, 5, 5, 6, 7, 8}[i%10])
		all := testkit.BruteForce(p)
		for y := range board.Symmetry(8) {
			want := slices.DeleteFunc(slices.Clone(all), func(b board.Board) bool { return !y.Keeps(b) })
			var got []board.Board
			errList := (&Engine{Turn: y, InOrder: true}).Each(t.Context(), p, func(b board.Board) bool { got = append(got, b); return true })
			count, err := (&Engine{Turn: y}).Count(t.Context(), p)
			if !slices.EqualFunc(got, want, slices.Equal) || count != uint64(len(want)) || cmp.Or(errList, err) != nil {
				t.Fatalf("%+v, symmetry %d: listed %v and counted %d, want %v: %v, %v", p, y, got, count, want, errList, err)
			}
			if y != board.Identity && p.N > 1 {
				kept += len(want)
			}
		}
	}
	if kept < 200 {
		t.Errorf("only %d boards were symmetric", kept)
	}
}

// Givens may leave just one of two orbits that a count would take together.
func TestQuarterTurnCountsWhatItLists(t *testing.T) {
	r, total := testkit.Random(2), uint64(0)
	for i := range 100 {
		p, e := testkit.Problem(r, 16+i%2+i%3*4), Engine{Turn: board.QuarterTurn}
		p.Queens, p.Blocked = nil, p.Blocked[:min(len(p.Blocked), 6)]
		var listed uint64
		checker := board.NewChecker(p)
		errList := e.Each(t.Context(), p, func(b board.Board) bool { listed++; return checker.Check(b) == nil && e.Turn.Keeps(b) })
		if count, err := e.Count(t.Context(), p); count != listed || cmp.Or(errList, err) != nil {
			t.Fatalf("%+v: counted %d and listed %d: %v, %v", p, count, listed, errList, err)
		}
		total += listed
	}
	if total < 10_000 {
		t.Errorf("only %d boards", total)
	}
}
