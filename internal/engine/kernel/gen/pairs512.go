package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// A block is the stems that are turned on their side together.
	blockStems = 16
	// Two blocks fit in the registers with up to so many open columns.
	mostOpenForTwo = 11
)

// wideFinisher writes kernel.Finisher.Complete for AVX-512 with VBMI, VBMI2, GFNI, VPOPCNTDQ and BITALG.
type wideFinisher struct {
	avx512
	bucket
	ending                func(string) Mem
	table                 Mem
	open, eight           reg.Register
	gather, unit, missing Mem
	countOnes             func(...Op) // in each lane, or in each half of it
}

func finishPairsAVX512(l layout) {
	var f wideFinisher
	// Each word of the result is to have the same byte of 8 stems, the last first: four bytes rising, and then four falling.
	f.gather = byteTable("gatherBytes", 128, func(i int) int { return (i/8%2*8+7-i%8)*8 + i/16 })
	f.unit = byteTable("unitMatrix", 64, func(i int) int { return 1 << (i % 8) })
	// For each number of stems, the bits of a turned block that stand for no stem.
	f.missing = byteTable("missingStems", 64*(blockStems+1), func(i int) int { return 0xffff << (i / 64) >> (i & 8) })

	finishTwins(l, f)
	b := f.start(l, "finishPairsAVX512", VPOPCNTD)
	eachBucket(l, b, func(bucket bucket) {
		f.bucket = bucket
		Label("stems")
		CMPQ(f.count, U8(blockStems))
		JLE(LabelRef("one"))
		CMPQ(f.open, U8(mostOpenForTwo))
		JGT(LabelRef("one"))
		f.finish(2, mostOpenForTwo)
		JMP(LabelRef("next"))
		Label("one")
		f.finish(1, l.constant("ClassLines"))
	})
}

// start begins a function, and returns the fields of its Buckets.
func (f *wideFinisher) start(l layout, name string, countOnes func(...Op)) (b func(string) Mem) {
	function(name, finishSignature)
	b = l.pointer("b", "Buckets")
	f.ending, f.table, f.open = l.pointer("e", "Ending"), Mem{Base: Load(Param("table").Base(), GP64())}, pointerAt(b("open"))
	f.eight, f.countOnes = GP32(), countOnes
	MOVL(U32(8), f.eight)
	return b
}

// turn returns the diagonals of twice 8 stems with a bit for each stem, as prepareAVX512 describes.
func (f wideFinisher) turn(low vector, high Op) (rising, falling vector) {
	unit := load(f, f.unit)
	var turned [2]vector
	for i := range turned {
		turned[i] = load(f, f.gather.Offset(64*i))
		VPERMI2B(high, low, turned[i])
		VGF2P8AFFINEQB(U8(0), turned[i], unit, turned[i])
	}
	return turned[0], turned[1]
}

// finish takes so many blocks, of which the last may be short. It goes back to "stems" if more are left.
func (f wideFinisher) finish(blocks, mostOpen int) {
	rising, falling := make([]vector, blocks), make([]vector, blocks)
	for block := range blocks {
		stems := f.stems.Offset(block * blockStems * 8)
		rising[block], falling[block] = f.turn(load(f, stems), stems.Offset(64))
	}
	inLast, missing := GP64(), GP64()
	MOVL(U32(blocks*blockStems), inLast.As32())
	CMPQ(f.count, inLast)
	CMOVQLT(f.count, inLast)
	SHLQ(U8(6), inLast)
	LEAQ(f.missing, missing)
	VPORD(Mem{Base: missing, Disp: -64 * blockStems * (blocks - 1)}.Idx(inLast, 1), rising[blocks-1], rising[blocks-1])
	f.countPairs(rising, falling, mostOpen)
	ADDQ(U32(blocks*blockStems*8), f.stems.Base)
	SUBQ(U8(blocks*blockStems), f.count)
	JGT(LabelRef("stems"))
}

// countPairs pairs each column with those before it, so the code for fewer columns is the start of that for more.
func (f wideFinisher) countPairs(rising, falling []vector, mostOpen int) {
	done := fmt.Sprint("done", len(rising))
	columns, pairs := &reader{at: f.columns, bits: 8}, &reader{at: f.pairs, bits: 32}
	var free [][]vector
	for j := range mostOpen {
		column := GP64()
		MOVBLZX(columns.next().As8(), column.As32())
		free = append(free, f.freeSquares(column, rising, falling))
		if j == 0 {
			continue
		}
		var exchanged []vector
		for _, v := range free[j] {
			turned := ZMM()
			VPSHLDW(U8(8), v, v, turned)
			exchanged = append(exchanged, turned)
		}
		for i := range j {
			f.countPair(pairs.next(), free[i], exchanged)
		}
		if j+1 < mostOpen {
			CMPQ(f.open, U8(j+1))
			JEQ(LabelRef(done))
		}
	}
	Label(done)
}

// freeSquares returns, for each block, the stems that leave each lane's two squares in a column free.
func (f wideFinisher) freeSquares(column reg.Register, rising, falling []vector) (free []vector) {
	up, down := load(f, f.ending("rising").Idx(column, 8)), load(f, f.ending("falling").Idx(column, 8))
	for block := range rising {
		taken := apply(f, VPERMB, rising[block], up)
		VPTERNLOGD(U8(thirdAlone), f.ending("allowed").Idx(column, 8), apply(f, VPERMB, falling[block], down), taken)
		free = append(free, taken)
	}
	return free
}

// countPair adds the placements on two columns, in both orders, to their cell.
func (f wideFinisher) countPair(pair reg.GPVirtual, free, exchanged []vector) {
	const allThree = 0x80
	distance, cell := GP64(), GP64()
	MOVBLZX(pair.As8(), distance.As32())
	SHRXL(f.eight, pair.As32(), cell.As32())
	ways := []vector{load(f, f.ending("apart").Idx(distance, 8))}
	if len(free) == 2 {
		ways = append(ways, ZMM())
		VMOVDQA32(ways[0], ways[1])
	}
	for block, v := range ways {
		VPTERNLOGD(U8(allThree), free[block], exchanged[block], v)
		f.countOnes(v, v)
	}
	VPADDD(f.table.Idx(cell, 8), ways[0], ways[0])
	if len(free) == 2 {
		VPADDD(ways[1], ways[0], ways[0])
	}
	VMOVDQU32(ways[0], f.table.Idx(cell, 8))
}

// A reader takes numbers from memory a word at a time, since loads are what limits this kernel.
type reader struct {
	at         Mem
	bits, left int
	word       reg.GPVirtual
}

// next returns a register with the next number in its low bits.
func (r *reader) next() reg.GPVirtual {
	if r.left == 0 {
		r.word = GP64()
		MOVQ(r.at, r.word)
		r.at, r.left = r.at.Offset(8), 64
	} else {
		SHRQ(U8(r.bits), r.word)
	}
	r.left -= r.bits
	return r.word
}
