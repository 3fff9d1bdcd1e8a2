package remainder

import "math/bits"

// An Estimate is a rough size of a row-by-row search: good to an order of
// magnitude on open boards, and enough to cut work into pieces.
type Estimate struct {
	Left   int     // queens to place
	Nodes  float64 // partial boards
	Boards float64 // solutions
}

// Guess estimates a search from the open squares of its rows. When a share s
// of the queens stands, a square is taken to be still open with chance (1-s)²:
// one factor for its column, and one for its two diagonals.
//
// The order of boards follows the result, so it must be the same on every CPU.
// The conversion stops a compiler from fusing the multiplication with the sum.
func Guess[Mask uint32 | uint64](rows []Mask) Estimate {
	e := Estimate{Left: len(rows), Boards: 1}
	scale := 1 / float64(len(rows)*len(rows))
	for placed, open := range rows {
		left := len(rows) - placed
		e.Boards = float64(e.Boards * float64(bits.OnesCount64(uint64(open))*left*left) * scale)
		e.Nodes += e.Boards
	}
	return e
}
