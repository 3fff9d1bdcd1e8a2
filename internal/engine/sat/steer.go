package sat

import "github.com/nqueens/nqueens/encode"

// CanSteer reports whether gini can be steered in the cubes of a board of size n, given formulas of our own.
// A full one has a variable for every square, however small its cube.
func CanSteer(n int, full bool) bool { return isKnownGini() && (!full || n*n <= quickSquares) }

// steering orders the decisions in a cube, whose search is over before gini's activities have learnt anything.
// It prefers lines with few squares that attack many others, which saves two fifths of the conflicts.
type steering struct{ lines []tally }

type tally struct{ squares, attacks int }

// promise is in hundredths of a square. Whole numbers keep the order the same on any CPU.
func (t tally) promise() int { return 100*t.attacks/t.squares + 100*(quickSquares-t.squares) }

// set gives each square its first activity, which must be before gini sees any clause.
func (s *steering) set(activity []float64, numbering *encode.Numbering) {
	n := numbering.Problem.N
	s.lines = append(s.lines[:0], make([]tally, 6*n)...)
	rows, cols, rising, falling := s.lines[:n], s.lines[n:], s.lines[2*n:], s.lines[4*n:]
	for _, q := range numbering.Squares {
		rows[q.Row].squares++
		cols[q.Col].squares++
		rising[q.Row+q.Col].squares++
		falling[q.Row-q.Col+n].squares++
	}
	attacks := func(row, col int) int { return rising[row+col].squares + falling[row-col+n].squares }
	for _, q := range numbering.Squares {
		rows[q.Row].attacks += attacks(q.Row, q.Col)
		cols[q.Col].attacks += attacks(q.Row, q.Col)
	}
	// gini's own increments outgrow this after some 170 conflicts, so a hard cube is not held to a bad order.
	const scale = 100
	for i, q := range numbering.Squares {
		line := max(rows[q.Row].promise(), cols[q.Col].promise())
		activity[int(numbering.First)+i] = float64(scale * (10*line + attacks(q.Row, q.Col)))
	}
}
