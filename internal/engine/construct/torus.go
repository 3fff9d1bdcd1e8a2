package construct

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// A line is the board of a torus whose row r has its queen in column slope·r + start, modulo n.
// For queens, Pólya (1918) showed that a slope of 2 does wherever anything does.
type line struct{ n, slope, start int }

// mostSlopes is far more than the moves of a piece can rule out one by one.
const mostSlopes = 1 << 12

// lineFor returns the one of least slope that solves p. It passes through the first given queen, or else (0, 0).
func lineFor(p board.Problem) (_ line, found bool) {
	if !TakesRule(p.Rule) || len(p.Diagonals)+len(p.Clauses) > 0 {
		return line{}, false
	}
	var through board.Square
	if len(p.Queens) > 0 {
		through = p.Queens[0]
	}
	moves := append(p.Rule.Piece.Moves(), board.Move{Down: 1, Rides: true}) // That one is along a column.
	for slope := range min(p.N, mostSlopes) {
		l := line{p.N, slope, (through.Col + slope*(p.N-through.Row)) % p.N}
		misses := func(s board.Square) bool { return !l.has(s) }
		if !slices.ContainsFunc(moves, l.isAttackedBy) && !slices.ContainsFunc(p.Queens, misses) && !slices.ContainsFunc(p.Blocked, l.has) {
			return l, true
		}
	}
	return line{}, false
}

// SolvesTorus reports whether p is on a torus, and the engine has a board for it.
func SolvesTorus(p board.Problem) bool {
	_, found := lineFor(p)
	return found
}

// TakesRule reports whether a rule other than the classic one may have a formula.
func TakesRule(r board.Rule) bool { return r.Torus && r.Regions == nil }

func (l line) column(row int) int { return (l.slope*row + l.start) % l.n }

func (l line) has(s board.Square) bool { return l.column(s.Row) == s.Col }

// isAttackedBy reports whether a move leads from one queen of the line to another.
func (l line) isAttackedBy(m board.Move) bool {
	drift := ((m.Across-l.slope*m.Down)%l.n + l.n) % l.n
	steps := l.n / gcd(drift, l.n) // The move is back on the line after so many.
	return (m.Rides || steps == 1) && steps*m.Down%l.n != 0
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (l line) list(ctx context.Context, yield func([]board.Board) bool) error {
	b := make(board.Board, l.n)
	for row := range b {
		if row%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		b[row] = l.column(row)
	}
	yield([]board.Board{b})
	return nil
}
