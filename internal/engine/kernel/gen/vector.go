package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.VecVirtual

// instructions is what differs between AVX2 and AVX-512. Lanes are 32 bits wide.
type instructions interface {
	name() string
	lanes() int
	vector() vector
	// begin comes first in each function, and loads what the others rely on.
	begin() instructions
	// operand returns a kernel.Lanes in a form that an instruction can read.
	operand(lanes Mem) Op
	// shifts returns left shifted up, and right shifted down, by a Plan.Distance.
	shifts(distance Op, left, right vector) (vector, vector)
	ones() vector
	and(a, b Op) vector
	or(a, b Op) vector
	xor(a, b Op) vector
	// without returns the bits of from that are in none of a, b and c.
	without(from Op, a, b, c vector) vector
	// neither returns the bits of from that are in neither a nor b, and may overwrite a.
	neither(from, a, b vector) vector
	nonzero(v vector) selection
	intersect(a, b vector) selection
	isZero(v vector) selection
	nonzeroAndEqual(v, a vector, b Op) selection
	copySelection(from, to selection)
	// compressor returns a function that stores the selected lanes of a vector
	// next to each other, and anything after them.
	compressor(selection) func(v vector, to Mem)
	// advance adds the number of selected lanes to index.
	advance(index reg.Register, by selection)
}

// A selection is a set of lanes, in whatever form suits the instructions.
type selection reg.Register

// apply returns the result of a three-operand instruction in a new register.
func apply(set instructions, instruction func(...Op), a, b Op) vector {
	result := set.vector()
	instruction(a, b, result)
	return result
}

func load(set instructions, from Mem) vector {
	v := set.vector()
	VMOVUPS(from, v)
	return v
}

type avx2 struct {
	shuffles Mem
	table    reg.Register
	zero     vector
}

// newAVX2 writes the table that stands in for a compress instruction: for each
// set of lanes to keep, their indices.
func newAVX2() avx2 {
	shuffles := GLOBL("shuffles", RODATA|NOPTR)
	for keep := range 256 {
		var indices [8]uint64
		kept := indices[:0]
		for lane := range uint64(8) {
			if keep>>lane&1 != 0 {
				kept = append(kept, lane)
			}
		}
		for i := 0; i < 8; i += 2 {
			DATA(32*keep+4*i, U64(indices[i]|indices[i+1]<<32))
		}
	}
	return avx2{shuffles: shuffles}
}

func (avx2) name() string         { return "AVX2" }
func (avx2) lanes() int           { return 8 }
func (avx2) vector() vector       { return YMM() }
func (avx2) operand(lanes Mem) Op { return lanes }

func (s avx2) begin() instructions {
	s.table, s.zero = GP64(), YMM()
	LEAQ(s.shuffles, s.table)
	VPXOR(s.zero, s.zero, s.zero)
	return s
}

// One count for all lanes is faster than a count for each on some CPUs.
func (s avx2) shifts(distance Op, left, right vector) (vector, vector) {
	return apply(s, VPSLLD, distance, left), apply(s, VPSRLD, distance, right)
}

func (s avx2) ones() vector { return apply(s, VPCMPEQD, s.zero, s.zero) }

func (s avx2) and(a, b Op) vector { return s.apply(VPAND, a, b) }
func (s avx2) or(a, b Op) vector  { return s.apply(VPOR, a, b) }
func (s avx2) xor(a, b Op) vector { return s.apply(VPXOR, a, b) }

// apply suits the instructions that have only one form, and so another Go type.
func (s avx2) apply(instruction func(a, b, result Op), a, b Op) vector {
	return apply(s, func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }, a, b)
}

func (s avx2) without(from Op, a, b, c vector) vector {
	result := s.or(s.or(a, b), c)
	VPANDN(from, result, result)
	return result
}

func (s avx2) neither(from, a, b vector) vector { return s.apply(VPANDN, from, s.or(a, b)) }
func (s avx2) intersect(a, b vector) selection  { return s.nonzero(s.and(a, b)) }

func (s avx2) nonzeroAndEqual(v, a vector, b Op) selection {
	return s.nonzero(s.and(apply(s, VPCMPEQD, b, a), v))
}

// An AVX2 selection has a bit for each lane, times the size of a shuffle.
func (s avx2) isZero(v vector) selection {
	keep := GP64()
	VMOVMSKPS(apply(s, VPCMPEQD, s.zero, v), keep.As32())
	SHLL(U8(5), keep.As32())
	return keep
}

func (s avx2) nonzero(v vector) selection {
	keep := s.isZero(v)
	XORQ(U32(0xff<<5), keep)
	return keep
}

func (avx2) copySelection(from, to selection) { MOVQ(from, to) }

func (s avx2) compressor(keep selection) func(vector, Mem) {
	shuffle := load(s, Mem{Base: s.table, Index: keep, Scale: 1})
	return func(v vector, to Mem) { VMOVDQU(apply(s, VPERMD, v, shuffle), to) }
}

func (s avx2) advance(index reg.Register, keep selection) {
	count := GP64()
	POPCNTQ(keep, count)
	ADDQ(count, index)
}

// avx512 needs AVX-512F, VL, BW and DQ, which every AVX-512 CPU but the Xeon Phi has.
type avx512 struct{}

func (avx512) name() string          { return "AVX512" }
func (avx512) lanes() int            { return 16 }
func (avx512) vector() vector        { return ZMM() }
func (s avx512) begin() instructions { return s }
func (s avx512) and(a, b Op) vector  { return apply(s, VPANDD, a, b) }
func (s avx512) or(a, b Op) vector   { return apply(s, VPORD, a, b) }
func (s avx512) xor(a, b Op) vector  { return apply(s, VPXORD, a, b) }

func (avx512) operand(lanes Mem) Op {
	v := ZMM()
	VPBROADCASTD(lanes, v)
	return v
}

func (s avx512) shifts(distance Op, left, right vector) (vector, vector) {
	return apply(s, VPSLLVD, distance, left), apply(s, VPSRLVD, distance, right)
}

func (avx512) ones() vector {
	bits, v := GP32(), ZMM()
	MOVL(I32(-1), bits)
	VPBROADCASTD(bits, v)
	return v
}

func (s avx512) without(from Op, a, b, c vector) vector {
	result := s.or(a, b)
	VPTERNLOGD(U8(thirdAlone), from, c, result)
	return result
}

const thirdAlone = 0x02 // the truth table of !x & !y & z

func (avx512) neither(from, a, b vector) vector {
	VPTERNLOGD(U8(thirdAlone), from, b, a)
	return a
}

func (s avx512) nonzero(v vector) selection { return s.intersect(v, v) }

func (avx512) intersect(a, b vector) selection {
	keep := K()
	VPTESTMD(a, b, keep)
	return keep
}

func (avx512) nonzeroAndEqual(v, a vector, b Op) selection {
	keep := K()
	VPTESTMD(v, v, keep)
	VPCMPEQD(b, a, keep, keep)
	return keep
}

func (avx512) isZero(v vector) selection {
	keep := K()
	VPTESTNMD(v, v, keep)
	return keep
}

func (avx512) copySelection(from, to selection) { KMOVW(from, to) }

func (avx512) compressor(keep selection) func(vector, Mem) {
	return func(v vector, to Mem) {
		// Compressing into memory, or with zeroing, is slow on some CPUs. The copy is free.
		packed := ZMM()
		VMOVDQA32(v, packed)
		VPCOMPRESSD(v, keep, packed)
		VMOVDQU32(packed, to)
	}
}

func (avx512) advance(index reg.Register, keep selection) {
	count := GP64()
	KMOVW(keep, count.As32())
	POPCNTQ(count, count)
	ADDQ(count, index)
}
