package kernel

import "math/bits"

func extendPortable(h *Halves, set, columns uint32, at int) int {
	shared, own, length := h.Shared[at:], h.Own[at:], uint(0)
	for ; columns != 0; columns &= columns - 1 {
		from, queen := h.Lists[set^columns&-columns], h.Squares[bits.TrailingZeros32(columns)%32]
		fromOwn := h.Own[from.Start:][:from.Length]
		for i, s := range h.Shared[from.Start:][:from.Length] {
			o := fromOwn[i]
			shared[length], own[length] = s|queen.Shared, o|queen.Own
			length += 1 - nonzero(s&queen.Shared|o&queen.Own)
		}
	}
	return int(length)
}

func clashesPortable(a, b []uint32, _ *Tables) (clashes uint64) {
	for _, x := range a {
		for _, y := range b {
			clashes += uint64(nonzero(x & y))
		}
	}
	return clashes
}
