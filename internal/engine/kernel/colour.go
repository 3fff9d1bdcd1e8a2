package kernel

// The portable forms have no branch that depends on the data: they always store,
// and move on only past what is to be kept. A list is its own queue. An entry has a
// Place in its high half and untried squares in its low half; it gives way to the child
// on the first of them, and joins the end again if there are more.

// Append adds placements with these diagonals, which all get the same Place.
func (p *Placements) Append(place uint32, rising, falling []uint32) {
	copy(p.Rising[p.Size:], rising)
	copy(p.Falling[p.Size:], falling)
	places := p.Place[p.Size:][:len(rising)]
	for i := range places {
		places[i] = place
	}
	p.Size += len(rising)
	*(*[maxLanes]uint32)(p.Place[p.Size:]) = [maxLanes]uint32{}
}

// Open returns the columns in which a placement leaves the row a square.
func (r Row) Open(place, rising, falling uint32) uint32 {
	return place & r.Allowed &^ (rising>>(r.Rising&31) | falling>>(r.Falling&31))
}

func expandPortable(from *Placements, start, end int, row *Row, to *Placements) {
	r, size := *row, uint(0)
	risings, fallings := from.Rising[start:end], from.Falling[start:end]
	for i, place := range from.Place[start:end] {
		open := r.Open(place, risings[i], fallings[i])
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
