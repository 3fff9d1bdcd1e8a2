// Package proof defines what a proof is, and checks one. It is meant to be audited: it is short,
// and uses nothing of the engines, the encoder, the prover or package format. From package board it takes only
// types, the number of queens left for a limit, and what defines a rule: a piece's moves, one step of a move, and the regions.
package proof

import (
	"errors"
	"fmt"

	"github.com/nqueens/nqueens/board"
)

// The limits on a problem that has a proof.
const (
	MaxSize = 1_000_000
	MaxLeft = 2000
	// Another rule is laid out on the whole board, with a step for each square and move.
	maxRuledSize = 2000
	maxSteps     = 1 << 25
)

// Takes reports a problem that is past the limits.
func Takes(p board.Problem) error {
	if p.N > MaxSize || p.Left() > MaxLeft {
		return fmt.Errorf("proofs stop at n=%d, and at %d queens left to place", MaxSize, MaxLeft)
	}
	if len(p.Clauses) > 0 {
		return errors.New("a problem with clauses has no proof")
	}
	if !p.Rule.Classic() && (p.N > maxRuledSize || len(p.Rule.Piece.Moves()) > maxSteps/max(p.N*p.N, 1)) {
		return fmt.Errorf("under another rule, proofs stop at n=%d, and at %d for n² times the piece's moves", maxRuledSize, maxSteps)
	}
	return nil
}

// givens are those of a valid problem, as sets.
type givens struct {
	n               int
	queens, blocked map[board.Square]bool
	excluded        []bool // for each line
}

func newGivens(p board.Problem) givens {
	g := givens{p.N, map[board.Square]bool{}, map[board.Square]bool{}, make([]bool, 6*p.N)}
	for _, q := range p.Queens {
		g.queens[q] = true
	}
	for _, s := range p.Blocked {
		g.blocked[s] = true
	}
	for _, d := range p.Diagonals {
		if d.Rising {
			g.excluded[2*p.N+d.Index] = true
		} else {
			g.excluded[4*p.N+d.Index] = true
		}
	}
	return g
}

// rulesOut reports whether a square is blocked or on an excluded diagonal.
func (g givens) rulesOut(s board.Square) bool {
	lines := linesOf(s, g.n)
	return g.excluded[lines[2]] || g.excluded[lines[3]] || g.blocked[s]
}

// OpenSquares returns, in board order, the squares that are not ruled out and that no given queen attacks.
// A given queen's own square may be among them. Every solution of a valid problem stands on these.
func OpenSquares(p board.Problem) (open []board.Square) {
	n, g := p.N, newGivens(p)
	if !p.Rule.Classic() {
		return newRuling(p).openSquares(g)
	}
	queens := make([]int32, 6*n) // for each line
	for q := range g.queens {
		for _, line := range linesOf(q, n) {
			queens[line]++
		}
	}
	var freeColumns []int
	columnOfQueen := make([]int, n)
	for col := range n {
		if queens[n+col] == 0 {
			freeColumns = append(freeColumns, col)
		}
	}
	for _, q := range p.Queens {
		columnOfQueen[q.Row] = q.Col
	}
	for row := range n {
		candidates, own := freeColumns, int32(0)
		if queens[row] > 0 {
			candidates, own = columnOfQueen[row:row+1], 1
		}
		for _, col := range candidates {
			s := board.Square{Row: row, Col: col}
			isOpen := !g.rulesOut(s)
			for _, line := range linesOf(s, n) {
				isOpen = isOpen && queens[line] == own
			}
			if isOpen {
				open = append(open, s)
			}
		}
	}
	return open
}

// linesOf numbers the rows from 0, the columns from n, and the rising and falling diagonals from 2n and 4n.
func linesOf(s board.Square, n int) [4]int {
	return [4]int{s.Row, n + s.Col, 2*n + s.Row + s.Col, 4*n + s.Row - s.Col + n - 1}
}
