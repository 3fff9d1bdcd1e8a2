package testkit

import (
	"fmt"
	"math/rand/v2"

	"github.com/nqueens/nqueens/board"
)

// Piece returns the piece of a name that is known to be right.
func Piece(name string) board.Piece {
	piece, err := board.ParsePiece(name)
	if err != nil {
		panic(err)
	}
	return piece
}

// Rule returns a rule for a board of size n. Most are weak enough to leave small boards some solutions.
func Rule(r *rand.Rand, n int) board.Rule {
	name := []string{"rook", "rook", "rook", "semiqueen", "semiqueen", "queen"}[r.IntN(6)]
	for range r.IntN(3) {
		a, b := r.IntN(4), 1+r.IntN(n+1)
		name += []string{"+king", "+knight", "+nightrider", fmt.Sprintf("+leaper:%d,%d", a, b), fmt.Sprintf("+rider:%d,%d", a, b)}[r.IntN(5)]
	}
	rule := board.Rule{Piece: Piece(name), Torus: r.IntN(3) == 0}
	if r.IntN(4) == 0 {
		rule.Regions = Regions(r, n)
	}
	return rule
}

// Regions returns scattered ones, or bands that some symmetries keep.
func Regions(r *rand.Rand, n int) *board.Regions {
	numbers, sort := make([]int, n*n), r.IntN(4)
	for i := range numbers {
		numbers[i] = []int{r.IntN(n), r.IntN(n), (i/n + i%n) % n, (i/n + i%n/2*2) % n}[sort]
	}
	if sort < 2 {
		for region, square := range r.Perm(n * n)[:n] {
			numbers[square] = region
		}
	}
	regions, err := board.NumberedRegions(n, numbers)
	if err != nil {
		panic(err)
	}
	return regions
}

// Ruled is like [Problem], under a random rule. A third have no givens, and one in eight has clauses.
func Ruled(r *rand.Rand, n int) board.Problem {
	p := board.Problem{N: n}
	if r.IntN(3) > 0 {
		p = Problem(r, n)
	}
	p.Rule = Rule(r, n)
	square := func() board.Square { return board.Square{Row: r.IntN(n), Col: r.IntN(n)} }
	if r.IntN(8) == 0 {
		p.Clauses = []board.Clause{{Queen: []board.Square{square(), square(), square()}, Empty: []board.Square{square()}}, {Empty: []board.Square{square(), square()}}}
	}
	return p
}
