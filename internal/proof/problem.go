// Package proof defines what a proof is, and checks one. It is meant to be audited: it is short,
// and uses nothing of the engines, the encoder or the prover. From package board it takes only types.
package proof

import "github.com/nqueens/nqueens/board"

// The limits on a problem that has a proof.
const (
	MaxSize = 1_000_000
	MaxLeft = 2000
)

// OpenSquares returns, in board order, the squares that are not ruled out and that no given queen attacks.
// A given queen's own square may be among them. Every solution of a valid problem stands on these.
func OpenSquares(p board.Problem) (open []board.Square) {
	n := p.N
	given, blocked := map[board.Square]bool{}, map[board.Square]bool{}
	queens, excluded := make([]int32, 6*n), make([]bool, 6*n) // for each line
	for _, q := range p.Queens {
		if !given[q] {
			for _, line := range linesOf(q, n) {
				queens[line]++
			}
		}
		given[q] = true
	}
	for _, s := range p.Blocked {
		blocked[s] = true
	}
	for _, d := range p.Diagonals {
		if d.Rising {
			excluded[2*n+d.Index] = true
		} else {
			excluded[4*n+d.Index] = true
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
			isOpen := !blocked[s]
			for _, line := range linesOf(s, n) {
				isOpen = isOpen && queens[line] == own && !excluded[line]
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
