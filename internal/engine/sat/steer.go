package sat

import "github.com/nqueens/nqueens/encode"

// CanSteer reports whether gini can be steered in the cubes of a board of size n, given formulas of our own.
// A full one has a variable for every square, however small its cube.
func CanSteer(n int, full bool) bool { return isKnownGini() && (!full || n*n <= quickSquares) }

// steering orders the decisions in a cube, whose search is over before gini's activities have learnt anything.
// It prefers lines with few squares that attack many others, which saves two fifths of the conflicts.
type steering struct {
	lines   []tally // the rows, and then the columns
	lengths []int   // of the lines of one other kind
	attacks []int   // of each square, along those kinds
}

type tally struct{ squares, attacks int }

// promise is in hundredths of a square. Whole numbers keep the order the same on any CPU.
func (t tally) promise() int { return 100*t.attacks/t.squares + 100*(quickSquares-t.squares) }

// set gives each square its first activity, which must be before gini sees any clause.
func (s *steering) set(activity []float64, numbering *encode.Numbering) {
	n, squares := numbering.Problem.N, numbering.Squares
	s.attacks = append(s.attacks[:0], make([]int, len(squares))...)
	for _, kind := range numbering.Problem.Rule.Lines(n)[2:] {
		s.lengths = append(s.lengths[:0], make([]int, kind.Count)...)
		for _, q := range squares {
			s.lengths[kind.Of(q)]++
		}
		for i, q := range squares {
			s.attacks[i] += s.lengths[kind.Of(q)]
		}
	}
	s.lines = append(s.lines[:0], make([]tally, 2*n)...)
	rows, cols := s.lines[:n], s.lines[n:]
	for i, q := range squares {
		rows[q.Row].squares++
		cols[q.Col].squares++
		rows[q.Row].attacks += s.attacks[i]
		cols[q.Col].attacks += s.attacks[i]
	}
	// gini's own increments outgrow this after some 170 conflicts, so a hard cube is not held to a bad order.
	const scale = 100
	for i, q := range squares {
		line := max(rows[q.Row].promise(), cols[q.Col].promise())
		activity[int(numbering.First)+i] = float64(scale * (10*line + s.attacks[i]))
	}
}
