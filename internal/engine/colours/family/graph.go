package family

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

// A graph links sets and their bases, each by its index. A cover is a home among its bases for each set.
type graph struct {
	sets, bases []cells.Set
	basesOf     [][]int32 // by set
	setsOf      [][]int32 // by base
	// central is greater for a base whose rows are nearer the centre, and so have fewer placements. It is under 256.
	central []int32
}

const homeless = -1

func newGraph(sets []cells.Set) *graph {
	g := &graph{sets: sets, basesOf: make([][]int32, len(sets))}
	size := bits.OnesCount32(uint32(sets[0]))
	lines := bits.Len32(uint32(slices.Max(sets)))
	basesPerSet, setsPerBase := size*(size-1)/2, (lines-size+2)*(lines-size+1)/2
	numbers, links := make([]int32, 1<<lines), make([]int32, 0, len(sets)*basesPerSet)
	for _, set := range sets {
		for x := set; x != 0; x &= x - 1 {
			for y := x & (x - 1); y != 0; y &= y - 1 {
				base := set ^ x&-x ^ y&-y
				if numbers[base] == 0 {
					g.bases, g.central = append(g.bases, base), append(g.central, centrality(base))
					numbers[base] = int32(len(g.bases))
				}
				links = append(links, numbers[base]-1)
			}
		}
	}
	room := make([]int32, len(g.bases)*setsPerBase)
	g.setsOf = make([][]int32, len(g.bases))
	for base := range g.setsOf {
		g.setsOf[base] = room[base*setsPerBase:][:0]
	}
	for set := range sets {
		g.basesOf[set] = links[set*basesPerSet:][:basesPerSet]
		for _, base := range g.basesOf[set] {
			g.setsOf[base] = append(g.setsOf[base], int32(set))
		}
	}
	return g
}

func centrality(base cells.Set) (sum int32) {
	for ; base != 0; base &= base - 1 {
		sum += int32(bits.TrailingZeros32(uint32(base)))
	}
	return sum
}

// greedy takes the fullest family again and again, and of several the most central.
func (g *graph) greedy() (homes []int32) {
	offers := make([]int32, len(g.bases))
	for base, sets := range g.setsOf {
		offers[base] = int32(len(sets))
	}
	homes = slices.Repeat([]int32{homeless}, len(g.sets))
	prospects := make([]int32, len(g.sets))
	var members []int32
	for left := len(g.sets); left > 0; left -= len(members) {
		best, bestScore := 0, int32(0)
		for base, offer := range offers {
			if score := min(offer, kernel.Members)<<8 + g.central[base]; score > bestScore {
				best, bestScore = base, score
			}
		}
		members = append(members[:0], g.setsOf[best]...)
		members = slices.DeleteFunc(members, func(set int32) bool { return homes[set] != homeless })
		if len(members) > kernel.Members { // Those with the poorest other homes go first.
			for _, set := range members {
				prospects[set] = 0
				for _, base := range g.basesOf[set] {
					prospects[set] += offers[base]
				}
			}
			slices.SortFunc(members, func(x, y int32) int { return cmp.Compare(prospects[x], prospects[y]) })
			members = members[:kernel.Members]
		}
		for _, set := range members {
			homes[set] = int32(best)
			for _, base := range g.basesOf[set] {
				offers[base]--
			}
		}
	}
	return homes
}

// families turns a cover into families. A base has several if it must, as the empty one of sets of two rows does.
func (g *graph) families(homes []int32) (families []Family) {
	all := make([]cells.Set, 0, len(g.sets))
	for base, sets := range g.setsOf {
		start := len(all)
		for _, set := range sets {
			if homes[set] == int32(base) {
				all = append(all, g.sets[set])
			}
		}
		for members := range slices.Chunk(all[start:], kernel.Members) {
			families = append(families, Family{g.bases[base], members})
		}
	}
	return families
}
