package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// narrowFinisher writes kernel.Finisher.Complete for AVX2. A byte holds a quad of stems, so that one shuffle counts it.
type narrowFinisher struct {
	avx2
	bucket
	l                     layout
	b                     func(string) Mem
	spread, bit, exchange Mem
	present, bitCounts    Mem
	diagonalBytes         int
}

func finishPairsAVX2(l layout, bitCounts Mem) {
	f := narrowFinisher{l: l, bitCounts: bitCounts, diagonalBytes: l.constant("diagonalBytes")}
	// These give each diagonal a byte: the rising ones in order, and then the falling ones in reverse.
	diagonal := func(i int) int { return min(i, 32) + (63-i)*(i/32) }
	f.spread = byteTable("spreadBytes", 64, func(i int) int { return diagonal(i) / 8 })
	f.bit = byteTable("bitOfByte", 64, func(i int) int { return 1 << (diagonal(i) % 8) })
	f.exchange = byteTable("exchangeBytes", 32, func(i int) int { return i%16 ^ 1 })
	// For each number of stems, modulo 4, those of the last quad.
	f.present = byteTable("presentStems", 4*32, func(i int) int { return 15 >> ((4 - i/32) % 4) })

	function("finishPairsAVX2", finishSignature)
	f.b = l.pointer("b", "Buckets")
	f.zero = YMM()
	VPXOR(f.zero, f.zero, f.zero)
	most := l.constant("mostQuads")
	eachBucket(l, f.b, func(bucket bucket) {
		f.bucket = bucket
		Label("stems")
		for quads := 1; quads < most; quads++ {
			CMPQ(f.count, U8(4*quads))
			JLE(LabelRef(fmt.Sprint("quads", quads)))
		}
		for quads := most; quads > 0; quads-- {
			Label(fmt.Sprint("quads", quads))
			diagonals := Mem{Base: pointerAt(f.b("scratch"))}
			squares := diagonals.Offset(most * f.diagonalBytes)
			f.turn(quads, diagonals)
			f.freeSquares(quads, diagonals, squares)
			f.countPairs(quads, squares)
			if quads == most {
				ADDQ(U32(4*most*8), f.stems.Base)
				SUBQ(U8(4*most), f.count)
				JGT(LabelRef("stems"))
			}
			if quads > 1 {
				JMP(LabelRef("next"))
			}
		}
	})
}

// turn writes, for each quad and diagonal, the stems that leave it free.
func (f narrowFinisher) turn(quads int, to Mem) {
	spread := [2]vector{load(f, f.spread), load(f, f.spread.Offset(32))}
	bit := [2]vector{load(f, f.bit), load(f, f.bit.Offset(32))}
	stems, at, end := GP64(), GP64(), GP64()
	MOVQ(f.stems.Base, stems)
	LEAQ(to, at)
	LEAQ(to.Offset(quads*f.diagonalBytes), end)
	loop := fmt.Sprint("turn", quads)
	Label(loop)
	var free [2]vector
	for s := 3; s >= 0; s-- {
		stem := YMM()
		VPBROADCASTQ(Mem{Base: stems, Disp: 8 * s}, stem)
		for side := range free {
			isFree := apply(f, VPCMPEQB, f.zero, f.and(apply(f, VPSHUFB, spread[side], stem), bit[side]))
			doubled := f.zero
			if free[side] != nil {
				doubled = apply(f, VPADDB, free[side], free[side])
			}
			free[side] = apply(f, VPSUBB, isFree, doubled)
		}
	}
	VMOVDQU(free[0], Mem{Base: at})
	VMOVDQU(free[1], Mem{Base: at, Disp: 32})
	ADDQ(U8(4*8), stems)
	ADDQ(U8(f.diagonalBytes), at)
	CMPQ(at, end)
	JB(LabelRef(loop))

	inLast, present := GP64(), GP64()
	MOVL(U32(4*quads), inLast.As32())
	CMPQ(f.count, inLast)
	CMOVQLT(f.count, inLast)
	ANDL(U8(3), inLast.As32())
	SHLL(U8(5), inLast.As32())
	LEAQ(f.present, present)
	VMOVDQU(f.and(Mem{Base: present}.Idx(inLast, 1), free[0]), to.Offset((quads-1)*f.diagonalBytes))
}

// freeSquares writes, for each open column and quad, the stems that leave each lane's two squares free.
func (f narrowFinisher) freeSquares(quads int, from, squares Mem) {
	ending := f.l.pointer("e", "Ending")
	to, j := GP64(), GP64()
	LEAQ(squares, to)
	XORL(j.As32(), j.As32())
	loop := fmt.Sprint("column", quads)
	Label(loop)
	rising, falling := loadByte(f.columns.Idx(j, 1)), GP64()
	pick := load(f, ending("rising").Idx(rising, 8))
	SHRL(U8(3), rising.As32())
	MOVL(rising.As32(), falling.As32())
	ADDL(ending("top").Offset(4), rising.As32())
	ADDL(ending("top").Offset(8), falling.As32())
	NEGQ(falling)
	for quad := range quads {
		diagonals, up, down := from.Offset(quad*f.diagonalBytes), YMM(), YMM()
		VBROADCASTI128(diagonals.Idx(rising, 1), up)
		VBROADCASTI128(diagonals.Offset(63).Idx(falling, 1), down)
		VMOVDQU(apply(f, VPSHUFB, pick, f.and(up, down)), Mem{Base: to, Disp: 32 * quad})
	}
	ADDQ(U32(32*quads), to)
	INCQ(j)
	CMPQ(j, f.b("open"))
	JLT(LabelRef(loop))
}

// countPairs adds the placements on each pair of columns, in both orders, to their cell.
func (f narrowFinisher) countPairs(quads int, squares Mem) {
	onesIn, exchange := load(f, f.bitCounts), load(f, f.exchange)
	apart := f.l.pointer("e", "Ending")("apart")
	table, pairs, j := Mem{Base: pointerAt(f.b("short"))}, GP64(), GP64()
	MOVQ(f.pairs.Base, pairs)
	MOVL(U32(1), j.As32())
	outer, inner := fmt.Sprint("second", quads), fmt.Sprint("first", quads)

	Label(outer)
	at, i := GP64(), GP64()
	IMUL3Q(U32(32*quads), j, at)
	var exchanged []vector
	for quad := range quads {
		exchanged = append(exchanged, apply(f, VPSHUFB, exchange, load(f, squares.Offset(32*quad).Idx(at, 1))))
	}
	LEAQ(squares, at)
	XORL(i.As32(), i.As32())

	Label(inner)
	var ways vector
	for quad, v := range exchanged {
		ones := apply(f, VPSHUFB, f.and(Mem{Base: at, Disp: 32 * quad}, v), onesIn)
		if ways != nil {
			ones = apply(f, VPADDB, ways, ones)
		}
		ways = ones
	}
	distance, cell := GP64(), GP64()
	MOVL(Mem{Base: pairs}.Idx(i, 4), cell.As32())
	MOVBLZX(cell.As8(), distance.As32())
	SHRL(U8(8), cell.As32())
	VPMADDUBSW(apart.Idx(distance, 8), ways, ways)
	VMOVDQU(apply(f, VPADDW, table.Idx(cell, 4), ways), table.Idx(cell, 4))
	ADDQ(U32(32*quads), at)
	INCQ(i)
	CMPQ(i, j)
	JLT(LabelRef(inner))

	LEAQ(Mem{Base: pairs}.Idx(j, 4), pairs)
	INCQ(j)
	CMPQ(j, f.b("open"))
	JLT(LabelRef(outer))
}

// widen writes kernel.Finisher.Widen for AVX2.
func widen(l layout) {
	function("widenAVX2", "func(b *Buckets, table []Counts)")
	b := l.pointer("b", "Buckets")
	short, cells := Mem{Base: pointerAt(b("short"))}, pointerAt(b("short").Offset(8))
	table, zero := Mem{Base: Load(Param("table").Base(), GP64())}, YMM()
	VPXOR(zero, zero, zero)
	Label("cell")
	for half := range 2 {
		counts := YMM()
		VPMOVZXWD(short.Offset(16*half), counts)
		VPADDD(table.Offset(32*half), counts, counts)
		VMOVDQU(counts, table.Offset(32*half))
	}
	VMOVDQU(zero, short)
	ADDQ(U8(l.size("shortCounts")), short.Base)
	ADDQ(U8(l.size("Counts")), table.Base)
	DECQ(cells)
	JNZ(LabelRef("cell"))
	VZEROUPPER()
	RET()
}
