package heuristic

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/text"
)

// Anneal is simulated annealing, after Kirkpatrick, Gelatt and Vecchi (1983). A step proposes a random swap.
// One that adds d conflicts at temperature T is made with chance exp(-d/T), and any other always.
type Anneal struct {
	// Temperature is the first one.
	Temperature float64
	// Cooling multiplies it after each sweep, which has a step for each queen.
	Cooling float64
}

// frozenSweeps is how many may pass with no change in the conflicts before the board is heated again.
const frozenSweeps = 100

func (Anneal) name() string { return "simulated annealing" }

// UsualSteps is the default limit.
func (Anneal) UsualSteps() uint64 { return 20_000_000 }

func (a Anneal) run(s *search) {
	temperature, frozen := a.Temperature, 0
	for s.goesOn() {
		frozen++
		if s.sweep(temperature) {
			frozen = 0
		}
		temperature *= a.Cooling
		if frozen == frozenSweeps && s.goesOn() {
			temperature, frozen = a.Temperature, 0
			if s.tell != nil {
				s.tell(s.SetEvent(fmt.Sprintf("frozen for %d sweeps, so heat to temperature %.3g", frozenSweeps, temperature)))
			}
		}
	}
}

// sweep reports whether the number of conflicts ever changed.
func (s *search) sweep(temperature float64) (changed bool) {
	chanceOfOne := decay(1 / temperature)
	for left := len(s.Rows); left > 0 && s.goesOn(); left-- {
		s.steps++
		i := s.pick(len(s.Rows))
		j := s.partner(i)
		rise := s.Rise(i, j)
		chance := 1.0
		for range rise {
			chance *= chanceOfOne
		}
		taken := rise <= 0 || s.happens(chance)
		if s.tell != nil {
			s.tellProposal(i, j, taken, chance, temperature)
		}
		if taken {
			s.Swap(i, j)
			changed = changed || rise != 0
		}
	}
	return changed
}

func (s *search) tellProposal(i, j int, taken bool, chance, temperature float64) {
	rise := s.Rise(i, j)
	odds := oddsAt(temperature, chance)
	switch {
	case rise <= 0:
		s.tell(s.SwapEvent(i, j, ""))
	case taken:
		s.tell(s.SwapEvent(i, j, "; "+odds))
	default:
		s.tell(s.TryEvent(i, j, fmt.Sprintf("it would add %s; %s", text.Plural(rise, "conflict"), odds)))
	}
}

// oddsAt says how likely an uphill swap is. The digits of a tiny number would tell a reader nothing.
func oddsAt(temperature, chance float64) string {
	heat := fmt.Sprintf("at temperature %.3g", temperature)
	switch {
	case temperature < 0.001:
		return "it is too cold to go uphill"
	case chance < 0.001:
		return heat + " its chance is under 0.1%"
	case chance > 0.99:
		return heat + " its chance is over 99%"
	}
	return fmt.Sprintf("%s its chance is %.2g%%", heat, 100*chance)
}

// decay returns exp(-x) to about seven places, as (1 + x/m)^-m for a large m.
// Unlike math.Exp it gives the same bits on every CPU, since each operation is exactly rounded.
func decay(x float64) float64 {
	const squarings = 26
	y := 1 / (1 + float64(x/(1<<squarings)))
	for range squarings {
		y *= y
	}
	return y
}
