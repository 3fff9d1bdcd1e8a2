// Package conflicts keeps count of the attacks among queens that move about, under any rule.
// A conflict is two queens on one line or a leap apart, or a queen on an excluded diagonal.
// Rows, columns and blocked squares are left to the caller.
package conflicts

import (
	"slices"

	"github.com/nqueens/nqueens/board"
)

// largestTabled is the size up to which the lines of every square are worked out beforehand.
const largestTabled = 256

// A Model is what a problem counts as a conflict. Threads may share it.
type Model struct {
	n     int
	torus bool
	given []board.Square
	// The lines of all kinds are numbered in one run, and each kind has its first.
	kinds []board.Lines
	first []int
	lines int
	table []int // the lines of each square, or nil
	// leaps go both ways, and on a torus only down and to the right.
	leaps    []board.Move
	excluded []uint8 // 1 for such a diagonal, the rising ones first; nil if there is none
}

// NewModel takes a valid problem.
func NewModel(p board.Problem) *Model {
	n := p.N
	m := &Model{n: n, torus: p.Rule.Torus, given: p.Queens, kinds: p.Rule.Lines(n)[2:]}
	for _, kind := range m.kinds {
		m.first, m.lines = append(m.first, m.lines), m.lines+kind.Count
	}
	if n <= largestTabled {
		table, room := make([]int, 0, n*n*len(m.kinds)), make([]int, len(m.kinds))
		for square := range n * n {
			table = append(table, m.linesOf(square/n, square%n, room)...)
		}
		m.table = table
	}
	for _, leap := range p.Rule.Leaps(n) {
		for _, step := range []board.Move{leap, leap.Back()} {
			if m.torus {
				to, _ := p.Rule.Step(board.Square{}, step, n)
				step = board.Move{Down: to.Row, Across: to.Col}
			}
			if !slices.Contains(m.leaps, step) {
				m.leaps = append(m.leaps, step)
			}
		}
	}
	if len(p.Diagonals) > 0 {
		m.excluded = make([]uint8, 4*n)
	}
	for _, d := range p.Diagonals {
		if d.Rising {
			m.excluded[d.Index] = 1
		} else {
			m.excluded[2*n+d.Index] = 1
		}
	}
	return m
}

// Bytes returns about how many a Tally of p takes.
func Bytes(p board.Problem) uint64 {
	bytes := 4 * uint64(p.N)
	for _, kind := range p.Rule.Lines(p.N)[2:] {
		bytes += 2 * uint64(kind.Count)
	}
	return bytes
}

// Price returns about how many nanoseconds it takes to count the attackers of a square.
func (m *Model) Price() int {
	perKind := 2
	if m.table == nil {
		perKind = 10
	}
	return 8 + perKind*len(m.kinds) + 2*len(m.leaps)
}

// linesOf may write to room, which has a place for each kind.
func (m *Model) linesOf(row, col int, room []int) []int {
	if m.table != nil {
		return m.table[(row*m.n+col)*len(room):][:len(room)]
	}
	for k := range room {
		room[k] = m.first[k] + m.kinds[k].Of(board.Square{Row: row, Col: col})
	}
	return room
}

// land returns the square that a leap leads to, which may be off the board.
func (m *Model) land(row, col int, leap board.Move) (toRow, toCol int) {
	row, col = row+leap.Down, col+leap.Across
	if m.torus && row >= m.n {
		row -= m.n
	}
	if m.torus && col >= m.n {
		col -= m.n
	}
	return row, col
}

func (m *Model) exclusions(row, col int) int {
	if m.excluded == nil {
		return 0
	}
	return int(m.excluded[row+col] + m.excluded[3*m.n-1+row-col])
}
