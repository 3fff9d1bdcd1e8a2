package kernel

import "math/bits"

// The portable Finisher gives each lane four bits of a word, one for each of four stems.

// nibbleOf returns the lowest bit of a lane. Every fourth nibble goes into one word of a shortCounts.
func nibbleOf(lane int) uint64 { return 1 << (lane%4*16 + lane/4*4) }

// preparePortable keeps the allowed rows of a column in lane 0, and a word of apart in lanes 0 and 1.
func preparePortable(e *Ending, rows []Row, pairs [][2]int) {
	e.top = rows[0]
	var lanesOf [ClassLines][2]uint64
	var attacking [ClassLines]uint64
	for lane, pair := range pairs {
		lanesOf[pair[0]][0] |= nibbleOf(lane)
		lanesOf[pair[1]][1] |= nibbleOf(lane)
		attacking[pair[1]-pair[0]] |= 15 * nibbleOf(lane)
	}
	for column := range ClassLines {
		e.allowed[column][0] = 0
		for i, row := range rows {
			e.allowed[column][0] |= row.Allowed >> column & 1 << i
		}
		e.apart[column][0], e.apart[column][1] = ^uint32(attacking[column]), ^uint32(attacking[column]>>32)
	}
	for half := range e.spread {
		table := &e.spread[half]
		for set := 1; set < 1<<min(max(len(rows)-8*half, 0), 8); set++ {
			rest, row := table[set&(set-1)], lanesOf[8*half+bits.TrailingZeros(uint(set))]
			table[set] = [2]uint64{rest[0] | row[0], rest[1] | row[1]}
		}
	}
}

// squares has, for each open column, the stems that leave each lane's first and second square free.
type squares [ClassLines][2]uint64

func finishPortable(b *Buckets, kinds []Kind, e *Ending, _ []Counts) {
	for k := range kinds {
		kind := &kinds[k]
		columns := kind.columns[:b.open]
		for stems := b.take(kind); len(stems) > 0; stems = stems[min(4, len(stems)):] {
			var free squares
			for _, stem := range stems[:min(4, len(stems))] {
				free.add(stem, columns, e)
			}
			free.count(len(columns), b.pairs[kind.pairs:], e, b.short)
		}
	}
}

func (s *squares) add(stem uint64, columns []uint8, e *Ending) {
	// With the falling diagonals reversed, a shift of either word gives the attacked rows of a column.
	rising := uint32(stem) >> (e.top.Rising & 31)
	falling := uint64(bits.Reverse32(uint32(stem>>32))) << (e.top.Falling & 31)
	for j, scaled := range columns {
		column := scaled / scale % ClassLines
		rows := e.allowed[column][0] &^ (rising>>column | uint32(falling<<column>>31))
		low, high, free := &e.spread[0][uint8(rows)], &e.spread[1][uint8(rows>>8)], &s[j%ClassLines]
		free[0] = 2*free[0] + low[0] + high[0]
		free[1] = 2*free[1] + low[1] + high[1]
	}
}

func (s *squares) count(open int, pairs []uint32, e *Ending, table []shortCounts) {
	const everyFourth = 0x000f_000f_000f_000f
	for j := 1; j < open; j++ {
		first, second := s[j%ClassLines][0], s[j%ClassLines][1]
		for i, pair := range pairs[:j] {
			other, apart := &s[i%ClassLines], &e.apart[pair/scale%ClassLines]
			ways := onesInNibbles(first&other[1], second&other[0]) & (uint64(apart[0]) | uint64(apart[1])<<32)
			counts := &table[pair>>8/scale]
			counts[0] += ways & everyFourth
			counts[1] += ways >> 4 & everyFourth
			counts[2] += ways >> 8 & everyFourth
			counts[3] += ways >> 12 & everyFourth
		}
		pairs = pairs[j:]
	}
}

// onesInNibbles counts the bits in each nibble of two words together.
func onesInNibbles(x, y uint64) uint64 {
	const ones, twos = 0x5555_5555_5555_5555, 0x3333_3333_3333_3333
	x -= x >> 1 & ones
	y -= y >> 1 & ones
	return x&twos + x>>2&twos + y&twos + y>>2&twos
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
