package family

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

func setsOf(lines, size int) (sets []cells.Set) {
	for set := range cells.Set(1) << lines {
		if bits.OnesCount32(uint32(set)) == size {
			sets = append(sets, set)
		}
	}
	return sets
}

func TestEachSetIsInOneFamily(t *testing.T) {
	r := testkit.Random(1)
	for i := range 600 {
		lines := 1 + i%11
		size := r.IntN(lines + 1)
		sets := setsOf(lines, size)
		r.Shuffle(len(sets), func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
		sets = sets[:1+r.IntN(len(sets))]
		var got []cells.Set
		for _, f := range Cover(sets, r.IntN(60)) {
			if len(f.Members) == 0 || len(f.Members) > kernel.Members {
				t.Fatalf("%b: a family has %d members", sets, len(f.Members))
			}
			for _, member := range f.Members {
				if member&f.Base != f.Base || bits.OnesCount32(uint32(member^f.Base)) != min(size, 2) {
					t.Fatalf("%b: %b has the base %b", sets, member, f.Base)
				}
			}
			got = append(got, f.Members...)
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(sets))) {
			t.Fatalf("%b: the members are %b", sets, got)
		}
	}
}

func TestTheSearchBeatsTheGreedyCover(t *testing.T) {
	sets := setsOf(12, 6)
	greedy, searched := len(Cover(sets, 0)), len(Cover(sets, 3000))
	if float64(searched) > 0.95*float64(greedy) {
		t.Errorf("%d families, and %d without the search", searched, greedy)
	}
}
