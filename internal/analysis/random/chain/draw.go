package chain

import (
	"context"
	"errors"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// Why a problem has no Sampler.
var (
	ErrFoundNone = errors.New("the chain found no solution")
	ErrStuck     = errors.New("the chain finds solutions too seldom to draw them evenly")
)

// A Sampler gives each board a walk of its own, so that boards are independent.
//
// Watched only at the sweeps that end on a solution, a walk tends to the uniform distribution. The first
// of those visits is biased, and so a draw waits for many: see [Space.Tune].
type Sampler struct {
	space  *Space
	heat   float64
	visits int
}

// Draw returns one of the boards of a seed.
func (s Sampler) Draw(ctx context.Context, seed, number uint64) (board.Board, error) {
	w := s.space.start(seed, number)
	w.setHeat(s.heat)
	for visits := 0; visits < s.visits; {
		if w.sweep(); w.isSolved() {
			visits++
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return w.board(), nil
}

// Tune looks for the heat at which walks forget a solution soonest, and has each draw take eight times that long.
// The result depends on the problem alone.
func (s *Space) Tune(ctx context.Context, workers int) (Sampler, error) {
	const heats, margin = 12, 8
	k, failure := max(s.Left(), 1), ErrFoundNone
	// A leg may have 2²⁴ moves, but fewer where there are few states, and more where that is few sweeps.
	mostSweeps := min(max(1<<24/k, 1<<12), 1<<min(k+8, 30))
	for sweeps := 16; sweeps <= mostSweeps; sweeps *= 2 {
		heat := min(0.5, 2/float64(k))
		for range heats {
			t, err := s.try(ctx, workers, heat, sweeps)
			switch {
			case err != nil:
				return Sampler{}, err
			case t.allVisit && t.forgets():
				return Sampler{s, heat, margin * t.visits()}, nil
			case t.legs[0][0].visits > 0:
				failure = ErrStuck
			}
			if heat *= 0.625; t.allVisit && 2*t.visits() > sweeps { // It is nearly always on a solution, and colder is only slower.
				break
			}
		}
	}
	return Sampler{}, failure
}

const trialWalks = 16

// A trial is some walks of two legs each.
type trial struct {
	legs     [trialWalks][2]leg
	allVisit bool
}

// A leg has its number of visits, and the columns at the last.
type leg struct {
	visits int
	cols   []int32
}

var errNoVisit = errors.New("a leg has no visit")

// try gives up at the first leg without a visit.
func (s *Space) try(ctx context.Context, workers int, heat float64, sweeps int) (*trial, error) {
	const ownStreams = 1 << 63
	t := new(trial)
	run := func(ctx context.Context, i int) error {
		w := s.start(uint64(sweeps), ownStreams+uint64(i))
		w.setHeat(heat)
		for part := range t.legs[i] {
			var l leg
			for range sweeps {
				if w.sweep(); w.isSolved() {
					l = leg{l.visits + 1, append(l.cols[:0], w.cols...)}
				}
				if err := ctx.Err(); err != nil {
					return err
				}
			}
			if t.legs[i][part] = l; l.visits == 0 {
				return errNoVisit
			}
		}
		return nil
	}
	err := run(ctx, 0) // This one alone settles most trials.
	if err == nil {
		err = parallel.Map(ctx, workers, trialWalks-1, func(ctx context.Context, i int) (int, error) { return i, run(ctx, i+1) }, func(int) bool { return true })
	}
	t.allVisit = err == nil
	return t, ctx.Err()
}

// visits returns the mean number in a second leg, rounded up.
func (t *trial) visits() (sum int) {
	for _, legs := range t.legs {
		sum += legs[1].visits
	}
	return (sum + trialWalks - 1) / trialWalks
}

// forgets reports whether each queen differs between the legs of one walk at least
// half as often as between two walks. A mean would hide a few queens that are stuck.
func (t *trial) forgets() bool {
	for row := range t.legs[0][0].cols {
		within, between := 0, 0
		for i, legs := range t.legs {
			if legs[0].cols[row] != legs[1].cols[row] {
				within++
			}
			if legs[0].cols[row] != t.legs[(i+1)%trialWalks][1].cols[row] {
				between++
			}
		}
		if within < between/2 {
			return false
		}
	}
	return true
}
