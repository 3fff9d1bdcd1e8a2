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

const rowBytes = 12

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

// end writes kernel.Set.End.
func end(set instructions, l layout) {
	function("end"+set.name(), "func(from *Placements, start, end int, e *Ending, l *Leaves) int")
	set = set.begin()
	e, work := l.pointer("e", "Ending"), l.pointer("l", "Leaves")
	first, second, flip := loadRow(set, e("Rows")), loadRow(set, e("Rows").Offset(rowBytes)), broadcast(set, e("Flip"))
	up := func(v vector) vector { return apply(set, VPSLLD, U8(16), v) }
	pairs := newQueue(set, work("Open"), work("Place"))
	eachVector(set, l, func(place, rising, falling vector) {
		low, high := first.open(place, rising, falling), second.open(place, rising, falling)
		pairs.push(set.nonzero(apply(set, VPMINUD, low, high)), set.or(up(high), low), up(set.xor(place, flip)))
	})

	leaves, distance := newQueue(set, work("Index")), broadcast(set, e("Distance"))
	pairs.drain("pairs", func(_ reg.Register, queen vector, entry []vector) {
		last := set.without(apply(set, VPSRLD, U8(16), entry[0]), apply(set, VPSLLVD, distance, queen), apply(set, VPSRLVD, distance, queen), queen)
		leaves.push(set.nonzero(last), set.or(set.xor(up(queen), entry[1]), last))
	})
	leaves.drain("leaves", func(at reg.Register, queen vector, entry []vector) {
		VMOVUPS(apply(set, VPSRLD, U8(17), set.xor(up(queen), entry[0])), work("Index").Idx(at, 4))
	})
	Store(leaves.end, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// weigh writes kernel.Set.Weigh.
func weigh(set instructions) {
	function("weigh"+set.name(), "func(counts []uint32, weights []uint8) uint32")
	set = set.begin()
	counts, end := sliceBounds("counts")
	weights, ones := Load(Param("weights").Base(), GP64()), set.ones()
	most := set.xor(ones, ones)
	Label("counts")
	count, weight := load(set, Mem{Base: counts}), set.vector()
	VPMOVZXBD(Mem{Base: weights}, weight)
	VPMAXUD(count, most, most)
	VMOVUPS(apply(set, VPMULLD, count, weight), Mem{Base: counts})
	ADDQ(U8(set.lanes()), weights)
	ADDQ(U8(4*set.lanes()), counts)
	CMPQ(counts, end)
	JB(LabelRef("counts"))
	if set.lanes() == 16 {
		upper := YMM()
		VEXTRACTI64X4(U8(1), most, upper)
		VPMAXUD(upper, most.AsY(), most.AsY())
	}
	upper, result := XMM(), GP32()
	VEXTRACTI128(U8(1), most.AsY(), upper)
	for _, bytes := range []uint8{8, 4} {
		VPMAXUD(upper, most.AsX(), most.AsX())
		VPSRLDQ(U8(bytes), most.AsX(), upper)
	}
	VPMAXUD(upper, most.AsX(), most.AsX())
	VMOVD(most.AsX(), result)
	Store(result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
