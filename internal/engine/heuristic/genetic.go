package heuristic

import (
	"cmp"
	"fmt"
	"slices"
)

// Genetic is a genetic algorithm (Holland 1975) on permutations. Parents are chosen by tournament, and crossed by the
// partially mapped crossover of Goldberg and Lingle (1985). The best of parents and children survive. A step makes one board.
type Genetic struct {
	// Population is how many boards survive each generation, and how many children they have.
	Population int
	// Mutation is the chance that a child has a queen in conflict swapped with a random one.
	Mutation float64
}

const (
	// staleGenerations is how many may pass with no better board before the population is replaced.
	staleGenerations = 50
	// mostGenes bounds the population times n. Parents and children then take about 100 MB.
	mostGenes = 10_000_000
)

type individual struct {
	cols   []int32
	energy int
}

func (Genetic) name() string { return "the genetic algorithm" }

// UsualSteps is the default limit.
func (Genetic) UsualSteps() uint64 { return 1_000_000 }

func (g Genetic) fits(n int) error {
	if g.Population*n > mostGenes {
		return fmt.Errorf("%s takes a population of at most %d at n=%d", g.name(), mostGenes/n, n)
	}
	return nil
}

func (g Genetic) run(s *search) {
	all := make([]individual, 2*g.Population)
	parents, children := all[:g.Population], all[g.Population:]
	place := make([]int32, len(s.Board()))
	stale := staleGenerations
	for generation := 1; s.goesOn(); generation++ {
		isRandom := stale == staleGenerations
		made := 0
		for ; made < len(children) && s.goesOn(); made++ {
			s.steps++
			if isRandom {
				s.shuffle()
			} else {
				s.cross(s.tournament(parents), s.tournament(parents), &children[made], place)
				s.mutate(g.Mutation)
			}
			children[made] = individual{append(children[made].cols[:0], s.Cols...), s.Energy}
		}
		if made == 0 { // It was stopped just now.
			return
		}

		// The children go first, so that they win ties, and the population can drift across a plateau.
		record := parents[0].energy
		for i := range made {
			parents[i], children[i] = children[i], parents[i]
		}
		rivals, what := all[:len(parents)+made], "the best board of generation %d"
		if isRandom {
			rivals, what = parents[:made], "the best board of generation %d, a new and random population"
		}
		slices.SortStableFunc(rivals, func(a, b individual) int { return cmp.Compare(a.energy, b.energy) })
		stale++
		if isRandom || parents[0].energy < record {
			stale = 0
		}
		s.Set(parents[0].cols)
		if s.tell != nil {
			s.tell(s.SetEvent(fmt.Sprintf(what, generation)))
		}
	}
}

// tournament returns the better of two random boards, from some that are sorted with the best first.
func (s *search) tournament(sorted []individual) []int32 {
	return sorted[min(s.pick(len(sorted)), s.pick(len(sorted)))].cols
}

// cross makes the board the mother's, but with the father's columns in a random run of rows.
// A queen whose column is taken gets the one that was left. Place is room for the queen of each column.
func (s *search) cross(mother, father []int32, child *individual, place []int32) {
	child.cols = append(child.cols[:0], mother...)
	cols := child.cols
	for i, col := range cols {
		place[col] = int32(i)
	}
	a, b := s.pick(len(cols)), s.pick(len(cols))
	for i := min(a, b); i <= max(a, b); i++ {
		j := place[father[i]]
		cols[i], cols[j] = cols[j], cols[i]
		place[cols[i]], place[cols[j]] = int32(i), j
	}
	s.Set(cols)
}

func (s *search) mutate(chance float64) {
	if s.Energy == 0 || !s.happens(chance) {
		return
	}
	i := s.pick(len(s.Rows))
	for !s.InConflict(i) {
		i = s.pick(len(s.Rows))
	}
	s.Swap(i, s.partner(i))
}
