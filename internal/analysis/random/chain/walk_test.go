package chain

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// faults counts as the energy should, but from the squares themselves.
func faults(p board.Problem, b board.Board) (count int) {
	queens := b.Queens()
	for i, q := range queens {
		for _, other := range queens[:i] {
			if q.Attacks(other) {
				count++
			}
		}
		if slices.Contains(p.Blocked, q) {
			count++
		}
		for _, d := range q.Diagonals(p.N) {
			if slices.Contains(p.Diagonals, d) {
				count++
			}
		}
	}
	return count
}

func TestTheEnergyFollowsTheBoard(t *testing.T) {
	r, tried := testkit.Random(1), 0
	for i := range 400 {
		p := testkit.Problem(r, 1+i%14)
		if p.Contradiction() != nil {
			continue
		}
		tried++
		w := NewSpace(p).start(uint64(i), 0)
		for sweep := range 30 {
			if want := faults(p, w.board()); w.energy != want {
				t.Fatalf("%+v, after %d sweeps: the energy of %v is %d, not %d", p, sweep, w.board(), want, w.energy)
			}
			w.setHeat(r.Float64())
			w.sweep()
		}
	}
	if tried < 200 {
		t.Errorf("only %d problems were tried", tried)
	}
}

// CI runs this on arm64 too, where the compiler may fuse operations.
func TestASeedGivesOneBoardOnEveryCPU(t *testing.T) {
	s, err := NewSpace(board.Problem{N: 20}).Tune(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	if b, err := s.Draw(t.Context(), 1, 0); err != nil || b.String() != "0 12 17 5 13 11 16 2 7 1 14 19 6 10 15 18 4 8 3 9" {
		t.Errorf("%v, %v", b, err)
	}
}
