package backtrack

import "github.com/nqueens/nqueens/board"

// The three programs have one shape: try each square of the next line, and on a
// safe one place a queen, fill the lines after it, and take the queen back.

// A grid is true where a queen stands.
type grid [][]bool

func newGrid(n int) grid {
	g := make(grid, n)
	for row := range g {
		g[row] = make([]bool, n)
	}
	return g
}

// clear walks from a square to the edge in steps of (down, right), and reports whether it met no queen.
func (g grid) clear(from board.Square, down, right int) bool {
	for s := from; s.On(len(g)); s.Row, s.Col = s.Row+down, s.Col+right {
		if g[s.Row][s.Col] {
			return false
		}
	}
	return true
}

// scanRows is [Scan]. The queens are all in the rows above, so it looks only upward.
func scanRows(e *Textbook, g grid, row int) {
	if row == len(g) {
		e.solution()
		return
	}
	for col := range g {
		s := board.Square{Row: row, Col: col}
		if e.try(s, g.clear(s, -1, 0) && g.clear(s, -1, -1) && g.clear(s, -1, 1)) {
			g[row][col] = true
			scanRows(e, g, row+1)
			g[row][col] = false
			e.backtrack(s)
		}
	}
}

// scanColumns is [Columns]. The queens are all in the columns to the left.
func scanColumns(e *Textbook, g grid, col int) {
	if col == len(g) {
		e.solution()
		return
	}
	for row := range g {
		s := board.Square{Row: row, Col: col}
		if e.try(s, g.clear(s, 0, -1) && g.clear(s, -1, -1) && g.clear(s, 1, -1)) {
			g[row][col] = true
			scanColumns(e, g, col+1)
			g[row][col] = false
			e.backtrack(s)
		}
	}
}

// flags are true for the lines that have a queen. Row+col is constant along a
// rising diagonal, and row-col along a falling one.
type flags struct{ column, rising, falling []bool }

func newFlags(n int) *flags {
	return &flags{make([]bool, n), make([]bool, 2*n-1), make([]bool, 2*n-1)}
}

// fillWithArrays is [Arrays]. Three look-ups take the place of three scans.
func fillWithArrays(e *Textbook, taken *flags, row int) {
	n := len(taken.column)
	if row == n {
		e.solution()
		return
	}
	for col := range n {
		s, rising, falling := board.Square{Row: row, Col: col}, row+col, row-col+n-1
		if e.try(s, !taken.column[col] && !taken.rising[rising] && !taken.falling[falling]) {
			taken.column[col], taken.rising[rising], taken.falling[falling] = true, true, true
			fillWithArrays(e, taken, row+1)
			taken.column[col], taken.rising[rising], taken.falling[falling] = false, false, false
			e.backtrack(s)
		}
	}
}
