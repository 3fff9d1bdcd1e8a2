package main

import (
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
	BLSIL(columns, subset.As32())
	JZ(LabelRef("done"))
	TZCNTL(columns, column.As32())
	XORL(subset.As32(), columns)
	XORL(columnSet, subset.As32())
	MOVL(lists.Idx(subset, 8), i.As32())
	MOVL(lists.Idx(subset, 8).Offset(4), stop.As32())
	ADDQ(i, stop)
	CMPQ(i, stop)
	JEQ(LabelRef("column"))
	square := h("Squares").Idx(column, 8)
	queenShared := broadcast(set, square)
	sharedOrPadding := set.or(queenShared, padding)
	filter := func(label string, testOwn bool) {
		// The lists that follow in memory are the ones that the next sets of columns need.
		const prefetchBytes = 768
		var queenOwn, o vector
		if testOwn {
			queenOwn = broadcast(set, square.Offset(4))
		}
		Label(label)
		s := load(set, shared.Idx(i, 4))
		PREFETCHT0(shared.Idx(i, 4).Offset(prefetchBytes))
		clash := set.and(s, sharedOrPadding)
		if testOwn {
			o = load(set, own.Idx(i, 4))
			PREFETCHT0(own.Idx(i, 4).Offset(prefetchBytes))
			clash = set.or(clash, set.and(o, queenOwn))
		}
		free := set.isZero(clash)
		store := set.compressor(free)
		store(set.or(s, queenShared), shared.Idx(end, 4))
		if !last {
			store(set.or(o, queenOwn), own.Idx(end, 4))
		}
		set.advance(end, free)
		ADDQ(U8(set.lanes()), i)
		CMPQ(i, stop)
		JLT(LabelRef(label))
		JMP(LabelRef("column"))
	}
	if last {
		Comment("Most squares of the last row have no diagonal of their own, which halves what is read.")
		CMPL(square.Offset(4), U8(0))
		JNE(LabelRef("both"))
		filter("shared", false)
		Label("both")
	}
	filter("half", true)

	Label("done")
	if last {
		VMOVUPS(set.xor(padding, padding), shared.Idx(end, 4))
	} else {
		VMOVUPS(padding, shared.Idx(end, 4))
	}
	SUBQ(Load(Param("at"), GP64()), end)
	Store(end, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
