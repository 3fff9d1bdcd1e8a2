// Package family sorts sets of rows into families, whose members share all but two rows.
// Any such sorting gives the same counts, and one with fewer families gives them sooner.
package family

import (
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/internal/engine/colours/cells"
)

// A Family is up to kernel.Members sets, each its base and two rows more. Sets of under two rows have an empty base.
type Family struct {
	Base    cells.Set
	Members []cells.Set
}

// Effort returns the steps of Cover that a box repays: they take about a fortieth of its time.
func Effort(box cells.Box) int {
	const stepMicroseconds, share, mostSteps = 2, 40, 6000
	microseconds := box.Size() * (0.3 + 8*math.Pow(2.2, float64(box.Problem.N-24)))
	return int(min(microseconds/share/stepMicroseconds, mostSteps))
}

// Cover sorts some sets of one size, at least one, into families. It starts greedily, and then takes so many steps of a local search.
func Cover(sets []cells.Set, steps int) []Family {
	if bits.OnesCount32(uint32(sets[0])) < 2 {
		return []Family{{Members: sets}}
	}
	g := newGraph(sets)
	return g.families(g.improve(g.greedy(), steps))
}
