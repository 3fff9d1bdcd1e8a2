package counting

import (
	"slices"

	"github.com/nqueens/nqueens/board"
)

// beyond is the part of a rule that the weights know nothing of, and that a search must obey all the same.
type beyond struct {
	problem board.Problem
	lines   []board.Lines
	leaps   []board.Move
}

// beyondPair takes the pairs of kinds after the first. It returns nil if nothing is left.
func beyondPair(p board.Problem, pairs [][2]board.Lines) *beyond {
	b := &beyond{problem: p, leaps: p.Rule.Leaps(p.N)}
	for _, pair := range pairs {
		b.lines = append(b.lines, pair[:]...)
	}
	if b.lines == nil && b.leaps == nil {
		return nil
	}
	return b
}

func (b *beyond) attackedBy(queen board.Square) func(board.Square) bool {
	var targets []board.Square
	for _, m := range b.leaps {
		for _, step := range [...]board.Move{m, m.Back()} {
			target, _ := b.problem.Rule.Step(queen, step, b.problem.N) // One off the board matches no square.
			targets = append(targets, target)
		}
	}
	return func(s board.Square) bool {
		sharesLine := func(kind board.Lines) bool { return kind.Of(s) == kind.Of(queen) }
		return slices.Contains(targets, s) || slices.ContainsFunc(b.lines, sharesLine)
	}
}
