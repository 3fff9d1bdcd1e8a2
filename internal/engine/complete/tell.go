package complete

import (
	"fmt"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
)

// A line is one that needs a queen. The methods of this file are called only under a trace.
type line struct {
	kind   *board.Lines
	number int
}

func (s *search) nameOf(l line) string { return s.problem.Rule.LineName(*l.kind, l.number) }

// tellQueen tells of a queen on one of a line's open squares, which are numbered from 0 as they are tried.
func (s *search) tellQueen(queen board.Square, l line, tried, open int) {
	e := event.Event{Kind: event.Force, Squares: []board.Square{queen}}
	e.Reason = fmt.Sprintf("%v is the last square of %s", queen, s.nameOf(l))
	if open > 1 {
		e.Kind, e.Decides = event.Place, true
		e.Reason = fmt.Sprintf("%s has the fewest open squares, and %v is choice %d of %d", s.nameOf(l), queen, tried+1, open)
	}
	s.tell(e)
}

func (s *search) tellClosed(queen board.Square, closed []board.Square) {
	if len(closed) == 0 {
		return
	}
	reason := fmt.Sprintf("the queen on %v rules out %d more squares", queen, len(closed))
	if len(closed) == 1 {
		reason = fmt.Sprintf("the queen on %v rules out %v", queen, closed[0])
	}
	s.tell(event.Event{Kind: event.RuleOut, Squares: closed, Causes: []board.Square{queen}, Reason: reason})
}

func (s *search) tellEmpty(l line) {
	e := event.Event{Kind: event.Conflict, Reason: s.nameOf(l) + " has no square left"}
	for _, square := range s.squares {
		if l.kind.Of(square) == l.number {
			e.Squares = append(e.Squares, square)
		}
	}
	s.tell(e)
}

// tellUndo takes the number of solutions before the queen was placed.
func (s *search) tellUndo(queen board.Square, solutions uint64) {
	reason := fmt.Sprintf("%v leads to no solution", queen)
	if s.solutions > solutions {
		reason = fmt.Sprintf("%v leads to no more solutions", queen)
	}
	s.tell(event.Event{Kind: event.Undo, Squares: []board.Square{queen}, Reason: reason})
}
