// Package trace shows a textbook search: each step as a marked board, and the whole as a tree.
package trace

import (
	"bytes"
	"slices"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
)

// Legend explains the marks of a frame.
func Legend() []string {
	return []string{
		"Q is a queen, @ one just placed, and o one just taken back.",
		"? is the square being tried, and A the queen that attacks it.",
		"x is attacked, and # ruled out.",
	}
}

// A Frames draws the board after each step, with a slash between its rows.
type Frames struct {
	problem board.Problem
	marked  bool
	empty   []byte
}

// NewFrames returns plain frames, of just the queens, unless they are to be marked.
func NewFrames(p board.Problem, marked bool) Frames {
	f, ruledOut := Frames{p, marked, bytes.Repeat([]byte("."), p.N*p.N)}, p.RuledOut()
	for i := range f.empty {
		if marked && ruledOut(board.Square{Row: i / p.N, Col: i % p.N}) {
			f.empty[i] = '#'
		}
	}
	return f
}

// After returns the frame of a step.
func (f Frames) After(step backtrack.Step) string {
	n, cells, queens := f.problem.N, slices.Clone(f.empty), slices.Concat(f.problem.Queens, step.Queens)
	mark := func(s board.Square, symbol byte) { cells[s.Row*n+s.Col] = symbol }
	for i, cell := range cells {
		if s := (board.Square{Row: i / n, Col: i % n}); f.marked && cell == '.' && step.Action != backtrack.Solution && slices.ContainsFunc(queens, s.Attacks) {
			mark(s, 'x')
		}
	}
	for _, q := range queens {
		mark(q, 'Q')
	}
	if f.marked && step.Action != backtrack.Solution {
		mark(step.Square, [...]byte{backtrack.Place: '@', backtrack.Attacked: '?', backtrack.RuledOut: '?', backtrack.Backtrack: 'o'}[step.Action])
	}
	if f.marked && step.Action == backtrack.Attacked {
		mark(step.Attacker, 'A')
	}
	return string(bytes.Join(slices.Collect(slices.Chunk(cells, n)), []byte("/")))
}
