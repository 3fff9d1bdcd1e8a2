package frontier

import (
	"context"
	"math/bits"
	"slices"
)

// An axis is the empty rows of a board, or its empty columns. Their sets fall into classes by size and
// sum, and are ranked within a class in numeric order. So the sets of the first lines come first.
type axis struct {
	lines []int
	sum   int // of all the lines
	// counts[m][size][sum] is the number of sets in a class that use only the first m lines.
	counts [][][]int32
	sets   [][][]uint32 // by size and sum, once they are listed
}

func newAxis(lines []int) *axis {
	a := &axis{lines: lines}
	layer := [][]int32{{1}}
	a.counts = append(a.counts, layer)
	for _, line := range lines {
		a.sum += line
		next := make([][]int32, len(layer)+1)
		for size := range next {
			next[size] = make([]int32, a.sum+1)
		}
		for size, bySum := range layer {
			for sum, sets := range bySum {
				next[size][sum] += sets
				next[size+1][sum+line] += sets
			}
		}
		layer = next
		a.counts = append(a.counts, layer)
	}
	return a
}

// count returns the number of sets in a class whose lines are all below a bound.
func (a *axis) count(size, sum, bound int) int {
	first, _ := slices.BinarySearch(a.lines, bound)
	if layer := a.counts[first]; size < len(layer) && sum >= 0 && sum < len(layer[size]) {
		return int(layer[size][sum])
	}
	return 0
}

func (a *axis) bytes() float64 { return float64(uint64(4) << len(a.lines)) }

// list fills in the sets.
func (a *axis) list(ctx context.Context) error {
	if a.sets != nil {
		return nil
	}
	for _, bySum := range a.counts[len(a.lines)] {
		classes := make([][]uint32, len(bySum))
		for sum, sets := range bySum {
			classes[sum] = make([]uint32, 0, sets)
		}
		a.sets = append(a.sets, classes)
	}
	for set := range uint32(1) << len(a.lines) {
		if set%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		sum := 0
		for rest := set; rest != 0; rest &= rest - 1 {
			sum += a.lines[bits.TrailingZeros32(rest)]
		}
		class := &a.sets[bits.OnesCount32(set)][sum]
		*class = append(*class, set)
	}
	return nil
}

// opposite returns the rank of the lines that a set leaves, among the sets of a class of the turned axis.
func (a *axis) opposite(set uint32, class []uint32) int {
	rank, _ := slices.BinarySearch(class, bits.Reverse32(^set)>>(32-len(a.lines)))
	return rank
}

// ranksWhere returns the ranks of the sets in which a line's bit is as wanted. It reuses a buffer.
//
// To take a line out of the sets that have it keeps their order, and gives just the sets
// of a smaller class that lack it. So two such lists pair each set with its predecessor.
func ranksWhere(buffer []int32, sets []uint32, line int, wanted uint32) []int32 {
	ranks, found := slices.Grow(buffer[:0], len(sets))[:len(sets)], 0
	for rank, set := range sets {
		ranks[found] = int32(rank)
		found += int((set>>(line&31) ^ wanted ^ 1) & 1)
	}
	return ranks[:found]
}
