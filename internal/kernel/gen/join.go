package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func constant32(set instructions, value uint32) vector {
	bits, low := GP32(), XMM()
	MOVL(U32(value), bits)
	VMOVD(bits, low)
	return broadcast(set, low)
}

func broadcast(set instructions, from Op) vector {
	v := set.vector()
	VPBROADCASTD(from, v)
	return v
}

func pointerAt(m Mem) reg.Register {
	p := GP64()
	MOVQ(m, p)
	return p
}

// extend writes kernel.Set.Extend or, if the lists are the last and need no Own, kernel.Set.Finish.
func extend(set instructions, l layout, name string, last bool) {
	function(name, "func(h *Halves, set, columns uint32, at int) int")
	set = set.begin()
	h := l.pointer("h", "Halves")
	shared, own, lists := Mem{Base: pointerAt(h("Shared"))}, Mem{Base: pointerAt(h("Own"))}, Mem{Base: pointerAt(h("Lists"))}
	columnSet, columns, end := Load(Param("set"), GP32()), Load(Param("columns"), GP32()), Load(Param("at"), GP64())
	padding := constant32(set, uint32(l.constant("Padding")))

	Label("column")
	column, subset, i, stop := GP64(), GP64(), GP64(), GP64()
	BSFL(columns, column.As32())
	JZ(LabelRef("done"))
	BTRL(column.As32(), columns)
	MOVL(columnSet, subset.As32())
	BTRL(column.As32(), subset.As32())
	MOVL(lists.Idx(subset, 8), i.As32())
	MOVL(lists.Idx(subset, 8).Offset(4), stop.As32())
	ADDQ(i, stop)
	CMPQ(i, stop)
	JEQ(LabelRef("column"))
	queenShared, queenOwn := broadcast(set, h("Squares").Idx(column, 8)), broadcast(set, h("Squares").Idx(column, 8).Offset(4))
	ownOrPadding := set.or(queenOwn, padding)

	Label("half")
	s, o := load(set, shared.Idx(i, 4)), load(set, own.Idx(i, 4))
	free := set.isZero(set.or(set.and(s, queenShared), set.and(o, ownOrPadding)))
	store := set.compressor(free)
	store(set.or(s, queenShared), shared.Idx(end, 4))
	if !last {
		store(set.or(o, queenOwn), own.Idx(end, 4))
	}
	set.advance(end, free)
	ADDQ(U8(set.lanes()), i)
	CMPQ(i, stop)
	JLT(LabelRef("half"))
	JMP(LabelRef("column"))

	Label("done")
	if last {
		VMOVUPS(set.xor(padding, padding), shared.Idx(end, 4))
	} else {
		VMOVUPS(padding, own.Idx(end, 4))
	}
	SUBQ(Load(Param("at"), GP64()), end)
	Store(end, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// sliceBounds returns the addresses of the start and the end of a []uint32.
func sliceBounds(name string) (start, end reg.Register) {
	start, end = Load(Param(name).Base(), GP64()), Load(Param(name).Len(), GP64())
	LEAQ(Mem{Base: start, Index: end, Scale: 4}, end)
	return start, end
}

// returnSum returns the sum of a vector's 64-bit lanes.
func returnSum(set instructions, v vector) {
	if set.lanes() == 16 {
		upper := YMM()
		VEXTRACTI64X4(U8(1), v, upper)
		VPADDQ(upper, v.AsY(), v.AsY())
	}
	upper, sum := XMM(), GP64()
	VEXTRACTI128(U8(1), v.AsY(), upper)
	VPADDQ(upper, v.AsX(), v.AsX())
	VPSRLDQ(U8(8), v.AsX(), upper)
	VPADDQ(upper, v.AsX(), v.AsX())
	VMOVQ(v.AsX(), sum)
	Store(sum, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// clashesDirect tests four of a against a vector of b at a time. Both are followed by a vector of zeros.
func clashesDirect(set instructions) {
	function("clashesDirect"+set.name(), "func(a, b []uint32) uint64")
	a, endOfA := sliceBounds("a")
	startOfB, endOfB := sliceBounds("b")
	one := constant32(set, 1)
	sum := set.xor(one, one)

	Label("a")
	var four [4]vector
	for i := range four {
		four[i] = broadcast(set, Mem{Base: a, Disp: 4 * i})
	}
	b := GP64()
	MOVQ(startOfB, b)
	Label("b")
	others := load(set, Mem{Base: b})
	clash := func(i int) vector { return apply(set, VPMINUD, one, set.and(four[i], others)) }
	add := func(x, y vector) vector { return apply(set, VPADDD, x, y) }
	VPADDD(add(add(clash(0), clash(1)), add(clash(2), clash(3))), sum, sum)
	ADDQ(U8(4*set.lanes()), b)
	CMPQ(b, endOfB)
	JB(LabelRef("b"))
	ADDQ(U8(4*len(four)), a)
	CMPQ(a, endOfA)
	JB(LabelRef("a"))

	low := apply(set, VPSRLQ, U8(32), apply(set, VPSLLQ, U8(32), sum))
	returnSum(set, apply(set, VPADDQ, low, apply(set, VPSRLQ, U8(32), sum)))
}

// clashesSliced tests each of a against a block of 32 vectors of b at once. It
// first turns the block into a vector for each diagonal, with a bit for each
// half, and makes a table of the 16 unions for each 4 diagonals.
func clashesSliced(set instructions, bitCounts Mem) {
	function("clashesSliced"+set.name(), "func(a []uint32, b *uint32, t *Tables) uint64")
	size := 4 * set.lanes()
	block, t := Mem{Base: Load(Param("b"), GP64())}, Load(Param("t"), GP64())
	ADDQ(U8(63), t)
	ANDQ(I8(-64), t)
	entry := func(table, index int) Mem { return Mem{Base: t, Disp: (16*table + index) * size} }

	// Each lane is a 32×32 bit matrix, transposed by swapping ever smaller squares.
	masks := map[int]vector{}
	transpose := func(rows []vector, distances ...int) {
		for level, distance := range distances {
			stride := len(rows) >> (level + 1)
			for i := range rows {
				if i&stride == 0 {
					differ := set.and(set.xor(apply(set, VPSRLD, U8(distance), rows[i]), rows[i+stride]), masks[distance])
					rows[i], rows[i+stride] = set.xor(rows[i], apply(set, VPSLLD, U8(distance), differ)), set.xor(rows[i+stride], differ)
				}
			}
		}
	}
	masks[16], masks[8] = constant32(set, 0x0000ffff), constant32(set, 0x00ff00ff)
	for first := range 8 {
		rows := make([]vector, 4)
		for i := range rows {
			rows[i] = load(set, block.Offset((first+8*i)*size))
		}
		transpose(rows, 16, 8)
		for i, row := range rows {
			VMOVUPS(row, entry(2*i, first))
		}
	}
	masks[4], masks[2], masks[1] = constant32(set, 0x0f0f0f0f), constant32(set, 0x33333333), constant32(set, 0x55555555)
	for pair := range 4 {
		rows := make([]vector, 8)
		for i := range rows {
			rows[i] = load(set, entry(2*pair, i))
		}
		transpose(rows, 4, 2, 1)
		for table := range 2 {
			var unions func(index int, union vector, from int)
			unions = func(index int, union vector, from int) {
				VMOVUPS(union, entry(2*pair+table, index))
				for bit := from; bit < 4; bit++ {
					if next := rows[4*table+bit]; index == 0 {
						unions(1<<bit, next, bit+1)
					} else {
						unions(index|1<<bit, set.or(union, next), bit+1)
					}
				}
			}
			unions(0, set.xor(masks[1], masks[1]), 0)
		}
	}

	a, end := sliceBounds("a")
	nibbles, zero := masks[4], set.xor(masks[1], masks[1])
	ones, sum := load(set, bitCounts), set.xor(zero, zero)
	Label("a")
	half, shift := GP64(), bits.TrailingZeros(uint(size))
	MOVL(Mem{Base: a}, half.As32())
	SHLQ(U8(shift), half)
	var clash vector
	for table := range 8 {
		index := GP64()
		RORXQ(U8(4*table), half, index)
		ANDL(U32(15<<shift), index.As32())
		if union := entry(table, 0).Idx(index, 1); table == 0 {
			clash = load(set, union)
		} else {
			clash = set.or(union, clash)
		}
	}
	count := func(v vector) vector { return apply(set, VPSHUFB, set.and(v, nibbles), ones) }
	bytes := apply(set, VPADDB, count(clash), count(apply(set, VPSRLD, U8(4), clash)))
	VPSADBW(zero, bytes, bytes)
	VPADDQ(bytes, sum, sum)
	ADDQ(U8(4), a)
	CMPQ(a, end)
	JB(LabelRef("a"))
	returnSum(set, sum)
}

// bitCounts writes the number of ones in each nibble, for each 16 bytes of the widest vector.
func bitCounts() Mem {
	table := GLOBL("bitCounts", RODATA|NOPTR)
	for word := range 8 {
		var counts uint64
		for i := range 8 {
			counts |= uint64(bits.OnesCount(uint(8*word+i)%16)) << (8 * i)
		}
		DATA(8*word, U64(counts))
	}
	return table
}
