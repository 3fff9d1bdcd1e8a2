package backtrack_test

import (
	"context"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
)

func TestBadArgumentsAreErrors(t *testing.T) {
	good := board.Problem{N: 4}
	for _, e := range []engine{new(backtrack.Batch), new(backtrack.Bitmask), new(backtrack.Join), new(backtrack.Textbook), new(backtrack.Tightest)} {
		refuses := func(ctx context.Context, p board.Problem) {
			_, err := e.Count(ctx, p)
			if err == nil || e.Each(ctx, p, func(board.Board) bool { return true }) == nil {
				t.Errorf("%T takes %v with the context %v", e, p, ctx)
			}
		}
		refuses(nil, good)
		for _, p := range []board.Problem{{}, {N: -1}, good.With(board.Square{Row: 4}), {N: 4, Diagonals: []board.Diagonal{{Index: -1}}}} {
			refuses(t.Context(), p)
		}
		if e.Each(t.Context(), good, nil) == nil {
			t.Errorf("%T takes a nil yield", e)
		}
		if boards := list(t, e, good); len(boards) != 2 {
			t.Errorf("%T then finds %v", e, boards)
		}
	}
	if new(backtrack.Batch).Blocks(t.Context(), good, nil) == nil {
		t.Error("Blocks takes a nil yield")
	}
}
