package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const members, cellBytes = 16, 64

// transposeTables writes kernel.Set.Transpose.
func transposeTables(set instructions) {
	function("transpose"+set.name(), "func(tables []Counts, stride, cells int)")
	at, stride, cells := Load(Param("tables").Base(), GP64()), Load(Param("stride"), GP64()), Load(Param("cells"), GP64())
	SHLQ(U8(6), stride)
	thrice := GP64()
	LEAQ(Mem{Base: stride}.Idx(stride, 2), thrice)

	Label("cell")
	var rows []Mem
	for base := at; len(rows) < members; {
		if len(rows) > 0 {
			next := GP64()
			LEAQ(Mem{Base: base}.Idx(stride, 4), next)
			base = next
		}
		first := Mem{Base: base}
		rows = append(rows, first, first.Idx(stride, 1), first.Idx(stride, 2), first.Idx(thrice, 1))
	}
	if set.lanes() == members {
		transposeSquare(set, rows, rows)
	} else {
		transposeByQuarters(set, rows)
	}
	ADDQ(U8(cellBytes), at)
	DECQ(cells)
	JNZ(LabelRef("cell"))
	VZEROUPPER()
	RET()
}

func transposeByQuarters(set instructions, rows []Mem) {
	var quarters [2][2][]Mem
	for i, row := range rows {
		for half := range 2 {
			quarters[i/8][half] = append(quarters[i/8][half], row.Offset(32*half))
		}
	}
	var saved []Mem
	for _, row := range quarters[0][1] {
		saved = append(saved, AllocLocal(32))
		VMOVUPS(load(set, row), saved[len(saved)-1])
	}
	transposeSquare(set, quarters[0][0], quarters[0][0])
	transposeSquare(set, quarters[1][0], quarters[0][1])
	transposeSquare(set, saved, quarters[1][0])
	transposeSquare(set, quarters[1][1], quarters[1][1])
}

// transposeSquare takes as many vectors as one has lanes.
func transposeSquare(set instructions, from, to []Mem) {
	v := make([]vector, len(from))
	for i := range v {
		v[i] = load(set, from[i])
	}
	for i := 0; i < len(v); i += 4 {
		low, high := apply(set, VPUNPCKLDQ, v[i+1], v[i]), apply(set, VPUNPCKHDQ, v[i+1], v[i])
		nextLow, nextHigh := apply(set, VPUNPCKLDQ, v[i+3], v[i+2]), apply(set, VPUNPCKHDQ, v[i+3], v[i+2])
		v[i], v[i+1] = apply(set, VPUNPCKLQDQ, nextLow, low), apply(set, VPUNPCKHQDQ, nextLow, low)
		v[i+2], v[i+3] = apply(set, VPUNPCKLQDQ, nextHigh, high), apply(set, VPUNPCKHQDQ, nextHigh, high)
	}
	// Each block of four by four is done. What is left is to move the blocks.
	for distance := 4; distance < len(v); distance *= 2 {
		for i := range v {
			if i&distance == 0 {
				v[i], v[i+distance] = evenAndOddBlocks(set, v[i], v[i+distance])
			}
		}
	}
	for i := range v {
		VMOVUPS(v[i], to[i])
	}
}

// evenAndOddBlocks sorts the 128-bit blocks of two vectors.
func evenAndOddBlocks(set instructions, x, y vector) (even, odd vector) {
	even, odd = set.vector(), set.vector()
	if set.lanes() == members {
		VSHUFI32X4(U8(0b10_00_10_00), y, x, even)
		VSHUFI32X4(U8(0b11_01_11_01), y, x, odd)
	} else {
		VPERM2I128(U8(0x20), y, x, even)
		VPERM2I128(U8(0x31), y, x, odd)
	}
	return even, odd
}

// dot writes kernel.Set.Dot.
func dot(set instructions) {
	function("dot"+set.name(), "func(x, y []Counts, sums *Sums)")
	set = set.begin()
	x, y := Mem{Base: Load(Param("x").Base(), GP64())}, Mem{Base: Load(Param("y").Base(), GP64())}
	cells, size, ones := Load(Param("x").Len(), GP64()), 4*set.lanes(), set.ones()
	var even, odd []vector
	for range members / set.lanes() {
		even, odd = append(even, set.xor(ones, ones)), append(odd, set.xor(ones, ones))
	}
	Label("cell")
	for part := range even {
		p, q := load(set, x.Offset(part*size)), load(set, y.Offset(part*size))
		VPADDQ(apply(set, VPMULUDQ, p, q), even[part], even[part])
		VPADDQ(apply(set, VPMULUDQ, apply(set, VPSRLQ, U8(32), p), apply(set, VPSRLQ, U8(32), q)), odd[part], odd[part])
	}
	for _, base := range []reg.Register{x.Base, y.Base} {
		ADDQ(U8(cellBytes), base)
	}
	DECQ(cells)
	JNZ(LabelRef("cell"))
	sums := Mem{Base: Load(Param("sums"), GP64())}
	for i, sum := range append(even, odd...) {
		VMOVUPS(sum, sums.Offset(i*size))
	}
	VZEROUPPER()
	RET()
}
