// Package family sorts sets of rows into families, whose members share all but two rows.
// Any such sorting gives the same counts, and one with fewer families gives them sooner.
package family

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

// A Family is up to kernel.Members sets, each its base and two rows more. Sets of under two rows have an empty base.
type Family struct {
	Base    cells.Set
	Members []cells.Set
}

// A graph links sets and bases, each by its index.
type graph struct {
	sets, bases []cells.Set
	basesOf     [][]int32 // by set
	setsOf      [][]int32 // by base
}

func newGraph(sets []cells.Set) *graph {
	g := &graph{sets: sets, basesOf: make([][]int32, len(sets))}
	size := bits.OnesCount32(uint32(sets[0]))
	lines := bits.Len32(uint32(slices.Max(sets)))
	down, up := size*(size-1)/2, (lines-size+2)*(lines-size+1)/2
	numbers, links := make([]int32, 1<<lines), make([]int32, 0, len(sets)*down)
	for _, set := range sets {
		for x := set; x != 0; x &= x - 1 {
			for y := x & (x - 1); y != 0; y &= y - 1 {
				base := set ^ x&-x ^ y&-y
				if numbers[base] == 0 {
					g.bases = append(g.bases, base)
					numbers[base] = int32(len(g.bases))
				}
				links = append(links, numbers[base]-1)
			}
		}
	}
	room := make([]int32, len(g.bases)*up)
	g.setsOf = make([][]int32, len(g.bases))
	for base := range g.setsOf {
		g.setsOf[base] = room[base*up:][:0]
	}
	for set := range sets {
		g.basesOf[set] = links[set*down:][:down]
		for _, base := range g.basesOf[set] {
			g.setsOf[base] = append(g.setsOf[base], int32(set))
		}
	}
	return g
}

// centrality is greater for a base whose rows are nearer the centre, and so have fewer placements.
func centrality(base cells.Set) (sum int32) {
	for ; base != 0; base &= base - 1 {
		sum += int32(bits.TrailingZeros32(uint32(base)))
	}
	return sum
}

// Cover sorts some sets of one size, at least one, into families.
func Cover(sets []cells.Set) []Family {
	if bits.OnesCount32(uint32(sets[0])) < 2 {
		return []Family{{Members: sets}}
	}
	return newGraph(sets).greedy()
}

// greedy takes the fullest family again and again, and of several the most central.
func (g *graph) greedy() (families []Family) {
	offers, central := make([]int32, len(g.bases)), make([]int32, len(g.bases))
	for base, sets := range g.setsOf {
		offers[base], central[base] = int32(len(sets)), centrality(g.bases[base])
	}
	placed, homes := make([]bool, len(g.sets)), make([]int32, len(g.sets))
	all := make([]cells.Set, 0, len(g.sets))
	var members []int32
	for len(all) < len(g.sets) {
		best, bestScore := 0, int32(0)
		for base, offer := range offers {
			if score := min(offer, kernel.Members)<<8 + central[base]; score > bestScore {
				best, bestScore = base, score
			}
		}
		members = slices.DeleteFunc(append(members[:0], g.setsOf[best]...), func(set int32) bool { return placed[set] })
		if len(members) > kernel.Members { // Those with the poorest other homes go first.
			for _, set := range members {
				homes[set] = 0
				for _, base := range g.basesOf[set] {
					homes[set] += offers[base]
				}
			}
			slices.SortFunc(members, func(x, y int32) int { return cmp.Compare(homes[x], homes[y]) })
			members = members[:kernel.Members]
		}
		for _, set := range members {
			placed[set], all = true, append(all, g.sets[set])
			for _, base := range g.basesOf[set] {
				offers[base]--
			}
		}
		families = append(families, Family{g.bases[best], all[len(all)-len(members):]})
	}
	return families
}
