package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// step writes one form of kernel.Set.Step, for a fixed Plan.Ahead and Plan.Cover.
func step(set instructions, l layout, name string, ahead int, cover bool) {
	function(name, "func(from, to *Level, plan *Plan)")
	set = set.begin()
	from, to, plan := l.pointer("from", "Level"), l.pointer("to", "Level"), l.pointer("plan", "Plan")
	at := func(array Mem, index reg.Register) Mem { return array.Idx(index, 4) }

	const lanesBytes = 32
	allowed, distance := make([]Op, ahead), make([]Op, ahead)
	for row := range ahead {
		allowed[row] = set.operand(plan("Allowed").Offset(row * lanesBytes))
		distance[row] = set.operand(plan("Distance").Offset(row * lanesBytes))
	}
	var free Op
	if cover {
		free = set.operand(plan("Free"))
	}

	end, i, kept, children := GP64(), GP64(), GP64(), GP64()
	MOVQ(from("Size"), end)
	MOVQ(to("Size"), children)
	XORL(i.As32(), i.As32())
	MOVQ(end, kept)
	SUBQ(U32(l.constant("Batch")), kept)
	CMOVQLT(i, kept)
	MOVQ(kept, i)

	Comment("Fill the last vector with boards that have no column free and no square to try.")
	ones := set.ones()
	VMOVUPS(ones, at(from("Cols"), end))
	VMOVUPS(set.xor(ones, ones), at(from("Open"), end))

	Label("loop")
	cols, left := load(set, at(from("Cols"), i)), load(set, at(from("Left"), i))
	right, open := load(set, at(from("Right"), i)), load(set, at(from("Open"), i))
	untried := set.and(apply(set, VPADDD, ones, open), open)
	queen := set.xor(open, untried)
	childCols, childLeft, childRight := set.or(cols, queen), set.or(left, queen), set.or(right, queen)

	Comment("Keep the boards that have more squares to try.")
	stay := set.nonzero(untried)
	stay.store(cols, at(from("Cols"), kept))
	stay.store(left, at(from("Left"), kept))
	stay.store(right, at(from("Right"), kept))
	stay.store(untried, at(from("Open"), kept))

	Comment("Look ahead, from the furthest row to the next.")
	var nextLeft, nextRight, nextOpen, least vector
	covered := childCols
	for row := ahead - 1; row >= 0; row-- {
		nextLeft, nextRight = apply(set, VPSLLVD, distance[row], childLeft), apply(set, VPSRLVD, distance[row], childRight)
		nextOpen = set.without(allowed[row], nextLeft, nextRight, childCols)
		if cover {
			covered = set.or(covered, nextOpen)
		}
		if least == nil {
			least = nextOpen
		} else {
			least = apply(set, VPMINUD, nextOpen, least)
		}
	}
	var survive selection
	if cover {
		survive = set.nonzeroAndEqual(least, covered, free)
	} else {
		survive = set.nonzero(least)
	}
	survive.store(childCols, at(to("Cols"), children))
	survive.store(nextLeft, at(to("Left"), children))
	survive.store(nextRight, at(to("Right"), children))
	survive.store(nextOpen, at(to("Open"), children))

	CMPB(plan("Trail"), U8(0))
	JNE(LabelRef("trail"))
	Label("next")
	ADDQ(stay.count, kept)
	ADDQ(survive.count, children)
	ADDQ(U8(set.lanes()), i)
	CMPQ(i, end)
	JLT(LabelRef("loop"))
	MOVQ(kept, from("Size"))
	MOVQ(children, to("Size"))
	VZEROUPPER()
	RET()

	Label("trail")
	low, high := load(set, at(from("TrailLow"), i)), load(set, at(from("TrailHigh"), i))
	stay.store(low, at(from("TrailLow"), kept))
	stay.store(high, at(from("TrailHigh"), kept))
	bits := l.constant("TrailBits")
	low, high = set.or(apply(set, VPSLLD, U8(bits), low), bitIndex(set, queen, ones)),
		set.or(apply(set, VPSLLD, U8(bits), high), apply(set, VPSRLD, U8(32-bits), low))
	survive.store(low, at(to("TrailLow"), children))
	survive.store(high, at(to("TrailHigh"), children))
	JMP(LabelRef("next"))
}

// bitIndex finds the place of each lane's one bit. As a float, 1<<k has the
// exponent 127+k, whose low five bits are those of k-1.
func bitIndex(set instructions, bit, ones vector) vector {
	index := set.vector()
	VCVTDQ2PS(bit, index)
	VPSRLD(U8(23), index, index)
	VPSUBD(ones, index, index)
	return set.and(index, apply(set, VPSRLD, U8(32-5), ones))
}
