package main

import (
	"encoding/binary"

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
	JMP(LabelRef("next"))

	Label("stem")
	index, cursor, slot, rising, falling := GP64(), GP32(), GP64(), GP64(), GP64()
	MOVL(from("Place").Idx(i, 4), index.As32())
	SHRL(U8(1), index.As32())
	MOVL(cursors.Idx(index, 4), cursor)
	MOVL(from("Rising").Idx(i, 4), rising.As32())
	MOVL(from("Falling").Idx(i, 4), falling.As32())
	SHLQ(U8(32), falling)
	ORQ(rising, falling)
	BZHIL(slotBits, cursor, slot.As32())
	MOVQ(falling, stems.Idx(slot, 8))
	ADDL(U32(l.constant("cursorStep")), cursor)
	MOVL(cursor, cursors.Idx(index, 4))
	JS(LabelRef("done"))
	INCQ(i)
	Label("next")
	CMPQ(i, end)
	JLT(LabelRef("stem"))
	Label("done")
	Store(i, ReturnIndex(0))
	RET()
}

// A bucket is what the code that finishes one has in registers.
type bucket struct {
	columns, cells, stems Mem
	count                 reg.GPVirtual
}

const finishSignature = "func(b *Buckets, kinds []Kind, e *Ending, table []Counts)"

// eachBucket writes the loop of kernel.Finisher.Complete. The visit gets buckets that are not empty, and may jump to "next".
func eachBucket(l layout, b func(string) Mem, visit func(bucket)) {
	at, end := Load(Param("kinds").Base(), GP64()), Load(Param("kinds").Len(), GP64())
	IMUL3Q(U8(l.size("Kind")), end, end)
	ADDQ(at, end)
	kind := l.fields(at, "Kind")

	Label("kind")
	index, stems, count, cells := GP64(), GP64(), GP64(), GP64()
	MOVL(kind("index"), index.As32())
	cursor := Mem{Base: pointerAt(b("cursors"))}.Idx(index, 4)
	MOVL(kind("empty"), stems.As32())
	MOVL(cursor, count.As32())
	MOVL(stems.As32(), cursor)
	SUBL(stems.As32(), count.As32())
	JZ(LabelRef("next"))
	SHRL(U8(l.constant("slotBits")), count.As32())
	ANDL(U32(1<<l.constant("slotBits")-1), stems.As32())
	SHLQ(U8(3), stems)
	ADDQ(b("stems"), stems)
	MOVL(kind("cells"), cells.As32())
	SHLQ(U8(2), cells)
	ADDQ(b("cells"), cells)
	visit(bucket{kind("columns"), Mem{Base: cells}, Mem{Base: stems}, count})

	Label("next")
	ADDQ(U8(l.size("Kind")), at)
	CMPQ(at, end)
	JB(LabelRef("kind"))
	VZEROUPPER()
	RET()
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
