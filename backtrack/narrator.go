package backtrack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/text"
)

// A narrator tells the steps of [Tightest] as hints. It keeps a plain list of the open squares, and words each
// reason from that and the rule, so that it also holds for the lines which the engine has no room for.
type narrator struct {
	engine   *Tightest
	observer event.Observer
	kinds    []board.Lines
	position
	guesses   []guess
	solutions int
	deadEnd   string // the reason of the last conflict
}

// A position is a problem with the search's queens among its own, and the squares that are still open.
type position struct {
	problem board.Problem
	open    []board.Square
}

type guess struct {
	square    board.Square
	before    position
	solutions int  // found before it
	nested    bool // It took further guesses.
}

// newNarrator takes an engine that has indexed the problem.
func newNarrator(e *Tightest, p board.Problem, observer event.Observer) *narrator {
	n := &narrator{engine: e, observer: observer, kinds: p.Rule.Lines(p.N), position: position{problem: p}}
	for i := range e.squares {
		n.open = append(n.open, n.onBoard(&e.squares[i]))
	}
	return n
}

func (n *narrator) tell(e event.Event) {
	n.observer(e)
	n.engine.nextCheck = 0 // The observer may have ended the context.
}

func (n *narrator) onBoard(s *square) board.Square {
	return n.engine.grid.Square(int(s.row), int(s.col))
}

// ruleLine returns the rule's kind and number for one of the engine's lines.
func (n *narrator) ruleLine(line int) (kind board.Lines, number int) {
	g := n.engine.grid
	switch {
	case line%firstColumn >= g.Left():
		other := n.engine.others[line]
		return n.kinds[other.kind], int(other.number)
	case line < firstColumn:
		return n.kinds[0], g.Rows[line]
	}
	return n.kinds[1], g.Cols[line-firstColumn]
}

func (n *narrator) name(line int) string { return n.problem.Rule.LineName(n.ruleLine(line)) }

// on returns those of some squares that are on a line.
func (n *narrator) on(line int, squares []board.Square) []board.Square {
	kind, number := n.ruleLine(line)
	return slices.DeleteFunc(slices.Clone(squares), func(s board.Square) bool { return kind.Of(s) != number })
}

// guess tells of a queen on a line that has other squares too.
func (n *narrator) guess(line int, s *square) {
	queen := n.onBoard(s)
	if len(n.guesses) > 0 {
		n.guesses[len(n.guesses)-1].nested = true
	}
	n.guesses = append(n.guesses, guess{square: queen, before: n.position, solutions: n.solutions})
	choices := n.on(line, n.open)
	reason := fmt.Sprintf("%s; guess %v", n.whyLine(line, len(choices)), queen)
	n.tell(event.Event{Kind: event.Place, Squares: []board.Square{queen}, Causes: choices, Reason: reason, Decides: true})
	n.ruleOutAround(queen)
}

func (n *narrator) whyLine(line, left int) string {
	if n.engine.InOrder {
		return fmt.Sprintf("%s is the first without a queen, and has %d squares left", n.name(line), left)
	}
	isFewest := true
	for g := range n.problem.Groups(n.open) {
		isFewest = isFewest && (!g.Exact || len(g.Members) >= left)
	}
	switch failures := n.engine.failures[line]; {
	case isFewest:
		return fmt.Sprintf("%s has the fewest squares left: %d", n.name(line), left)
	case failures > 0:
		return fmt.Sprintf("%s has %d squares left, and has run out %s before", n.name(line), left, text.Plural(int(failures), "time"))
	}
	return fmt.Sprintf("%s has %d squares left", n.name(line), left)
}

// force tells of a queen on the last square of a line.
func (n *narrator) force(line int, s *square) {
	queen := n.onBoard(s)
	reason := fmt.Sprintf("%v is the last square of %s", queen, n.name(line))
	n.tell(event.Event{Kind: event.Force, Squares: []board.Square{queen}, Reason: reason})
	n.ruleOutAround(queen)
}

// ruleOutAround puts a queen on the board, and tells what that closes.
func (n *narrator) ruleOutAround(queen board.Square) {
	n.problem = n.problem.With(queen)
	n.close(func(s board.Square) bool { return s == queen })
	var closed []board.Square
	var lines, parts []string
	for _, kind := range n.kinds {
		own := kind.Of(queen)
		if squares := n.close(func(s board.Square) bool { return kind.Of(s) == own }); squares != nil {
			closed, lines = append(closed, squares...), append(lines, n.problem.Rule.LineName(kind, own))
		}
	}
	if lines != nil {
		parts = append(parts, "the rest of "+text.All(lines))
	}
	for _, leap := range n.leapsFrom(queen) {
		if squares := n.close(func(s board.Square) bool { return slices.Contains(leap.targets, s) }); squares != nil {
			closed = append(closed, squares...)
			parts = append(parts, text.All(text.Map(squares, board.Square.String))+leap.how)
		}
	}
	if closed != nil {
		reason := fmt.Sprintf("%v rules out %s", queen, strings.Join(parts, ", and "))
		n.tell(event.Event{Kind: event.RuleOut, Squares: closed, Causes: []board.Square{queen}, Reason: reason})
	}
}

// A leap is the squares, on the board or off it, that one sort of move reaches.
type leap struct {
	how     string
	targets []board.Square
}

func (n *narrator) leapsFrom(queen board.Square) (leaps []leap) {
	for _, m := range n.problem.Rule.Leaps(n.problem.N) {
		how := fmt.Sprintf(" by a %v's move", m)
		if m.String() == "king" {
			how = ", which it touches"
		}
		i := slices.IndexFunc(leaps, func(l leap) bool { return l.how == how })
		if i < 0 {
			i, leaps = len(leaps), append(leaps, leap{how: how})
		}
		ahead, _ := n.problem.Rule.Step(queen, m, n.problem.N)
		behind, _ := n.problem.Rule.Step(queen, m.Back(), n.problem.N)
		leaps[i].targets = append(leaps[i].targets, ahead, behind)
	}
	return leaps
}

// close takes some squares off the open ones, and returns them. Earlier positions keep their lists.
func (n *narrator) close(picks func(board.Square) bool) (closed []board.Square) {
	open := make([]board.Square, 0, len(n.open))
	for _, s := range n.open {
		if picks(s) {
			closed = append(closed, s)
		} else {
			open = append(open, s)
		}
	}
	n.open = open
	return closed
}

// conflict tells of a line with no queen and no open square.
func (n *narrator) conflict(line int) {
	var squares []board.Square
	kind, number := n.ruleLine(line)
	for row := range n.problem.N {
		for col := range n.problem.N {
			if s := (board.Square{Row: row, Col: col}); kind.Of(s) == number {
				squares = append(squares, s)
			}
		}
	}
	n.deadEnd = n.name(line) + " has no square left"
	n.tell(event.Event{Kind: event.Conflict, Squares: squares, Reason: n.deadEnd})
}

// takeBack tells the end of the latest guess, and what has been learnt from it.
func (n *narrator) takeBack() {
	last := n.guesses[len(n.guesses)-1]
	n.guesses, n.position = n.guesses[:len(n.guesses)-1], last.before
	why := fmt.Sprintf("the guess %v was wrong: after it, %s", last.square, n.deadEnd)
	lesson := fmt.Sprintf("a queen on %v leads to no solution from here", last.square)
	if n.solutions > last.solutions {
		why = fmt.Sprintf("the guess %v has given all its solutions", last.square)
		lesson = fmt.Sprintf("a queen on %v leads to no new solution from here", last.square)
	} else if last.nested {
		why = fmt.Sprintf("the guess %v was wrong: every way on from it is a dead end", last.square)
	}
	squares := n.close(func(s board.Square) bool { return s == last.square })
	n.tell(event.Event{Kind: event.Undo, Squares: squares, Reason: why})
	n.tell(event.Event{Kind: event.RuleOut, Squares: squares, Reason: lesson})
}
