package complete_test

import (
	"errors"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/complete"
)

// A change in these is a change in the order of the search, and so in every trace and first board.
func TestFingerprintOfTheNodes(t *testing.T) {
	for name, c := range map[string]struct {
		engine backtrack.Engine
		want   [3]uint64
	}{
		"forward": {new(complete.Forward), [3]uint64{1396, 83, 200}},
		"dlx":     {new(complete.DLX), [3]uint64{1048, 69, 1307}},
	} {
		var got [3]uint64
		for i, n := range []int{8, 60, 200} {
			before := c.engine.Nodes()
			if err := c.engine.Each(t.Context(), board.Problem{N: n}, func(board.Board) bool { return n == 8 }); err != nil {
				t.Fatal(err)
			}
			got[i] = c.engine.Nodes() - before
		}
		if got != c.want {
			t.Errorf("%s: all of n=8, and one board of n=60 and 200, take %v nodes, want %v", name, got, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	manyMoves := board.Rule{Piece: testkit.Piece("superqueen+leaper:1,3")}
	for _, e := range []backtrack.Engine{new(complete.Forward), new(complete.DLX)} {
		if err := e.Takes(board.Problem{N: 1000}); err != nil {
			t.Errorf("%T refuses n=1000: %v", e, err)
		}
		for _, p := range []board.Problem{{N: 1001}, {N: board.MaxSize}, {N: 1000, Rule: manyMoves}} {
			if _, err := e.Count(t.Context(), p); !errors.Is(err, backtrack.ErrTooLarge) {
				t.Errorf("%T on n=%d for the %v: got %v, want too large", e, p.N, p.Rule, err)
			}
		}
	}
}
