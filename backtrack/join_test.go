package backtrack

import (
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

func agreesWithBitmask(t *testing.T, p board.Problem, room int) (boards uint64) {
	t.Helper()
	want, err := new(Bitmask).Count(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range Kernels() {
		e := &Join{Kernel: name, room: room}
		if got, err := e.Count(t.Context(), p); got != want || err != nil {
			t.Fatalf("%s, %+v: counted %d, %v; want %d", name, p, got, err, want)
		}
		if stored := max(len(e.upper.Shared), len(e.lower.Shared)); room > 0 && stored > room {
			t.Fatalf("%s: stored %d halves with room for %d", name, stored, room)
		}
	}
	return want
}

func TestSlowJoinAtTheWidestMasks(t *testing.T) {
	testkit.Slow(t)
	r := testkit.Random(3)
	var full, tooWide int
	var boards uint64
	for range 5000 {
		p := testkit.Completion(r, 26+r.IntN(7), 14+r.IntN(3))
		plan, fits := bestJoin(new(rowsOf(remainder.Of(p))))
		switch {
		case fits && plan.shared == kernel.SharedBits && full < 10:
			full++
		case !fits && tooWide < 10:
			tooWide++
		default:
			continue
		}
		if boards += agreesWithBitmask(t, p, 0); full+tooWide == 20 {
			break
		}
	}
	if full+tooWide < 20 || boards < 1000 {
		t.Errorf("only %d joins fill the mask and %d pass it, with %d boards", full, tooWide, boards)
	}
}

func TestJoinSplitsWhenItRunsOutOfRoom(t *testing.T) {
	for _, room := range []int{3 * kernel.Block, 5000, 20_000} {
		agreesWithBitmask(t, board.Problem{N: 12}, room)
	}
}
