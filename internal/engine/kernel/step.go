package kernel

import "math/bits"

// Repeat returns v in every lane.
func Repeat(v uint32) Lanes { return Lanes{v, v, v, v, v, v, v, v} }

// FirstTaken returns where the boards that the next Step takes begin: about a
// Batch from the end, where vector loads are aligned.
func (l *Level) FirstTaken() int { return max(l.Size-Batch+maxLanes-1, 0) &^ (maxLanes - 1) }

// stepPortable has no branch that depends on the data: it always stores, and
// moves on only if the board is to be kept. Without vectors, looking further
// than the next row costs more than it saves. The masks spare bounds checks.
func stepPortable(from, to *Level, plan *Plan) {
	const mask = capacity - 1
	if plan.Trail {
		stepTrails(from, to, plan)
	}
	allowed, distance := plan.Allowed[0][0], plan.Distance[0][0]&31
	end := uint(from.Size)
	kept, children := uint(from.FirstTaken()), uint(to.Size)
	for i := kept; i < end; i++ {
		cols, left, right, open := from.Cols[i&mask], from.Left[i&mask], from.Right[i&mask], from.Open[i&mask]
		untried := open & (open - 1)
		from.Cols[kept&mask], from.Left[kept&mask], from.Right[kept&mask], from.Open[kept&mask] = cols, left, right, untried
		kept += nonzero(untried)
		queen := open ^ untried
		cols, left, right = cols|queen, (left|queen)<<distance, (right|queen)>>distance
		open = allowed &^ (cols | left | right)
		to.Cols[children&mask], to.Left[children&mask], to.Right[children&mask], to.Open[children&mask] = cols, left, right, open
		children += nonzero(open)
	}
	from.Size, to.Size = int(kept), int(children)
}

// stepTrails moves the trails to where stepPortable is about to move their boards.
func stepTrails(from, to *Level, plan *Plan) {
	allowed, distance := plan.Allowed[0][0], plan.Distance[0][0]&31
	kept, children := uint(from.FirstTaken()), uint(to.Size)
	for i := kept; i < uint(from.Size); i++ {
		low, high, open := from.TrailLow[i], from.TrailHigh[i], from.Open[i]
		queen := open & -open
		from.TrailLow[kept], from.TrailHigh[kept] = low, high
		kept += nonzero(open ^ queen)
		to.TrailLow[children] = low<<TrailBits | uint32(bits.TrailingZeros32(queen))
		to.TrailHigh[children] = high<<TrailBits | low>>(32-TrailBits)
		children += nonzero(allowed &^ (from.Cols[i] | queen | (from.Left[i]|queen)<<distance | (from.Right[i]|queen)>>distance))
	}
}

func nonzero(v uint32) uint { return uint(-uint64(v) >> 63) }
