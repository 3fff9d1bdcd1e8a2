package kernel

// The portable forms have no branch that depends on the data: they always store,
// and move on only past what is to be kept. A list is its own queue. An entry has a
// Place in its high half and untried squares in its low half; it gives way to the child
// on the first of them, and joins the end again if there are more.

func (r Row) open(place, rising, falling uint32) uint32 {
	return place & r.Allowed &^ (rising>>(r.Rising&31) | falling>>(r.Falling&31))
}

func expandPortable(from *Placements, start, end int, row *Row, to *Placements) {
	r, size := *row, uint(0)
	risings, fallings := from.Rising[start:end], from.Falling[start:end]
	for i, place := range from.Place[start:end] {
		open := r.open(place, risings[i], fallings[i])
		to.Place[size], to.Rising[size], to.Falling[size] = place<<16|open, risings[i], fallings[i]
		size += nonzero(open)
	}
	for i := uint(0); i < size; i++ {
		entry, rising, falling := to.Place[i], to.Rising[i], to.Falling[i]
		queen := entry & -entry
		to.Place[i], to.Rising[i], to.Falling[i] = entry>>16^queen, rising|queen<<(r.Rising&31), falling|queen<<(r.Falling&31)
		to.Place[size], to.Rising[size], to.Falling[size] = entry^queen, rising, falling
		size += nonzero((entry ^ queen) << 16)
	}
	to.Size = int(size)
}

func endPortable(from *Placements, start, end int, e *Ending, l *Leaves) int {
	first, second, distance := e.Rows[0], e.Rows[1], e.Distance&31
	var pairs, leaves uint
	risings, fallings := from.Rising[start:end], from.Falling[start:end]
	for i, place := range from.Place[start:end] {
		low, high := first.open(place, risings[i], fallings[i]), second.open(place, risings[i], fallings[i])
		l.Place[pairs], l.Open[pairs] = (place^e.Flip)<<16, high<<16|low
		pairs += nonzero(low * high)
	}
	for i := uint(0); i < pairs; i++ {
		place, open := l.Place[i], l.Open[i]
		queen := open & -open
		l.Place[pairs], l.Open[pairs] = place, open^queen
		pairs += nonzero((open ^ queen) << 16)
		last := open >> 16 &^ (queen | queen<<distance | queen>>distance)
		l.Index[leaves] = place ^ queen<<16 | last
		leaves += nonzero(last)
	}
	for i := uint(0); i < leaves; i++ {
		entry := l.Index[i]
		queen := entry & -entry
		l.Index[i], l.Index[leaves] = (entry^queen<<16)>>17, entry^queen
		leaves += nonzero((entry ^ queen) << 16)
	}
	return int(leaves)
}

func weighPortable(counts []uint32, weights []uint8) (most uint32) {
	for i, weight := range weights[:len(counts)] {
		most = max(most, counts[i])
		counts[i] *= uint32(weight)
	}
	return most
}

// Add counts each index once.
func (t *Table) Add(indices []uint32) {
	i := 0
	for ; i < len(indices)-7; i += 8 {
		x := (*[8]uint32)(indices[i : i+8 : i+8])
		t[uint16(x[0])]++
		t[uint16(x[1])]++
		t[uint16(x[2])]++
		t[uint16(x[3])]++
		t[uint16(x[4])]++
		t[uint16(x[5])]++
		t[uint16(x[6])]++
		t[uint16(x[7])]++
	}
	for _, x := range indices[i:] {
		t[uint16(x)]++
	}
}

// Sum adds up the counts at the indices. None may be over MaxEntry.
func (t *Table) Sum(indices []uint32) (sum uint64) {
	i := 0
	for ; i < len(indices)-7; i += 8 {
		x := (*[8]uint32)(indices[i : i+8 : i+8])
		sum += uint64(t[uint16(x[0])] + t[uint16(x[1])] + t[uint16(x[2])] + t[uint16(x[3])] + t[uint16(x[4])] + t[uint16(x[5])] + t[uint16(x[6])] + t[uint16(x[7])])
	}
	for _, x := range indices[i:] {
		sum += uint64(t[uint16(x)])
	}
	return sum
}
