//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	avx2 := Set{Name: "avx2", Ahead: 2, Endgame: 6, Narrow: narrowAVX2, Step: byLookAhead(stepAVX2, [...]step{
		lastAVX2x1, lastAVX2x2, lastAVX2x3, lastAVX2x4, lastAVX2x5, lastAVX2x6, lastAVX2x7,
	})}
	if !cpu.X86.HasAVX512F {
		return []Set{avx2}
	}
	return []Set{{Name: "avx512", Ahead: 2, Endgame: MaxAhead, Narrow: narrowAVX2, Step: byLookAhead(stepAVX512, [...]step{
		lastAVX512x1, lastAVX512x2, lastAVX512x3, lastAVX512x4, lastAVX512x5, lastAVX512x6, lastAVX512x7,
	})}, avx2}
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
