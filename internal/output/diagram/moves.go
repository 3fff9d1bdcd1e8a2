package diagram

import (
	"math"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// moves are the attacks of a rule on one board.
type moves struct {
	n     int
	rule  board.Rule
	lines []board.Lines
	leaps []board.Move // each with its opposite
}

func newMoves(p board.Problem) moves {
	m := moves{n: p.N, rule: p.Rule, lines: p.Rule.Lines(p.N)}
	for _, leap := range p.Rule.Leaps(p.N) {
		m.leaps = append(m.leaps, leap, leap.Back())
	}
	return m
}

// reach returns a test for the squares that some queens stand on or attack.
func (m moves) reach(queens []board.Square) func(board.Square) bool {
	taken, targets := make([][]bool, len(m.lines)), map[board.Square]bool{}
	for i, kind := range m.lines {
		taken[i] = make([]bool, kind.Count)
		for _, q := range queens {
			taken[i][kind.Of(q)] = true
		}
	}
	for _, q := range queens {
		for _, leap := range m.leaps {
			target, _ := m.rule.Step(q, leap, m.n)
			targets[target] = true
		}
	}
	return func(s board.Square) bool {
		for i, kind := range m.lines {
			if taken[i][kind.Of(s)] {
				return true
			}
		}
		return targets[s]
	}
}

// path returns the way from a square to one that it attacks, and otherwise nil. On a torus it may run past the edges.
func (m moves) path(from, to board.Square) []Point {
	if from == to {
		return nil
	}
	for _, kind := range m.lines {
		if kind.Of(from) != kind.Of(to) {
			continue
		}
		if m.rule.Torus && kind.Move.Rides {
			to = m.unwrapped(from, to, kind.Move)
		}
		return []Point{centreOf(from), centreOf(to)}
	}
	for _, leap := range m.leaps {
		if target, _ := m.rule.Step(from, leap, m.n); target == to {
			return leapPath(from, leap)
		}
	}
	return nil
}

// unwrapped returns where a ride would end if the torus were rolled out: on the board if it can, or else after the fewest steps.
func (m moves) unwrapped(from, to board.Square, ride board.Move) board.Square {
	down, across := to.Row-from.Row, to.Col-from.Col
	if down%ride.Down == 0 && down/ride.Down*ride.Across == across {
		return to
	}
	for steps := 1; steps < m.n; steps++ {
		for _, times := range [...]int{steps, -steps} {
			whole := board.Move{Down: times * ride.Down, Across: times * ride.Across}
			if target, _ := m.rule.Step(from, whole, m.n); target == to {
				return board.Square{Row: from.Row + whole.Down, Col: from.Col + whole.Across}
			}
		}
	}
	return to
}

// leapPath goes as a knight does, the long way first. A diagonal leap goes straight.
func leapPath(from board.Square, leap board.Move) []Point {
	start, end := centreOf(from), centreOf(board.Square{Row: from.Row + leap.Down, Col: from.Col + leap.Across})
	switch down, across := math.Abs(end.Y-start.Y), math.Abs(end.X-start.X); {
	case down > across:
		return []Point{start, {start.X, end.Y}, end}
	case down < across:
		return []Point{start, {end.X, start.Y}, end}
	}
	return []Point{start, end}
}

// onBoard cuts a path into strokes. One that leaves the board comes in again at the opposite edge.
func (m moves) onBoard(path []Point) (strokes [][]Point) {
	side := float64(m.n)
	for i := 1; i < len(path); i++ {
		a, b := path[i-1], path[i]
		at := func(share float64) Point { return Point{a.X + share*(b.X-a.X), a.Y + share*(b.Y-a.Y)} }
		cuts := slices.Concat([]float64{0, 1}, crossings(a.X, b.X, side), crossings(a.Y, b.Y, side))
		slices.Sort(cuts)
		cuts = slices.Compact(cuts)
		for j := 1; j < len(cuts); j++ {
			start, middle, end := at(cuts[j-1]), at((cuts[j-1]+cuts[j])/2), at(cuts[j])
			x, y := side*math.Floor(middle.X/side), side*math.Floor(middle.Y/side)
			strokes = append(strokes, []Point{{start.X - x, start.Y - y}, {end.X - x, end.Y - y}})
		}
	}
	return strokes
}

// crossings returns the shares of the way from a to b at which it meets a multiple of the side.
func crossings(a, b, side float64) (shares []float64) {
	for edge := side * math.Ceil(min(a, b)/side); edge < max(a, b); edge += side {
		shares = append(shares, (edge-a)/(b-a))
	}
	return shares
}
