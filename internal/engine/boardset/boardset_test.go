package boardset

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens/board"
)

// numbered lists that many distinct boards, with the one numbered odd a given number of times.
func numbered(count, odd, times int) Listing {
	return func(found func(board.Board)) error {
		for i := range count {
			repeats := 1
			if i == odd {
				repeats = times
			}
			for range repeats {
				found(board.Board{i / 1000, i % 1000})
			}
		}
		return nil
	}
}

func TestFindShowsTheOneBoardThatDiffers(t *testing.T) {
	for _, times := range []int{0, 2, 50_000} {
		d, err := Find(numbered(200_000, 123_456, times), numbered(200_000, 0, 1))
		if err != nil || !slices.Equal(d.Board, board.Board{123, 456}) || d.Times != [2]int{times, 1} {
			t.Errorf("%d times: got %+v, %v", times, d, err)
		}
	}
	if d, err := Find(numbered(9, 0, 1), numbered(9, 0, 1)); d.Board != nil || err != nil {
		t.Errorf("equal listings: got %+v, %v", d, err)
	}
}

func TestDigestSeesSetsNotOrder(t *testing.T) {
	digest := func(boards ...board.Board) (d Digest) {
		for _, b := range boards {
			d.Add(b)
		}
		return d
	}
	a, b := board.Board{1, 3, 0, 2}, board.Board{2, 0, 3, 1}
	// These have the same queens between them as a and b, so a linear hash would miss the change.
	mixed := digest(board.Board{1, 3, 3, 1}, board.Board{2, 0, 0, 2})
	if digest(a, b) != digest(b, a) || digest(a, b) == mixed || digest(a, a) == digest(b, b) {
		t.Error("the digest must depend on the boards and not on their order")
	}
}
