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
		stepTrails(from, to, plan, false)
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

// stepTrails moves the trails to where a portable step is about to move their boards.
func stepTrails(from, to *Level, plan *Plan, knights bool) {
	allowed, distance := plan.Allowed[0][0], plan.Distance[0][0]&31
	kept, children := uint(from.FirstTaken()), uint(to.Size)
	for i := kept; i < uint(from.Size); i++ {
		low, high, open := from.TrailLow[i], from.TrailHigh[i], from.Open[i]
		queen := open & -open
		from.TrailLow[kept], from.TrailHigh[kept] = low, high
		kept += nonzero(open ^ queen)
		to.TrailLow[children] = low<<TrailBits | uint32(bits.TrailingZeros32(queen))
		to.TrailHigh[children] = high<<TrailBits | low>>(32-TrailBits)
		attacked := from.Cols[i] | queen | (from.Left[i]|queen)<<distance | (from.Right[i]|queen)>>distance
		if knights {
			attacked |= from.Leaps[i] | aside(queen, plan.Leap[0][0])
		}
		children += nonzero(allowed &^ attacked)
	}
}

// stepKnightsPortable is stepPortable with knight's moves.
func stepKnightsPortable(from, to *Level, plan *Plan) {
	const mask = capacity - 1
	if plan.Trail {
		stepTrails(from, to, plan, true)
	}
	allowed, distance := plan.Allowed[0][0], plan.Distance[0][0]&31
	near, far := plan.Leap[0][0], plan.Leap[1][0]
	end := uint(from.Size)
	kept, children := uint(from.FirstTaken()), uint(to.Size)
	for i := kept; i < end; i++ {
		cols, left, right, open := from.Cols[i&mask], from.Left[i&mask], from.Right[i&mask], from.Open[i&mask]
		leaps, untried := from.Leaps[i&mask], open&(open-1)
		from.Cols[kept&mask], from.Left[kept&mask], from.Right[kept&mask], from.Open[kept&mask] = cols, left, right, untried
		from.Leaps[kept&mask] = leaps
		kept += nonzero(untried)
		queen := open ^ untried
		cols, left, right = cols|queen, (left|queen)<<distance, (right|queen)>>distance
		open = allowed &^ (cols | left | right | leaps | aside(queen, near))
		to.Cols[children&mask], to.Left[children&mask], to.Right[children&mask], to.Open[children&mask] = cols, left, right, open
		to.Leaps[children&mask] = aside(queen, far)
		children += nonzero(open)
	}
	from.Size, to.Size = int(kept), int(children)
}

// aside returns the squares so many columns to either side of a queen.
func aside(queen uint32, columns uint64) uint32 { return queen<<(columns&31) | queen>>(columns&31) }

func nonzero(v uint32) uint { return uint(-uint64(v) >> 63) }
