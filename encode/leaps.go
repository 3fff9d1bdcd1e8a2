package encode

import (
	"fmt"
	"iter"

	"github.com/nqueens/nqueens/board"
)

// Two squares that are a leap apart get one clause under every encoding, since none has a shorter way to say it.
// That goes for a king too: the rows and columns already rule out the other pairs of a block of 2×2 squares.

// pairs yields the places in the grid of each two open squares that a move joins.
func (f *Formula) pairs(m board.Move) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		g, k, n := f.grid, f.grid.Left(), len(f.grid.Placed)
		rule := g.Rule()
		isOwnOpposite := rule.Torus && 2*m.Down%n == 0 && 2*m.Across%n == 0
		for from := range k * k {
			if !g.IsOpen(from/k, from%k) {
				continue
			}
			target, _ := rule.Step(g.Square(from/k, from%k), m, n)
			to, isInGrid := f.index(target)
			if !isInGrid || !g.IsOpen(to/k, to%k) || isOwnOpposite && to < from {
				continue
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

func (f *Formula) measureLeaps() {
	for _, m := range f.leaps {
		for range f.pairs(m) {
			f.clauses++
		}
	}
}

func (f *Formula) addLeaps(s *Sink, stopped func() error) error {
	for i, m := range f.leaps {
		if err := stopped(); err != nil {
			return err
		}
		s.begin(group{leapGroup, i})
		for from, to := range f.pairs(m) {
			s.Clause(f.lits[from].Not(), f.lits[to].Not())
		}
	}
	return nil
}

func (f *Formula) describeLeap(m board.Move) string {
	side, around := "right", ""
	if m.Across < 0 {
		side = "left"
	}
	if f.grid.Rule().Torus {
		around = " around the torus"
	}
	return fmt.Sprintf("No two queens are a %v's move apart, %d down and %d to the %s%s", m, m.Down, max(m.Across, -m.Across), side, around)
}
