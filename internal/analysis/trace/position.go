package trace

import (
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
)

// A position is the board that the events so far have made, by the levels of package event.
type position struct {
	queens   []board.Square // the given ones first, and the others in the order of their coming
	ruledOut []board.Square // by the search
	levels   []levelStart
}

// A levelStart is the lengths of the two lists when a level was opened.
type levelStart struct{ queens, ruledOut int }

func newPosition(p board.Problem) *position { return &position{queens: slices.Clone(p.Queens)} }

func (p *position) apply(e event.Event) {
	if e.Decides {
		p.levels = append(p.levels, levelStart{len(p.queens), len(p.ruledOut)})
	}
	switch e.Kind {
	case event.Place, event.Force:
		p.queens = append(p.queens, e.Squares...)
	case event.RuleOut:
		p.ruledOut = append(p.ruledOut, e.Squares...)
	case event.Move:
		for _, s := range e.Squares {
			p.queens = append(slices.DeleteFunc(p.queens, func(q board.Square) bool { return q.Row == s.Row }), s)
		}
	case event.Undo:
		start := p.levels[len(p.levels)-1]
		p.queens, p.ruledOut, p.levels = p.queens[:start.queens], p.ruledOut[:start.ruledOut], p.levels[:len(p.levels)-1]
	}
}

// attackedBy returns a quick test for the empty squares that some queens attack under the problem's rule.
func attackedBy(p board.Problem, queens []board.Square) func(board.Square) bool {
	kinds := p.Rule.Lines(p.N)
	taken := make([][]bool, len(kinds))
	for i, kind := range kinds {
		taken[i] = make([]bool, kind.Count)
		for _, q := range queens {
			taken[i][kind.Of(q)] = true
		}
	}
	isTarget := map[board.Square]bool{}
	for _, m := range p.Rule.Leaps(p.N) {
		for _, q := range queens {
			ahead, _ := p.Rule.Step(q, m, p.N)
			behind, _ := p.Rule.Step(q, m.Back(), p.N)
			isTarget[ahead], isTarget[behind] = true, true
		}
	}
	return func(s board.Square) bool {
		for i, kind := range kinds {
			if taken[i][kind.Of(s)] {
				return true
			}
		}
		return isTarget[s]
	}
}
