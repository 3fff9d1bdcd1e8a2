package backtrack_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

var superqueens = board.Rule{Piece: testkit.Piece("superqueen")}

// superqueenSample keeps some queens of a solution, so that the empty rows and columns have gaps of every width.
// A few squares are blocked, and the last column stays empty, since at n=32 it is a mask's top bit.
func superqueenSample(t *testing.T, r *rand.Rand, n, left int) board.Problem {
	t.Helper()
	p := board.Problem{N: n, Rule: superqueens}
	for range n {
		p.Blocked = append(p.Blocked, board.Square{Row: r.IntN(n), Col: r.IntN(n)})
	}
	var solution board.Board
	if err := new(backtrack.Tightest).Each(t.Context(), p, func(b board.Board) bool { solution = b; return false }); err != nil {
		t.Fatal(err)
	}
	for _, row := range r.Perm(len(solution)) {
		if p.Left() > left && solution[row] != n-1 {
			p.Queens = append(p.Queens, board.Square{Row: row, Col: solution[row]})
		}
	}
	return p
}

func batchFinds(t *testing.T, e *backtrack.Batch, p board.Problem, want []board.Board) {
	t.Helper()
	if got := list(t, e, p); !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("%s, %+v: listed %d boards, which are not the %d wanted, in order", e.Kernel, p, len(got), len(want))
	}
	if got, err := e.Count(t.Context(), p); got != uint64(len(want)) || err != nil {
		t.Fatalf("%s, %+v: counted %d, %v; want %d", e.Kernel, p, got, err, len(want))
	}
}

// Each engine also has classic problems in between, which must find nothing left of the knight's moves.
func TestSuperqueensOnEveryKernel(t *testing.T) {
	var engines []*backtrack.Batch
	for _, kernel := range backtrack.Kernels() {
		engines = append(engines, &backtrack.Batch{Kernel: kernel})
	}
	classic := board.Problem{N: 7}
	classicBoards := list(t, new(backtrack.Bitmask), classic)
	r, total := testkit.Random(3), 0
	for n := 1; n <= 32; n++ {
		// With up to 13 left, a list is one piece. With more, it places the leading queens itself.
		for _, left := range []int{1, 2, 3, 4 + r.IntN(6), 13, 14 + n/11} {
			p := superqueenSample(t, r, n, left)
			var want []board.Board
			if p.Left() <= 10 {
				want = list(t, new(backtrack.Reference), p)
			} else {
				want = list(t, &backtrack.Tightest{InOrder: true}, p)
			}
			total += len(want)
			for _, e := range engines {
				batchFinds(t, e, p, want)
				batchFinds(t, e, classic, classicBoards)
			}
		}
	}
	if total < 10_000 {
		t.Errorf("the samples have only %d boards", total)
	}
}

func TestBatchSeesGivenQueensAKnightsMoveApart(t *testing.T) {
	for _, p := range []board.Problem{
		{N: 4, Rule: superqueens, Queens: board.Board{1, 3, 0, 2}.Queens()},
		{N: 12, Rule: superqueens, Queens: []board.Square{{Row: 0, Col: 0}, {Row: 1, Col: 2}}},
	} {
		batchFinds(t, new(backtrack.Batch), p, nil)
	}
}

func TestBatchRefusesMoreThanKnightsMoves(t *testing.T) {
	for _, rule := range []board.Rule{
		{Piece: superqueens.Piece, Torus: true},
		{Piece: superqueens.Piece, Regions: testkit.Regions(testkit.Random(4), 8)},
		{Piece: testkit.Piece("superqueen+leaper:1,3")},
		{Piece: testkit.Piece("queen+nightrider")},
		{Piece: testkit.Piece("rook+knight")},
	} {
		if _, err := new(backtrack.Batch).Count(t.Context(), board.Problem{N: 8, Rule: rule}); !errors.Is(err, backtrack.ErrRule) {
			t.Errorf("%v: got %v, want a refusal of the rule", rule, err)
		}
	}
}
