package board

import "slices"

// A Symmetry is one of the eight ways to turn or mirror a board, numbered 0 to 7.
// It is a set of the steps below, taken in that order.
type Symmetry uint8

// The steps of a Symmetry.
const (
	Identity  Symmetry = 0
	FlipRows  Symmetry = 1 // top and bottom change places
	FlipCols  Symmetry = 2 // left and right change places
	Transpose Symmetry = 4 // rows and columns change places
)

// The turns that a solution can be kept by. A quarter turn is clockwise.
const (
	HalfTurn    = FlipRows | FlipCols
	QuarterTurn = FlipRows | Transpose
)

// Square returns the image of s on a board of size n.
func (y Symmetry) Square(s Square, n int) Square {
	if y&FlipRows != 0 {
		s.Row = n - 1 - s.Row
	}
	if y&FlipCols != 0 {
		s.Col = n - 1 - s.Col
	}
	if y&Transpose != 0 {
		s.Row, s.Col = s.Col, s.Row
	}
	return s
}

// Board returns the image of b, which must have one queen in each column.
func (y Symmetry) Board(b Board) Board {
	image := make(Board, len(b))
	for row, col := range b {
		s := y.Square(Square{row, col}, len(b))
		image[s.Row] = s.Col
	}
	return image
}

// Keeps reports whether b, which must have one queen in each column, is its own image.
func (y Symmetry) Keeps(b Board) bool {
	for row, col := range b {
		if s := y.Square(Square{row, col}, len(b)); b[s.Row] != s.Col {
			return false
		}
	}
	return true
}

// Least reports whether none of the symmetries maps b to a lexicographically smaller board.
// The board must have one queen in each column.
func (b Board) Least(symmetries []Symmetry) bool {
	for _, y := range symmetries {
		if y != Identity && slices.Compare(y.Board(b), b) < 0 {
			return false
		}
	}
	return true
}

// LeastImage returns the lexicographically least of b and its images under the symmetries.
// The board must have one queen in each column.
func (b Board) LeastImage(symmetries []Symmetry) Board {
	least := b
	for _, y := range symmetries {
		if image := y.Board(b); slices.Compare(image, least) < 0 {
			least = image
		}
	}
	return least
}

// Symmetries returns the symmetries that map the given queens onto themselves,
// and likewise the squares that are ruled out, the piece's moves and the regions. With
// clauses there is only Identity, which always comes first. The problem must be valid.
func (p Problem) Symmetries() []Symmetry {
	if len(p.Clauses) > 0 {
		return []Symmetry{Identity}
	}
	queens, out := setOf(p.Queens), p.ruledOut()
	var kept []Symmetry
	for y := range Symmetry(8) {
		losesQueen := func(s Square) bool { return !queens[y.Square(s, p.N)] }
		losesBlock := func(s Square) bool { return !out.has(y.Square(s, p.N)) }
		losesDiagonal := func(d Diagonal) bool { return !out.hasImage(y, d) }
		if !slices.ContainsFunc(p.Queens, losesQueen) && !slices.ContainsFunc(p.Blocked, losesBlock) &&
			!slices.ContainsFunc(p.Diagonals, losesDiagonal) && p.Rule.isKeptBy(y) {
			kept = append(kept, y)
		}
	}
	return kept
}

// hasImage reports whether all of d's image is ruled out, as a diagonal or square by square.
func (r ruledOut) hasImage(y Symmetry, d Diagonal) bool {
	top, bottom := d.Ends(r.n)
	ofTop, ofBottom := y.Square(top, r.n).Diagonals(r.n), y.Square(bottom, r.n).Diagonals(r.n)
	for i, through := range ofTop {
		if through == ofBottom[i] && r.diagonals[through] {
			return true
		}
	}
	for row := top.Row; row <= bottom.Row; row++ {
		if !r.has(y.Square(d.at(row, r.n), r.n)) {
			return false
		}
	}
	return true
}
