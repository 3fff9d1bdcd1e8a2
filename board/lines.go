package board

import (
	"fmt"
	"slices"
)

// Lines are the lines of one kind, such as the rows, the rising diagonals or the regions.
// Each square is on one of them, and each has at most one queen.
type Lines struct {
	// Kind is "row", "column", "region", or the name of the Move.
	Kind string
	// Move is the one that rides along these lines, or the zero value.
	Move Move
	// Count is their number. Some may have no square.
	Count int
	// Exact says that there are n, so that each has exactly one queen.
	Exact bool
	// Of returns the number of a square's line, from 0.
	Of func(Square) int
}

// Lines returns those of a board of size n: first the rows and the columns, then any regions, and then a kind for each move that rides.
func (r Rule) Lines(n int) []Lines {
	all := []Lines{
		{Kind: "row", Count: n, Exact: true, Of: func(s Square) int { return s.Row }},
		{Kind: "column", Count: n, Exact: true, Of: func(s Square) int { return s.Col }},
	}
	if r.Regions != nil {
		all = append(all, Lines{Kind: "region", Count: n, Exact: true, Of: r.Regions.Of})
	}
	for _, m := range r.Piece.Moves() {
		if m.Rides && r.Torus {
			all = append(all, wrappedLines(m, n))
		} else if m.Rides {
			all = append(all, flatLines(m, n))
		}
	}
	return all
}

// flatLines numbers a line by its top square, which is in the first rows or else at the side. Diagonals so get their [Diagonal.Index].
func flatLines(m Move, n int) Lines {
	down, across := m.Down, max(m.Across, -m.Across)
	return Lines{Kind: m.String(), Move: m, Count: (down+across)*n - down*across + max(down-n, 0)*across, Of: func(s Square) int {
		if m.Across > 0 { // In a mirror, it goes down to the left.
			s.Col = n - 1 - s.Col
		}
		if down == 1 && across == 1 {
			return s.Row + s.Col
		}
		steps := min(s.Row/down, (n-1-s.Col)/across)
		top := Square{s.Row - steps*down, s.Col + steps*across}
		if top.Row < down {
			return top.Row*n + top.Col
		}
		return down*n + (top.Row-down)*across + n - 1 - top.Col
	}}
}

// wrappedLines takes the step as some times a primitive one, (a, b). The sum a·col - b·row
// tells the lines of that one apart, and on each the step visits every so many squares.
func wrappedLines(m Move, n int) Lines {
	times := gcd(m.Down, max(m.Across, -m.Across))
	a, b := m.Down/times, m.Across/times
	y := 0
	for (1-b*y)%a != 0 {
		y++
	}
	x, stride := (1-b*y)/a, gcd(times, n) // With a·x + b·y = 1, a primitive step adds 1 to x·row + y·col.
	return Lines{Kind: m.String(), Move: m, Count: n * stride, Exact: stride == 1, Of: func(s Square) int {
		return wrap(a*s.Col-b*s.Row, n)*stride + wrap(x*s.Row+y*s.Col, stride)
	}}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Leaps returns the moves that do not ride, and that can lead to another row and column of a board of size n.
// No two lead to the same squares, but on a small torus one may be its own opposite.
func (r Rule) Leaps(n int) (leaps []Move) {
	var targets []Square
	for _, m := range r.Piece.Moves() {
		to, back := Square{m.Down, m.Across}, Square{-m.Down, -m.Across}
		if r.Torus {
			to, back = Square{wrap(to.Row, n), wrap(to.Col, n)}, Square{wrap(back.Row, n), wrap(back.Col, n)}
		}
		fits := to.Row != 0 && to.Col != 0 && max(to.Row, to.Col, -to.Col) < n
		if !m.Rides && fits && !slices.Contains(targets, to) {
			leaps, targets = append(leaps, m), append(targets, to, back)
		}
	}
	return leaps
}

// LineName names one of the rule's lines, as in "row 3" or "region C".
func (r Rule) LineName(kind Lines, number int) string {
	switch {
	case kind.Kind == "region":
		return "region " + r.Regions.Name(number)
	case kind.Move == Move{}:
		return fmt.Sprint(kind.Kind, " ", number)
	}
	name := fmt.Sprint(kind.Kind, " ", number)
	if kind.Move.Down != 1 || max(kind.Move.Across, -kind.Move.Across) != 1 {
		name = fmt.Sprintf("%s line %d of step (%d,%d)", kind.Kind, number, kind.Move.Down, kind.Move.Across)
	}
	if r.Torus {
		return "wrapped " + name
	}
	return name
}
