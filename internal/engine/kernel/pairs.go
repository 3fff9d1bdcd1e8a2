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

// squares has, for each open column, which of two stems leave each lane's two squares free.
type squares [ClassLines]uint64

// inLines is a mask that spares the test of an index's bounds.
const inLines = ClassLines - 1

func finishPortable(b *Buckets, kinds []Kind, e *Ending, _ []Counts) {
	var free [2]squares
	for k := range kinds {
		kind := &kinds[k]
		columns, pairs := kind.columns[:b.open], b.pairs[kind.pairs:]
		stems := b.take(kind)
		if len(stems)%2 == 1 { // The bucket has room for one that takes every diagonal.
			stems = append(stems, 1<<64-1)
		}
		for ; len(stems) >= 4; stems = stems[4:] {
			free[0].set(stems[0], stems[1], columns, e)
			free[1].set(stems[2], stems[3], columns, e)
			for j, at := 1, 0; j < len(columns); j, at = j+1, at+j {
				countFour(&free, pairs[at:][:j], e, b.short)
			}
		}
		if len(stems) == 2 {
			free[0].set(stems[0], stems[1], columns, e)
			for j, at := 1, 0; j < len(columns); j, at = j+1, at+j {
				countTwo(&free[0], pairs[at:][:j], e, b.short)
			}
		}
	}
}

func (s *squares) set(x, y uint64, columns []uint8, e *Ending) {
	// Each stem has half of a word. With the falling diagonals reversed, a shift gives the attacked rows of a column.
	rising := (x&0xffff_ffff | y<<32) >> (e.top.Rising & 31)
	falling, fallingShift := bits.Reverse64(x&^0xffff_ffff|y>>32), uint8(31-e.top.Falling)
	for j, scaled := range columns {
		column := scaled / scale & inLines
		s[j&inLines] = wordOf(&e.allowed[column]) &^ (rising>>column | falling>>((fallingShift-column)&63))
	}
	for j := range columns {
		rows := s[j&inLines]
		first := e.spread[0][uint8(rows)] + e.spread[1][uint8(rows>>8)]
		second := e.spread[0][uint8(rows>>32)] + e.spread[1][uint8(rows>>40)]
		s[j&inLines] = first + 2*second
	}
}

// exchangeRows lets each lane's first row and its second change places.
func exchangeRows(word uint64) uint64 { return word&twos<<2 | word>>2&twos }

// countFour pairs one column with all those before it, which are as many as the pairs.
func countFour(free *[2]squares, pairs []uint32, e *Ending, table []shortCounts) {
	x, y := exchangeRows(free[0][len(pairs)&inLines]), exchangeRows(free[1][len(pairs)&inLines])
	for i, pair := range pairs {
		ways := onesInNibbles(x&free[0][i&inLines]) + onesInNibbles(y&free[1][i&inLines])
		table[pair>>8/scale].add(ways & wordOf(&e.apart[pair/scale&inLines]))
	}
}

func countTwo(free *squares, pairs []uint32, e *Ending, table []shortCounts) {
	x := exchangeRows(free[len(pairs)&inLines])
	for i, pair := range pairs {
		table[pair>>8/scale].add(onesInNibbles(x & free[i&inLines] & wordOf(&e.apart[pair/scale&inLines])))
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
