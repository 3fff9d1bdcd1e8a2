package kernel

import (
	"fmt"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// Only large boards have lists long enough for the sliced test, so it is tried here on its own.
func TestClashesCountsEveryPair(t *testing.T) {
	r := testkit.Random(1)
	list := func(length int) []uint32 {
		halves := make([]uint32, length+2*Block)
		for i := range halves {
			if i < length || i >= length+maxLanes { // A vector of zeros follows a list, and then anything.
				halves[i] = r.Uint32() & r.Uint32() & r.Uint32() >> (32 - SharedBits)
			}
		}
		return halves[:length]
	}
	lengths := []int{1, 3, 8, 17, 60, 255, 256, 257, 512, 700, 1100}
	for _, set := range Sets() {
		for _, lengthA := range lengths {
			for _, lengthB := range lengths {
				a, b, want := list(lengthA), list(lengthB), uint64(0)
				for i := range lengthA * lengthB {
					want += uint64(min(a[i/lengthB]&b[i%lengthB], 1))
				}
				if got := set.Clashes(a, b, new(Tables)); got != want {
					t.Errorf("%s, %d by %d: got %d, want %d", set.Name, lengthA, lengthB, got, want)
				}
			}
		}
		t.Log(set.Name)
	}
}

// BenchmarkClashes gives the costs by which the vector kernels choose how to test two lists.
func BenchmarkClashes(b *testing.B) {
	r, tables := testkit.Random(1), new(Tables)
	for _, lengths := range [][2]int{{32, 32}, {64, 64}, {128, 256}, {256, 256}, {256, 512}, {512, 512}, {2048, 2048}} {
		var lists [2][]uint32
		for side, length := range lengths {
			lists[side] = make([]uint32, length, length+Block)
			for i := range length {
				lists[side][i] = r.Uint32() >> (32 - SharedBits)
			}
		}
		b.Run(fmt.Sprint(lengths[0], "x", lengths[1]), func(b *testing.B) {
			for b.Loop() {
				Sets()[0].Clashes(lists[0], lists[1], tables)
			}
		})
	}
}
