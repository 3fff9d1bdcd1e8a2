package main

import (
	"math"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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

// The kernel.SharedBits diagonals fall into groups, with a table for each. Larger tables
// would save look-ups, but take longer to make and crowd the first-level cache.
const tableCount, tableBits = 6, 5

// clashesSliced tests each of a against a block of b at once, with a bit for each
// half of the block in one vector. For each group of diagonals it makes a
// table that gives, for any subset, the halves that use one of them.
func clashesSliced(set instructions, bitCounts Mem) {
	function("clashesSliced"+set.name(), "func(a []uint32, b *uint32, t *Tables) uint64")
	size := 4 * set.lanes()
	block, t := Mem{Base: Load(Param("b"), GP64())}, Load(Param("t"), GP64())
	ADDQ(U8(63), t)
	ANDQ(I8(-64), t)
	scratch, tables := Mem{Base: t}, Mem{Base: t, Disp: 32 * size}
	transpose(set, block, scratch)
	for table := range tableCount {
		users := make([]vector, tableBits)
		for i := range users {
			users[i] = load(set, scratch.Offset((table*tableBits+i)*size))
		}
		storeUnions(set, users, tables.Offset(table*size<<tableBits))
	}

	a, end := sliceBounds("a")
	nibbles, onesIn := constant32(set, 0x0f0f0f0f), load(set, bitCounts)
	zero := set.xor(nibbles, nibbles)
	countBits := func(v vector) vector {
		count := func(v vector) vector { return apply(set, VPSHUFB, set.and(v, nibbles), onesIn) }
		bytes := apply(set, VPADDB, count(v), count(apply(set, VPSRLD, U8(4), v)))
		VPSADBW(zero, bytes, bytes)
		return bytes
	}
	// Full adders sum the clashes bit by bit, and only every fourth has to be counted.
	ones, twos, fours := set.xor(zero, zero), set.xor(zero, zero), set.xor(zero, zero)
	add := func(sum, x, y vector) (carry vector) {
		either := set.xor(x, y)
		carry = set.or(set.and(x, y), set.and(either, sum))
		VXORPS(either, sum, sum)
		return carry
	}
	Label("a")
	clashes := func(i int) vector { return lookUp(set, Mem{Base: a, Disp: 4 * i}, tables) }
	VPADDQ(countBits(add(twos, add(ones, clashes(0), clashes(1)), add(ones, clashes(2), clashes(3)))), fours, fours)
	ADDQ(U8(4*4), a)
	CMPQ(a, end)
	JB(LabelRef("a"))
	sum := fours
	for _, digit := range []vector{twos, ones} {
		sum = apply(set, VPADDQ, countBits(digit), apply(set, VPADDQ, sum, sum))
	}
	returnSum(set, sum)
}

// transpose takes each lane of 32 vectors as a matrix of bits, and swaps ever smaller squares of it.
func transpose(set instructions, from, to Mem) {
	size := 4 * set.lanes()
	// As many rows as fit in the registers go through their swaps together.
	pass := func(from Mem, distances ...int) {
		var masks []vector
		for _, distance := range distances {
			masks = append(masks, constant32(set, math.MaxUint32/(1<<distance+1)))
		}
		step := distances[len(distances)-1]
		for first := range 32 {
			if first&(2*distances[0]-step) != 0 {
				continue
			}
			rows := make([]vector, 1<<len(distances))
			for i := range rows {
				rows[i] = load(set, from.Offset((first+i*step)*size))
			}
			for level, distance := range distances {
				for i := range rows {
					if other := i | distance/step; other != i {
						differ := set.and(set.xor(apply(set, VPSRLD, U8(distance), rows[i]), rows[other]), masks[level])
						rows[i], rows[other] = set.xor(rows[i], apply(set, VPSLLD, U8(distance), differ)), set.xor(rows[other], differ)
					}
				}
			}
			for i, row := range rows {
				VMOVUPS(row, to.Offset((first+i*step)*size))
			}
		}
	}
	pass(from, 16, 8)
	pass(to, 4, 2, 1)
}

// storeUnions writes the union of each subset of some vectors.
func storeUnions(set instructions, of []vector, table Mem) {
	var store func(index int, union vector, from int)
	store = func(index int, union vector, from int) {
		VMOVUPS(union, table.Offset(index*4*set.lanes()))
		for bit := from; bit < len(of); bit++ {
			store(index|1<<bit, set.or(union, of[bit]), bit+1)
		}
	}
	store(0, set.xor(of[0], of[0]), 0)
}

// lookUp returns the halves of a block that have a diagonal in common with one half.
func lookUp(set instructions, half, tables Mem) (clashes vector) {
	diagonals, shift := GP64(), bits.TrailingZeros(uint(4*set.lanes()))
	MOVL(half, diagonals.As32())
	for table := range tableCount {
		index := GP64()
		RORXQ(U8((table*tableBits-shift)&63), diagonals, index)
		ANDL(U32((1<<tableBits-1)<<shift), index.As32())
		if union := tables.Offset(table<<(tableBits+shift)).Idx(index, 1); table == 0 {
			clashes = load(set, union)
		} else {
			clashes = set.or(union, clashes)
		}
	}
	return clashes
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
