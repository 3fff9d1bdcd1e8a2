package remainder

import (
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/board"
)

// An Estimate is a rough size of a row-by-row search: good to an order of
// magnitude on open boards, and enough to cut work into pieces.
type Estimate struct {
	Left   int     // queens to place
	Nodes  float64 // partial boards
	Boards float64 // solutions
}

// KnightsFactor is about how many times too many nodes [Guess] gives a large search for superqueens.
const KnightsFactor = 16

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

// Size is [Grid.Guess] for the whole grid.
func (g *Grid) Size() Estimate { return g.Guess(g.Masks()) }

// Guess is the function of that name for some of the grid's rows, under its rule.
// Numbered tasks follow the result, so it must never change.
func (g *Grid) Guess(rows []uint64) Estimate {
	if g.strength == queenStrength {
		return Guess(rows)
	}
	e := Estimate{Left: len(rows), Boards: 1}
	for placed, open := range rows {
		root := math.Sqrt(float64(len(rows)-placed) / float64(len(rows)))
		choices := float64(bits.OnesCount64(open))
		for range g.strength {
			choices *= root
		}
		e.Boards = float64(e.Boards * choices)
		e.Nodes += e.Boards
	}
	return e
}

const queenStrength = 4

// strengthOf says how many factors of √(1-s) a rule has in the chance that a square is still open. Lines
// that each need a queen give two, and long ones that do not, one. Short lines and leaps close few squares.
func strengthOf(rule board.Rule) int {
	if rule.Classic() {
		return queenStrength
	}
	const longestStep = 3 // rows and columns together, as a nightrider has
	strength := 2
	if rule.Regions != nil {
		strength += 2
	}
	for _, m := range rule.Piece.Moves() {
		switch {
		case m.Rides && rule.Torus:
			strength += 2
		case m.Rides && m.Down+max(m.Across, -m.Across) <= longestStep:
			strength++
		}
	}
	return strength
}
