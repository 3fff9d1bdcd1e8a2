//go:build !purego

package kernel

// prepareAVX512 gives a lane two words, each for 8 stems, with a byte for each row.
func prepareAVX512(e *Ending, rows []Row, pairs [][2]int) {
	// Turned on their side, the stems have 8 diagonals of the first 8 stems, then those of the other 8, and so on.
	bytesOf := func(diagonal uint32) uint32 { return (diagonal/8*16+diagonal%8)*0x0001_0001 + 0x0008_0000 }
	clear(e.allowed[:])
	for lane, pair := range pairs {
		first, second := rows[pair[0]], rows[pair[1]]
		for column := range uint32(ClassLines) {
			e.rising[column][lane] = bytesOf(first.Rising+column) | bytesOf(second.Rising+column)<<8
			e.falling[column][lane] = bytesOf(first.Falling+column) | bytesOf(second.Falling+column)<<8
			e.allowed[column][lane] = (first.Allowed>>column&1 | second.Allowed>>column&1<<8) * 0x00ff_00ff
			e.apart[column][lane] = 0xffff_ffff
		}
		e.apart[pair[1]-pair[0]][lane] = 0
	}
}

// prepareAVX2 gives a lane two bytes, one for each row, with a bit for each of 4 stems.
// In rising it has the shuffle that picks the lanes' rows from a column, and apart has factors.
func prepareAVX2(e *Ending, rows []Row, pairs [][2]int) {
	const nothing = 0x80 // in a shuffle
	e.top = rows[0]
	clear(e.apart[:])
	clear(e.rising[:])
	for lane, pair := range pairs {
		for column := range ClassLines {
			pick := func(row int) uint32 { return uint32(row) | ^rows[row].Allowed>>column&1*nothing }
			e.rising[column][lane/2] |= (pick(pair[0]) | pick(pair[1])<<8) << (lane % 2 * 16)
			if column != pair[1]-pair[0] {
				e.apart[column][lane/2] |= 0x0101 << (lane % 2 * 16)
			}
		}
	}
}
