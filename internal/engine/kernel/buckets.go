package kernel

import "math/bits"

// MostHeld is the most that a count may gain between two calls of Widen.
const MostHeld = 1<<16 - 1

// NewBuckets returns empty buckets for a colour that takes so many of some columns, at least two.
// Every Place starts as all. For each set of columns, cellOf has its cell in a table of that many.
// They take one list of stems, or two that are twins.
func NewBuckets(all, columns uint32, queens int, cellOf []uint16, cells, lists int) *Buckets {
	b := &Buckets{
		cursors: make([]uint32, (lists-1)*Twin/2+int(all/2)+1),
		lists:   lists,
		open:    bits.OnesCount32(columns) - queens + 2,
		short:   make([]shortCounts, cells),
		scratch: new(scratch),
	}
	for taken := range all + 1 {
		if taken&^columns == 0 && bits.OnesCount32(taken) == queens-2 {
			b.addKind(all&^taken, taken, columns&^taken, cellOf)
		}
	}
	b.pairs = append(b.pairs, 0) // They are read two at a time.
	b.stems = make([]uint64, len(b.Kinds)*b.lists*bucketRoom)
	return b
}

func (b *Buckets) addKind(place, taken, open uint32, cellOf []uint16) {
	kind := Kind{
		index: place / 2,
		empty: 1<<31 - Depth<<slotBits + uint32(len(b.Kinds)*b.lists*bucketRoom),
		pairs: uint32(len(b.pairs)),
	}
	for j := range b.open {
		column := bits.Len32(open) - 1
		open ^= 1 << column
		kind.columns[j] = uint8(column * scale)
		for _, other := range kind.columns[:j] {
			cell := uint32(cellOf[taken|1<<column|1<<(other/scale)])
			b.pairs = append(b.pairs, cell*scale<<8|uint32(other-kind.columns[j]))
		}
	}
	for list := range uint32(b.lists) {
		b.cursors[kind.index+list*Twin/2] = kind.empty + list*bucketRoom
	}
	b.Kinds = append(b.Kinds, kind)
}

// KindOf returns just the kind of a stem with this Place.
func (b *Buckets) KindOf(place uint32) []Kind {
	return b.Kinds[int(slotOf(b.cursors[place/2]))/(b.lists*bucketRoom):][:1]
}

func slotOf(cursor uint32) uint32 { return cursor & (1<<slotBits - 1) }

func dealPortable(from *Placements, start int, b *Buckets) int {
	stems, cursors := b.stems, b.cursors
	places := from.Place[:from.Size]
	for i := start; i < len(places); i++ {
		cursor := &cursors[places[i]/2]
		stems[slotOf(*cursor)] = uint64(from.Falling[i])<<32 | uint64(from.Rising[i])
		*cursor += cursorStep
		if int32(*cursor) < 0 {
			return i
		}
	}
	return len(places)
}

// take empties a bucket, and returns what it held.
func (b *Buckets) take(kind *Kind) []uint64 {
	cursor := b.cursors[kind.index]
	b.cursors[kind.index] = kind.empty
	return b.stems[slotOf(kind.empty):slotOf(cursor)]
}
