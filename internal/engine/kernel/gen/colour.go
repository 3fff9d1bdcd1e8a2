package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A queue is some parallel arrays that grow at their end. The first holds the untried squares.
type queue struct {
	set    instructions
	arrays []Mem
	end    reg.GPVirtual
}

func newQueue(set instructions, arrays ...Mem) queue {
	q := queue{set, arrays, GP64()}
	XORL(q.end.As32(), q.end.As32())
	return q
}

func (q queue) push(keep selection, values ...vector) {
	store := q.set.compressor(keep)
	for i, v := range values {
		store(v, q.arrays[i].Idx(q.end, 4))
	}
	q.set.advance(q.end, keep)
}

// drain takes the first untried square of each entry, and pushes the entry again if it has more.
// The visit may overwrite the entries at that index.
func (q queue) drain(name string, visit func(at reg.Register, queen vector, entry []vector)) {
	set, i, next := q.set, GP64(), GP64()
	ones, low := set.ones(), constant32(set, 0xffff)
	XORL(next.As32(), next.As32())
	JMP(LabelRef(name + "Next"))

	Label(name + "Rest")
	Comment("Less than a vector is left, so fill it with entries that have nothing to try.")
	MOVQ(q.end, next)
	VMOVUPS(set.xor(ones, ones), q.arrays[0].Idx(q.end, 4))
	CMPQ(i, q.end)
	JEQ(LabelRef(name + "Done"))

	Label(name)
	var entry []vector
	for _, array := range q.arrays {
		entry = append(entry, load(set, array.Idx(i, 4)))
	}
	untried := set.and(apply(set, VPADDD, ones, entry[0]), entry[0])
	keep := set.intersect(untried, low)
	visit(i, set.xor(entry[0], untried), entry)
	q.push(keep, append([]vector{untried}, entry[1:]...)...)
	Label(name + "Next")
	MOVQ(next, i)
	ADDQ(U8(set.lanes()), next)
	CMPQ(next, q.end)
	JLE(LabelRef(name))
	JMP(LabelRef(name + "Rest"))
	Label(name + "Done")
}

// A row is a kernel.Row in every lane.
type row struct {
	set                      instructions
	allowed, rising, falling vector
}

func loadRow(set instructions, from Mem) row {
	return row{set, broadcast(set, from), broadcast(set, from.Offset(4)), broadcast(set, from.Offset(8))}
}

func (r row) open(place, rising, falling vector) vector {
	return r.set.and(r.allowed, r.set.neither(place, apply(r.set, VPSRLVD, r.rising, rising), apply(r.set, VPSRLVD, r.falling, falling)))
}

// eachVector writes the loop over the placements that a function is given.
func eachVector(set instructions, l layout, visit func(place, rising, falling vector)) {
	from := l.pointer("from", "Placements")
	i, end := Load(Param("start"), GP64()), Load(Param("end"), GP64())
	Label("placements")
	visit(load(set, from("Place").Idx(i, 4)), load(set, from("Rising").Idx(i, 4)), load(set, from("Falling").Idx(i, 4)))
	ADDQ(U8(set.lanes()), i)
	CMPQ(i, end)
	JLT(LabelRef("placements"))
}

// expand writes kernel.Set.Expand.
func expand(set instructions, l layout) {
	function("expand"+set.name(), "func(from *Placements, start, end int, row *Row, to *Placements)")
	set = set.begin()
	r, to := loadRow(set, Mem{Base: Load(Param("row"), GP64())}), l.pointer("to", "Placements")
	q := newQueue(set, to("Place"), to("Rising"), to("Falling"))
	eachVector(set, l, func(place, rising, falling vector) {
		open := r.open(place, rising, falling)
		q.push(set.nonzero(open), set.or(apply(set, VPSLLD, U8(16), place), open), rising, falling)
	})
	q.drain("children", func(at reg.Register, queen vector, entry []vector) {
		VMOVUPS(set.xor(apply(set, VPSRLD, U8(16), entry[0]), queen), to("Place").Idx(at, 4))
		VMOVUPS(set.or(apply(set, VPSLLVD, r.rising, queen), entry[1]), to("Rising").Idx(at, 4))
		VMOVUPS(set.or(apply(set, VPSLLVD, r.falling, queen), entry[2]), to("Falling").Idx(at, 4))
	})
	MOVQ(q.end, to("Size"))
	VZEROUPPER()
	RET()
}
