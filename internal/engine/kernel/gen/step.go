package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A stepForm is a fixed Plan.Ahead and Plan.Cover, for kernel.Set.Step or StepKnights.
type stepForm struct {
	ahead          int
	cover, knights bool
}

func (f stepForm) name(set instructions) string {
	name := set.name()
	if f.knights {
		name = "Knights" + name
	}
	if f.cover {
		return fmt.Sprintf("last%sx%d", name, f.ahead)
	}
	return "step" + name
}

// step writes one form of a step.
func step(set instructions, l layout, form stepForm) {
	ahead, cover := form.ahead, form.cover
	function(form.name(set), "func(from, to *Level, plan *Plan)")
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
	Comment("Start at FirstTaken.")
	MOVQ(end, kept)
	SUBQ(U32(l.constant("Batch")-l.constant("maxLanes")+1), kept)
	CMOVQLT(i, kept)
	ANDQ(I8(-l.constant("maxLanes")), kept)
	MOVQ(kept, i)

	Comment("Fill the last vector with boards that have no column free and no square to try.")
	ones := set.ones()
	VMOVUPS(ones, at(from("Cols"), end))
	VMOVUPS(set.xor(ones, ones), at(from("Open"), end))

	// Children are stored one round late. To store them at once, the CPU would
	// have to wait for the whole look-ahead with little else to do.
	inherited, storeAtRow := []string{"Cols", "Left", "Right"}, 0
	// Knight's moves need the registers of the late children sooner. No row follows the last for them to reach.
	passesLeaps := form.knights && ahead > 1
	if passesLeaps {
		storeAtRow = 1
	}
	fields := slices.Concat(inherited, []string{"Open"})
	if passesLeaps {
		fields = append(fields, "Leaps")
	}
	if form.knights {
		inherited = append(inherited, "Leaps")
	}
	late := make([]vector, len(fields))
	for f := range late {
		late[f] = set.xor(ones, ones)
	}
	lateSurvivors := set.nonzero(late[0])
	storeLate := func() {
		store := set.compressor(lateSurvivors)
		for f, field := range fields {
			store(late[f], at(to(field), children))
		}
		set.advance(children, lateSurvivors)
	}

	Label("loop")
	open := load(set, at(from("Open"), i))
	untried := set.and(apply(set, VPADDD, ones, open), open)
	queen := set.xor(open, untried)
	stay := set.nonzero(untried)
	cols, left, right := set.or(at(from("Cols"), i), queen), set.or(at(from("Left"), i), queen), set.or(at(from("Right"), i), queen)

	leap := func(row int) vector {
		columns := plan("Leap").Offset(row * lanesBytes)
		return set.or(apply(set, VPSLLD, columns, queen), apply(set, VPSRLD, columns, queen))
	}

	Comment("Look ahead, from the furthest row to the next.")
	var nextLeft, nextRight, nextOpen, nextLeaps, least vector
	covered := cols
	for row := ahead - 1; row >= 0; row-- {
		if row == storeAtRow {
			storeLate()
		}
		closed := cols
		switch {
		case form.knights && row == 1:
			nextLeaps = leap(row)
			closed = set.or(cols, nextLeaps)
		case form.knights && row == 0:
			closed = set.or(set.or(at(from("Leaps"), i), cols), leap(row))
		}
		nextLeft, nextRight = set.shifts(distance[row], left, right)
		nextOpen = set.without(allowed[row], nextLeft, nextRight, closed)
		if cover {
			covered = set.or(covered, nextOpen)
		}
		if least == nil {
			least = nextOpen
		} else {
			least = apply(set, VPMINUD, nextOpen, least)
		}
	}
	if cover {
		set.copySelection(set.nonzeroAndEqual(least, covered, free), lateSurvivors)
	} else {
		set.copySelection(set.nonzero(least), lateSurvivors)
	}
	for f, v := range []vector{cols, nextLeft, nextRight, nextOpen, nextLeaps}[:len(late)] {
		VMOVAPS(v, late[f])
	}

	Comment("Keep the boards that have more squares to try.")
	keep := set.compressor(stay)
	for _, field := range inherited {
		keep(load(set, at(from(field), i)), at(from(field), kept))
	}
	keep(untried, at(from("Open"), kept))
	CMPB(plan("Trail"), U8(0))
	JNE(LabelRef("trail"))
	Label("next")
	set.advance(kept, stay)
	ADDQ(U8(set.lanes()), i)
	CMPQ(i, end)
	JLT(LabelRef("loop"))
	storeLate()
	MOVQ(kept, from("Size"))
	MOVQ(children, to("Size"))
	VZEROUPPER()
	RET()

	Label("trail")
	low, high := load(set, at(from("TrailLow"), i)), load(set, at(from("TrailHigh"), i))
	keep(low, at(from("TrailLow"), kept))
	keep(high, at(from("TrailHigh"), kept))
	bits := l.constant("TrailBits")
	high = set.or(apply(set, VPSLLD, U8(bits), high), apply(set, VPSRLD, U8(32-bits), low))
	low = set.or(apply(set, VPSLLD, U8(bits), low), bitIndex(set, queen, ones))
	store := set.compressor(lateSurvivors)
	store(low, at(to("TrailLow"), children))
	store(high, at(to("TrailHigh"), children))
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
