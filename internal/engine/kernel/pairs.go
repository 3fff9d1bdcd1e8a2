package kernel

import "math/bits"

// The portable Finisher gives each lane four bits of a word: two stems for its first row, and above them for its second.

const twos = 0x3333_3333_3333_3333

// wordOf returns the first two lanes, which is all that this Finisher uses of an Ending's vectors.
func wordOf(c *Counts) uint64 { return uint64(c[0]) | uint64(c[1])<<32 }

// nibbleOf returns the lowest bit of a lane. Every fourth nibble goes into one word of a shortCounts.
func nibbleOf(lane int) uint64 { return 1 << (lane%4*16 + lane/4*4) }

// preparePortable keeps, for a column, the rows that are allowed.
func preparePortable(e *Ending, rows []Row, pairs [][2]int) {
	e.top = rows[0]
	var lanesOf, attacking [ClassLines]uint64
	for lane, pair := range pairs {
		lanesOf[pair[0]] |= nibbleOf(lane)
		lanesOf[pair[1]] |= 4 * nibbleOf(lane)
		attacking[pair[1]-pair[0]] |= 15 * nibbleOf(lane)
	}
	for column := range ClassLines {
		e.allowed[column][0] = 0
		for i, row := range rows {
			e.allowed[column][0] |= row.Allowed >> column & 1 << i
		}
		e.allowed[column][1] = e.allowed[column][0]
		e.apart[column][0], e.apart[column][1] = ^uint32(attacking[column]), ^uint32(attacking[column]>>32)
	}
	for half := range e.spread {
		table := &e.spread[half]
		for set := 1; set < 1<<min(max(len(rows)-8*half, 0), 8); set++ {
			table[set] = table[set&(set-1)] | lanesOf[8*half+bits.TrailingZeros(uint(set))]
		}
	}
}

// squares has, for each open column, which of four stems leave each lane's two squares free.
type squares [ClassLines][2]uint64

func finishPortable(b *Buckets, kinds []Kind, e *Ending, _ []Counts) {
	var free squares
	for k := range kinds {
		kind := &kinds[k]
		for stems := b.take(kind); len(stems) > 0; stems = stems[min(4, len(stems)):] {
			// The bucket has room past its stems. One that takes every diagonal stands for none.
			four := [4]uint64(stems[:4])
			for i := range four {
				four[i] |= uint64(int64(len(stems)-1-i) >> 63)
			}
			free.set(0, four[0], four[1], kind.columns[:b.open], e)
			if len(stems) > 2 {
				free.set(1, four[2], four[3], kind.columns[:b.open], e)
				free.countFour(b.open, b.pairs[kind.pairs:], e, b.short)
			} else {
				free.countTwo(b.open, b.pairs[kind.pairs:], e, b.short)
			}
		}
	}
}

// set fills one word of each column from two stems.
func (s *squares) set(word int, x, y uint64, columns []uint8, e *Ending) {
	// Each stem has half of a word. With the falling diagonals reversed, a shift gives the attacked rows of a column.
	rising := (x&0xffff_ffff | y<<32) >> (e.top.Rising & 31)
	falling := bits.Reverse64(x&^0xffff_ffff | y>>32)
	falling = bits.RotateLeft64(falling, int(e.top.Falling)-31)
	low, high := &e.spread[0], &e.spread[1]
	for j, scaled := range columns {
		column := scaled / scale % ClassLines
		rows := wordOf(&e.allowed[column]) &^ (rising>>column | bits.RotateLeft64(falling, int(column)))
		s[j%ClassLines][word&1] = low[uint8(rows)] + high[uint8(rows>>8)] + 2*(low[uint8(rows>>32)]+high[uint8(rows>>40)])
	}
}

// exchangeRows lets each lane's first row and its second change places.
func exchangeRows(word uint64) uint64 { return word&twos<<2 | word>>2&twos }

func (s *squares) countFour(open int, pairs []uint32, e *Ending, table []shortCounts) {
	for j := 1; j < open; j++ {
		x, y := exchangeRows(s[j%ClassLines][0]), exchangeRows(s[j%ClassLines][1])
		for i, pair := range pairs[:j] {
			other := &s[i%ClassLines]
			ways := onesInNibbles(x&other[0]) + onesInNibbles(y&other[1])
			table[pair>>8/scale].add(ways & wordOf(&e.apart[pair/scale%ClassLines]))
		}
		pairs = pairs[j:]
	}
}

func (s *squares) countTwo(open int, pairs []uint32, e *Ending, table []shortCounts) {
	for j := 1; j < open; j++ {
		x := exchangeRows(s[j%ClassLines][0])
		for i, pair := range pairs[:j] {
			table[pair>>8/scale].add(onesInNibbles(x & s[i%ClassLines][0] & wordOf(&e.apart[pair/scale%ClassLines])))
		}
		pairs = pairs[j:]
	}
}

func onesInNibbles(x uint64) uint64 {
	x -= x >> 1 & 0x5555_5555_5555_5555
	return x&twos + x>>2&twos
}

func (c *shortCounts) add(nibbles uint64) {
	const everyFourth = 0x000f_000f_000f_000f
	c[0] += nibbles & everyFourth
	c[1] += nibbles >> 4 & everyFourth
	c[2] += nibbles >> 8 & everyFourth
	c[3] += nibbles >> 12 & everyFourth
}

func widenPortable(b *Buckets, table []Counts) {
	for i := range b.short {
		for w, word := range &b.short[i] {
			counts := (*[4]uint32)(table[i][4*w:])
			counts[0] += uint32(uint16(word))
			counts[1] += uint32(uint16(word >> 16))
			counts[2] += uint32(uint16(word >> 32))
			counts[3] += uint32(word >> 48)
		}
	}
	clear(b.short)
}
