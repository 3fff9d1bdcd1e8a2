package main

import (
	"encoding/binary"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// deal writes kernel.Set.Deal. A vector's scatter would be slower than these plain stores.
func deal(l layout) {
	function("dealBMI", "func(stems *Placements, start int, b *Buckets) int")
	from, b := l.pointer("stems", "Placements"), l.pointer("b", "Buckets")
	stems, cursors := Mem{Base: pointerAt(b("stems"))}, Mem{Base: pointerAt(b("cursors"))}
	i, end, slotBits := Load(Param("start"), GP64()), pointerAt(from("Size")), GP32()
	MOVL(U32(l.constant("slotBits")), slotBits)
	put := func(index reg.Register, store func(to Mem), ifFull string) {
		cursor, slot := GP32(), GP64()
		MOVL(cursors.Idx(index, 4), cursor)
		BZHIL(slotBits, cursor, slot.As32())
		store(stems.Idx(slot, 8))
		ADDL(U32(l.constant("cursorStep")), cursor)
		MOVL(cursor, cursors.Idx(index, 4))
		JS(LabelRef(ifFull))
	}

	Comment("Loads are what limits this, so each serves several stems.")
	const unrolled = 4
	lastStart := GP64()
	LEAQ(Mem{Base: end, Disp: -unrolled}, lastStart)
	JMP(LabelRef("more"))
	Label("several")
	rising, falling := XMM(), XMM()
	VMOVDQU(from("Rising").Idx(i, 4), rising)
	VMOVDQU(from("Falling").Idx(i, 4), falling)
	for half, interleave := range []func(...Op){VPUNPCKLDQ, VPUNPCKHDQ} {
		two, places, first := XMM(), GP64(), GP64()
		interleave(falling, rising, two)
		MOVQ(from("Place").Offset(8*half).Idx(i, 4), places)
		MOVL(places.As32(), first.As32())
		SHRL(U8(1), first.As32())
		SHRQ(U8(33), places)
		put(first, func(to Mem) { VMOVQ(two, to) }, fmt.Sprint("full", 2*half))
		put(places, func(to Mem) { VMOVHPS(two, to) }, fmt.Sprint("full", 2*half+1))
	}
	ADDQ(U8(unrolled), i)
	Label("more")
	CMPQ(i, lastStart)
	JLE(LabelRef("several"))

	Label("rest")
	CMPQ(i, end)
	JGE(LabelRef("full0"))
	index, stem := GP64(), XMM()
	MOVL(from("Place").Idx(i, 4), index.As32())
	SHRL(U8(1), index.As32())
	VMOVD(from("Rising").Idx(i, 4), stem)
	VPINSRD(U8(1), from("Falling").Idx(i, 4), stem, stem)
	put(index, func(to Mem) { VMOVQ(stem, to) }, "full0")
	INCQ(i)
	JMP(LabelRef("rest"))

	for at := unrolled - 1; at > 0; at-- {
		Label(fmt.Sprint("full", at))
		INCQ(i)
	}
	Label("full0")
	Store(i, ReturnIndex(0))
	RET()
}

// A bucket is what the code that finishes one has in registers.
type bucket struct {
	columns, pairs, stems Mem
	count                 reg.GPVirtual
}

const finishSignature = "func(b *Buckets, kinds []Kind, e *Ending, table []Counts)"

// eachKind writes the loop of kernel.Finisher.Complete. The visit may jump to "next".
func eachKind(l layout, visit func(kind func(string) Mem)) {
	at, end := Load(Param("kinds").Base(), GP64()), Load(Param("kinds").Len(), GP64())
	IMUL3Q(U8(l.size("Kind")), end, end)
	ADDQ(at, end)
	Label("kind")
	visit(l.fields(at, "Kind"))
	Label("next")
	ADDQ(U8(l.size("Kind")), at)
	CMPQ(at, end)
	JB(LabelRef("kind"))
	VZEROUPPER()
	RET()
}

// eachBucket empties the buckets, and visits those that held any stems.
func eachBucket(l layout, b func(string) Mem, visit func(bucket)) {
	eachKind(l, func(kind func(string) Mem) {
		cursor, empty := cursorOf(b, kind)
		count := resetCursor(cursor, empty)
		JZ(LabelRef("next"))
		SHRL(U8(l.constant("slotBits")), count.As32())
		found := bucketOf(l, b, kind, empty)
		found.count = count
		for line := range 3 { // of the bucket after the next
			PREFETCHT0(found.stems.Offset(2*8*l.constant("bucketRoom") + 64*line))
		}
		visit(found)
	})
}

// cursorOf returns where a kind's cursor is, and its value when the bucket is empty.
func cursorOf(b, kind func(string) Mem) (cursor Mem, empty reg.GPVirtual) {
	index, empty := GP64(), GP64()
	MOVL(kind("index"), index.As32())
	MOVL(kind("empty"), empty.As32())
	return Mem{Base: pointerAt(b("cursors"))}.Idx(index, 4), empty
}

// resetCursor returns how far a cursor had moved, and sets the flags by that.
func resetCursor(cursor Mem, empty reg.GPVirtual) reg.GPVirtual {
	moved := GP64()
	MOVL(cursor, moved.As32())
	MOVL(empty.As32(), cursor)
	SUBL(empty.As32(), moved.As32())
	return moved
}

// bucketOf returns a bucket without its count. It uses up the register with its empty cursor.
func bucketOf(l layout, b, kind func(string) Mem, empty reg.GPVirtual) bucket {
	stems, pairs := empty, GP64()
	ANDL(U32(1<<l.constant("slotBits")-1), stems.As32())
	SHLQ(U8(3), stems)
	ADDQ(b("stems"), stems)
	MOVL(kind("pairs"), pairs.As32())
	SHLQ(U8(2), pairs)
	ADDQ(b("pairs"), pairs)
	return bucket{columns: kind("columns"), pairs: Mem{Base: pairs}, stems: Mem{Base: stems}}
}

func loadByte(from Mem) reg.GPVirtual {
	value := GP64()
	MOVBLZX(from, value.As32())
	return value
}

// byteTable writes a constant of so many bytes.
func byteTable(name string, size int, byteAt func(i int) int) Mem {
	table := GLOBL(name, RODATA|NOPTR)
	for at := 0; at < size; at += 8 {
		var word [8]byte
		for i := range word {
			word[i] = byte(byteAt(at + i))
		}
		DATA(at, U64(binary.LittleEndian.Uint64(word[:])))
	}
	return table
}
