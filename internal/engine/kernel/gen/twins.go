package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// finishTwins writes kernel.Finisher.CompleteTwins. A block has 8 stems from each of a kind's two buckets.
func finishTwins(l layout, f wideFinisher) {
	b, room := f.start(l, "finishTwinsAVX512", VPOPCNTW), l.constant("bucketRoom")
	ones := f.ones()
	eachKind(l, func(kind func(string) Mem) {
		cursor, empty := cursorOf(b, kind)
		emptyTwin := GP64()
		LEAL(Mem{Base: empty, Disp: room}, emptyTwin.As32())
		moved := [2]reg.GPVirtual{resetCursor(cursor, empty), resetCursor(cursor.Offset(l.constant("Twin")/2*4), emptyTwin)}
		allBits := GP64()
		MOVQ(I32(-1), allBits)
		left := [2]reg.Register{K(), K()} // a bit for every stem that is left in a bucket
		for i, stems := range moved {
			BZHIQ(stems, allBits, stems) // It reads only the low byte, which is the count.
			KMOVQ(stems, left[i])
		}
		ORQ(moved[0], moved[1])
		JZ(LabelRef("next"))
		f.bucket = bucketOf(l, b, kind, empty)

		Label("stems")
		var halves [2]vector
		for i := range halves { // What is missing takes every diagonal.
			halves[i] = ZMM()
			VPBLENDMQ(f.stems.Offset(i*room*8), ones, left[i], halves[i])
			KSHIFTRQ(U8(blockStems/2), left[i], left[i])
		}
		rising, falling := f.turn(halves[0], halves[1])
		f.countPairs([]vector{rising}, []vector{falling}, l.constant("MostTwinLines"))
		ADDQ(U8(blockStems/2*8), f.stems.Base)
		KORTESTQ(left[0], left[1])
		JNZ(LabelRef("stems"))
	})
}

// widenTwins writes kernel.Finisher.WidenTwins.
func widenTwins() {
	function("widenTwinsAVX512", "func(shared, first, second []Counts, add bool)")
	var set avx512
	at, cells := GP64(), Load(Param("shared").Len(), GP64())
	XORL(at.As32(), at.As32())
	table := func(name string) Mem { return Mem{Base: Load(Param(name).Base(), GP64())}.Idx(at, 1) }
	shared, first, second := table("shared"), table("first"), table("second")
	low, zero := constant32(set, 0xffff), constant32(set, 0)
	add, kept := GP32(), K()
	Load(Param("add"), add)
	NEGL(add)
	KMOVW(add, kept)
	put := func(counts vector, to Mem) {
		VPADDD(to, counts, kept, counts)
		VMOVUPS(counts, to)
	}

	Label("cell")
	both := load(set, shared)
	VMOVUPS(zero, shared)
	put(apply(set, VPSRLD, U8(16), both), second)
	put(set.and(low, both), first)
	ADDQ(U8(cellBytes), at)
	DECQ(cells)
	JNZ(LabelRef("cell"))
	VZEROUPPER()
	RET()
}
