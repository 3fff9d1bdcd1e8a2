package family

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/kernel"
)

// A search looks for a cover with one base fewer than the best so far. It exchanges one base for another at
// each step, and weighs sets by how long they have been homeless, as local searches for set cover do.
type search struct {
	*graph
	chosen, left []int32 // the bases in use, and the homeless sets

	homes, weights, choices []int32 // by set; its choices are its bases in use
	// By base: its members, or unused; the weight of the sets that have no other choice; and when it was taken up or dropped.
	sizes, losses, changed []int32

	step int32
	// A base with the current mark has been tried in vain since a set last found a home.
	marks []int32
	mark  int32
}

const unused = -1

// improve returns a cover with no more bases than the given one.
func (g *graph) improve(best []int32, steps int) []int32 {
	const leastSteps = 8
	if steps < leastSteps {
		return best
	}
	s := newSearch(g, best)
	random := rand.New(rand.NewPCG(1, 1))
	for s.step = 1; s.step <= int32(steps); s.step++ {
		if len(s.left) == 0 {
			copy(best, s.homes)
			if len(s.chosen) == 1 || (len(s.chosen)-1)*kernel.Members < len(g.sets) {
				break
			}
		} else {
			s.takeUp(s.bestFor(s.left[random.IntN(len(s.left))]))
		}
		s.drop(s.leastNeeded())
		s.rehome()
	}
	return best
}

func newSearch(g *graph, homes []int32) *search {
	sets, bases := len(g.sets), len(g.bases)
	s := &search{
		graph: g, homes: slices.Clone(homes), weights: slices.Repeat([]int32{1}, sets), choices: make([]int32, sets),
		sizes: slices.Repeat([]int32{unused}, bases), losses: make([]int32, bases), changed: make([]int32, bases),
		marks: make([]int32, bases), step: -tenure,
	}
	for _, base := range homes {
		if s.sizes[base] == unused {
			s.takeUp(base)
		}
		s.sizes[base]++
	}
	return s
}

// tenure is the steps for which a base stays as it is after a change.
const tenure = 2

// bestFor returns the unused base of a set that would house the most weight, or else unused.
func (s *search) bestFor(set int32) int32 {
	best, bestScore := int32(unused), int64(math.MinInt64)
	for _, base := range s.basesOf[set] {
		if s.sizes[base] != unused {
			continue
		}
		var gain int64
		for _, other := range s.setsOf[base] {
			if s.homes[other] == homeless && s.step-s.changed[base] > tenure {
				gain += int64(s.weights[other])
			}
		}
		if score := gain<<32 - int64(s.changed[base])<<8 + int64(s.central[base]); score > bestScore {
			best, bestScore = base, score
		}
	}
	return best
}

// leastNeeded returns the base in use whose loss would cost the least weight, and of several the oldest.
func (s *search) leastNeeded() int32 {
	best, bestScore := s.chosen[0], int64(math.MaxInt64)
	for _, base := range s.chosen {
		score := int64(s.losses[base])<<32 + int64(s.changed[base])<<8 + int64(s.central[base])
		if score < bestScore && s.changed[base] != s.step {
			best, bestScore = base, score
		}
	}
	return best
}

func (s *search) takeUp(base int32) {
	if base == unused {
		return
	}
	s.losses[base] = 0
	for _, set := range s.setsOf[base] {
		s.choices[set]++
		switch s.choices[set] {
		case 1:
			s.losses[base] += s.weights[set]
		case 2:
			s.losses[s.onlyChoice(set)] -= s.weights[set]
		}
	}
	s.chosen, s.sizes[base], s.changed[base] = append(s.chosen, base), 0, s.step
}

func (s *search) drop(base int32) {
	s.chosen = slices.DeleteFunc(s.chosen, func(b int32) bool { return b == base })
	s.sizes[base], s.changed[base] = unused, s.step
	for _, set := range s.setsOf[base] {
		s.choices[set]--
		if s.choices[set] == 1 {
			s.losses[s.onlyChoice(set)] += s.weights[set]
		}
		if s.homes[set] == base {
			s.homes[set], s.left = homeless, append(s.left, set)
		}
	}
}

func (s *search) onlyChoice(set int32) int32 {
	bases := s.basesOf[set]
	return bases[slices.IndexFunc(bases, func(base int32) bool { return s.sizes[base] != unused })]
}

// rehome finds homes for all the sets that it can, and adds to the weight of the others.
func (s *search) rehome() {
	s.mark++
	s.left = slices.DeleteFunc(s.left, func(set int32) bool {
		if s.choices[set] > 0 && s.house(set) {
			s.mark++
			return true
		}
		s.weights[set]++
		if s.choices[set] == 1 {
			s.losses[s.onlyChoice(set)]++
		}
		return false
	})
}

// house moves a set to a base that has room, or where a member can make room by moving in turn.
func (s *search) house(set int32) bool {
	for _, base := range s.basesOf[set] {
		if size := s.sizes[base]; size != unused && size < kernel.Members {
			s.homes[set] = base
			s.sizes[base]++
			return true
		}
	}
	for _, base := range s.basesOf[set] {
		if s.sizes[base] == unused || s.marks[base] == s.mark {
			continue
		}
		s.marks[base] = s.mark
		for _, member := range s.setsOf[base] {
			if s.homes[member] == base && s.choices[member] > 1 && s.house(member) {
				s.homes[set] = base
				return true
			}
		}
	}
	return false
}
