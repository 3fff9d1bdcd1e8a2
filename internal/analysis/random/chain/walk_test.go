package chain

import (
	"slices"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// attacks counts each line that two queens share, and any leap between them.
func attacks(p board.Problem, q, other board.Square) (count int) {
	for _, kind := range p.Rule.Lines(p.N)[2:] {
		if kind.Of(q) == kind.Of(other) {
			count++
		}
	}
	for _, leap := range p.Rule.Leaps(p.N) {
		forth, _ := p.Rule.Step(q, leap, p.N)
		back, _ := p.Rule.Step(q, leap.Back(), p.N)
		if forth == other || back == other {
			count++
		}
	}
	return count
}

// faults counts as the energy should, but from the squares themselves.
func faults(p board.Problem, b board.Board) (count int) {
	queens := b.Queens()
	for i, q := range queens {
		for _, other := range queens[:i] {
			count += attacks(p, q, other)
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
	for i := range 800 {
		p := testkit.Problem(r, 1+i%14)
		if i >= 400 {
			p = testkit.Ruled(r, 1+i%7)
		}
		if p.Contradiction() != nil {
			continue
		}
		tried++
		w := NewSpace(p).start(uint64(i), 0)
		for sweep := range 10 {
			if want := faults(p, w.board()); w.energy != want {
				t.Fatalf("%+v, after %d sweeps: the energy of %v is %d, not %d", p, sweep, w.board(), want, w.energy)
			}
			if solves := w.board().Solves(p); w.isSolved() != solves {
				t.Fatalf("%+v: the walk takes %v for a solution: %v", p, w.board(), !solves)
			}
			w.setHeat(r.Float64())
			w.sweep()
		}
	}
	if tried < 400 {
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
