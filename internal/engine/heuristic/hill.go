package heuristic

import (
	"fmt"
	"math"

	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/text"
)

// Hill is steepest descent with sideways moves and random restarts, as in Russell and Norvig,
// "Artificial Intelligence: A Modern Approach", section 4.1. A step looks at all the swaps, and makes a best one or restarts.
type Hill struct {
	// Sideways is how many swaps in a row may leave the conflicts as they are.
	Sideways int
	// Restarts is how often it may start again.
	Restarts int
}

func (Hill) name() string { return "hill climbing" }

// UsualSteps is the default limit.
func (Hill) UsualSteps() uint64 { return 100_000 }

func (h Hill) run(s *search) {
	inConflict := make([]bool, len(s.Rows))
	sideways, restarts := 0, 0
	for s.goesOn() {
		i, j, rise := s.bestSwap(inConflict)
		if s.ctx.Err() != nil {
			return
		}
		s.steps++
		switch {
		case rise < 0:
			sideways = 0
			s.swap(i, j, "")
		case rise == 0 && sideways < h.Sideways:
			sideways++
			s.swap(i, j, ", sideways since no swap is better")
		case restarts < h.Restarts:
			restarts++
			s.startAfresh(fmt.Sprintf("%s, so restart %d from a random board", whyStuck(rise, sideways), restarts))
			sideways = 0
		default:
			if s.tell != nil {
				s.tell(event.Event{Kind: event.Conflict, Reason: whyStuck(rise, sideways) + ", and no restart is left", Energy: s.Energy})
			}
			return
		}
	}
}

// bestSwap returns a random one of the swaps that leave the fewest conflicts.
// It passes over two queens that have no conflict, since their swap cannot remove any.
func (s *search) bestSwap(inConflict []bool) (bestI, bestJ, least int) {
	for i := range inConflict {
		inConflict[i] = s.InConflict(i)
	}
	least = math.MaxInt
	ties := 0
	for i := range inConflict {
		if !inConflict[i] || s.ctx.Err() != nil {
			continue
		}
		for j := range inConflict {
			if j <= i && inConflict[j] { // The pair has had its turn.
				continue
			}
			rise := s.Rise(i, j)
			if rise < least {
				least, ties = rise, 0
			}
			if rise == least {
				ties++
				if s.pick(ties) == 0 {
					bestI, bestJ = i, j
				}
			}
		}
	}
	return bestI, bestJ, least
}

func whyStuck(rise, sideways int) string {
	why := "no swap is better"
	if rise == 0 && sideways > 0 {
		why += " after " + text.Plural(sideways, "sideways move")
	}
	return why
}
