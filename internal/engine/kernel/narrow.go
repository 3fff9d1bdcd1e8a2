package kernel

import "math/bits"

// First returns the lowest line of a set that is not empty.
func (s LineSet) First() int {
	if s[0] != 0 {
		return bits.TrailingZeros64(s[0])
	}
	return 64 + bits.TrailingZeros64(s[1])
}

func narrowPortable(to, from, closed []Plane, c *Census) {
	*c = Census{None: LineSet{^uint64(0), ^uint64(0)}, AtMostOne: LineSet{^uint64(0), ^uint64(0)}}
	for p := range to {
		to, from, closed := &to[p], &from[p], &closed[p]
		for half := range 2 {
			var some, several uint64
			for line := 64*half + 60; line >= 64*half; line -= 4 {
				open := fourLines(from[line:]) &^ fourLines(closed[line:])
				lines := to[line : line+4]
				lines[0], lines[1], lines[2], lines[3] = uint16(open), uint16(open>>16), uint16(open>>32), uint16(open>>48)
				some, several = some<<4|nonzeroLines(open), several<<4|nonzeroLines(open&((open|topBits)-topBits>>15^^open&topBits))
			}
			c.AtMostOne[half] &^= several | some&^c.None[half]
			c.None[half] &^= some
		}
	}
}

// The portable form works on four lines in a word. This is the top bit of each.
const topBits = 0x8000_8000_8000_8000

func fourLines(l []uint16) uint64 {
	return uint64(l[3])<<48 | uint64(l[2])<<32 | uint64(l[1])<<16 | uint64(l[0])
}

// nonzeroLines returns a bit for each of the four lines that is not 0.
func nonzeroLines(word uint64) uint64 {
	const gather = 1<<45 | 1<<30 | 1<<15 | 1
	return ((word&^topBits + ^uint64(topBits)) | word) & topBits * gather >> 60
}
