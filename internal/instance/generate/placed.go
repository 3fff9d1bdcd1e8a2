package generate

import (
	"slices"

	"github.com/nqueens/nqueens/board"
)

// maxLines bounds the memory of a placement. A rider with long steps has many lines.
const maxLines = 1 << 27

// A placement is some queens, and tells which squares they attack other than along rows and columns.
type placement struct {
	n       int
	rule    board.Rule
	lines   []board.Lines
	isTaken [][]bool // for each kind of line
	leaps   []board.Move
	queens  map[board.Square]bool // only if there are leaps
}

func otherLines(n int, rule board.Rule) []board.Lines {
	const rowsAndColumns = 2
	return rule.Lines(n)[rowsAndColumns:]
}

func countLines(n int, rule board.Rule) (count int64) {
	for _, kind := range otherLines(n, rule) {
		count += int64(kind.Count)
	}
	return count
}

func newPlacement(n int, rule board.Rule) placement {
	p := placement{n: n, rule: rule, lines: otherLines(n, rule), leaps: rule.Leaps(n), queens: map[board.Square]bool{}}
	for _, kind := range p.lines {
		p.isTaken = append(p.isTaken, make([]bool, kind.Count))
	}
	return p
}

func (p *placement) attacks(s board.Square) bool {
	for i := range p.lines {
		if p.isTaken[i][p.lines[i].Of(s)] {
			return true
		}
	}
	return slices.ContainsFunc(p.leaps, func(m board.Move) bool {
		ahead, _ := p.rule.Step(s, m, p.n) // A square off the board has no queen.
		behind, _ := p.rule.Step(s, m.Back(), p.n)
		return p.queens[ahead] || p.queens[behind]
	})
}

func (p *placement) add(q board.Square) {
	for i := range p.lines {
		p.isTaken[i][p.lines[i].Of(q)] = true
	}
	if p.leaps != nil {
		p.queens[q] = true
	}
}
