package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// narrow writes kernel.Set.Narrow. It is bound by latency, so AVX2 serves AVX-512 CPUs too.
func narrow(l layout) {
	function("narrowAVX2", "func(to, from, closed []Plane, c *Census)")
	s := avx2{zero: YMM()}
	VPXOR(s.zero, s.zero, s.zero)
	ones := s.ones()
	slice := func(name string) Mem { return Mem{Base: Load(Param(name).Base(), GP64())} }
	to, from, closed := slice("to"), slice("from"), slice("closed")
	planes := Load(Param("to").Len(), GP64())
	census := l.pointer("c", "Census")

	// Packing two vectors of 16 lines gives one of 32, with a byte for each.
	const vectorBytes, groups = 32, 4
	var none, atMostOne [groups]vector
	plane := func(first bool) {
		for g := range groups {
			var open, beyondOne [2]vector
			for half := range 2 {
				at := (2*g + half) * vectorBytes
				open[half] = s.apply(VPANDN, from.Offset(at), load(s, closed.Offset(at)))
				VMOVDQU(open[half], to.Offset(at))
				beyondOne[half] = s.and(apply(s, VPADDW, ones, open[half]), open[half])
			}
			// Saturation keeps a word that is not 0 from becoming a byte that is.
			isZero := func(v [2]vector) vector { return apply(s, VPCMPEQB, s.zero, apply(s, VPACKSSWB, v[1], v[0])) }
			empty, thin := isZero(open), isZero(beyondOne)
			if first {
				none[g], atMostOne[g] = empty, thin
				continue
			}
			VPAND(s.and(s.or(none[g], empty), thin), atMostOne[g], atMostOne[g])
			VPAND(empty, none[g], none[g])
		}
	}
	plane(true)
	Label("more")
	DECQ(planes)
	JZ(LabelRef("done"))
	for _, m := range []Mem{to, from, closed} {
		ADDQ(U32(2*groups*vectorBytes), m.Base)
	}
	plane(false)
	JMP(LabelRef("more"))

	Label("done")
	inOrder := func(v vector) reg.GPVirtual {
		const undoPacking = 0b11_01_10_00
		lines := GP64()
		VPMOVMSKB(apply(s, VPERMQ, U8(undoPacking), v), lines.As32())
		return lines
	}
	for i, set := range [][groups]vector{none, atMostOne} {
		for half := range 2 {
			low, high := inOrder(set[2*half]), inOrder(set[2*half+1])
			SHLQ(U8(32), high)
			ORQ(low, high)
			MOVQ(high, census([]string{"None", "AtMostOne"}[i]).Offset(8*half))
		}
	}
	VZEROUPPER()
	RET()
}
