//go:build !purego

package kernel

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

func vectorSets() []Set { return setsWith(countsBits()) }

// countsBits reports whether the CPU has what finishPairsAVX512 and finishTwinsAVX512 need. Ice Lake and Zen 4 have it, and Skylake has not.
func countsBits() bool {
	x := cpu.X86
	return x.HasAVX512VBMI && x.HasAVX512VBMI2 && x.HasAVX512GFNI && x.HasAVX512VPOPCNTDQ && x.HasAVX512BITALG
}

func olderSets() []Set {
	if sets := setsWith(false); len(sets) > 1 && countsBits() {
		sets[0].Name = "older avx512"
		return sets[:1]
	}
	return nil
}

func setsWith(countsBits bool) []Set {
	x := cpu.X86
	if !x.HasAVX2 || !x.HasPOPCNT || !x.HasBMI1 || !x.HasBMI2 {
		return nil
	}
	avx2 := Set{
		Name: "avx2", Ahead: 2, Endgame: 6, Narrow: narrowAVX2,
		Step: byLookAhead(stepAVX2, [...]step{lastAVX2x1, lastAVX2x2, lastAVX2x3, lastAVX2x4, lastAVX2x5, lastAVX2x6, lastAVX2x7}),
		StepKnights: byLookAhead(stepKnightsAVX2, [...]step{
			lastKnightsAVX2x1, lastKnightsAVX2x2, lastKnightsAVX2x3, lastKnightsAVX2x4,
			lastKnightsAVX2x5, lastKnightsAVX2x6, lastKnightsAVX2x7,
		}),
		Lanes: 8, Extend: extendAVX2, Finish: finishAVX2, Clashes: byLength(8, clashesDirectAVX2, clashesSlicedAVX2),
		Expand: expandAVX2, Deal: dealBMI, Transpose: transposeAVX2, Dot: dotAVX2,
		Finisher: Finisher{Prepare: prepareAVX2, Complete: finishPairsAVX2, Widen: widenAVX2},
	}
	if !x.HasAVX512F || !x.HasAVX512VL || !x.HasAVX512BW || !x.HasAVX512DQ {
		return []Set{avx2}
	}
	finisher := avx2.Finisher
	if countsBits {
		finisher = Finisher{
			Prepare: prepareAVX512, Complete: finishPairsAVX512, Widen: func(*Buckets, []Counts) {},
			CompleteTwins: finishTwinsAVX512, WidenTwins: widenTwinsAVX512,
		}
	}
	return []Set{{
		Name: "avx512", Ahead: 2, Endgame: MaxAhead, Narrow: narrowAVX2,
		Step: byLookAhead(stepAVX512, [...]step{lastAVX512x1, lastAVX512x2, lastAVX512x3, lastAVX512x4, lastAVX512x5, lastAVX512x6, lastAVX512x7}),
		StepKnights: byLookAhead(stepKnightsAVX512, [...]step{
			lastKnightsAVX512x1, lastKnightsAVX512x2, lastKnightsAVX512x3, lastKnightsAVX512x4,
			lastKnightsAVX512x5, lastKnightsAVX512x6, lastKnightsAVX512x7,
		}),
		Lanes: 16, Extend: extendAVX512, Finish: finishAVX512, Clashes: byLength(16, clashesDirectAVX512, clashesSlicedAVX512),
		Expand: expandAVX512, Deal: dealBMI, Transpose: transposeAVX512, Dot: dotAVX512, Finisher: finisher,
	}, avx2}
}

// byLength slices one of the lists block by block while that repays making the tables, and tests the rest directly.
func byLength(lanes int, direct func(a, b []uint32) uint64, sliced func(a []uint32, b *uint32, t *Tables) uint64) func(a, b []uint32, t *Tables) uint64 {
	// Costs are in tests of one vector, as BenchmarkClashes measures them.
	const tablesCost, lookUpCost = 600, 5
	block := 32 * lanes
	blockBits := bits.TrailingZeros(uint(block))
	blockCost := func(a []uint32) int { return (tablesCost + lookUpCost*len(a)) * lanes }
	cost := func(a, b []uint32) int {
		return len(b)>>blockBits*blockCost(a) + min(blockCost(a), len(b)&(block-1)*len(a))
	}
	return func(a, b []uint32, t *Tables) (clashes uint64) {
		if cost(b, a) < cost(a, b) {
			a, b = b, a
		}
		for ; len(b) > 0; b = b[min(block, len(b)):] {
			if len(a)*min(block, len(b)) < blockCost(a) {
				return clashes + direct(a, b)
			}
			if len(b) < block {
				clear(b[len(b):block])
			}
			clashes += sliced(a, &b[0], t)
		}
		return clashes
	}
}

type step = func(from, to *Level, plan *Plan)

// byLookAhead picks among the unrolled forms of a step.
func byLookAhead(middle step, last [MaxAhead]step) step {
	return func(from, to *Level, plan *Plan) {
		if plan.Cover {
			last[plan.Ahead-1](from, to, plan)
		} else {
			middle(from, to, plan)
		}
	}
}
