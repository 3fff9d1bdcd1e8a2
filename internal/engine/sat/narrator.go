package sat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/text"
)

// A narrator tells the steps of dpll as events on the board. A nil one does nothing.
type narrator struct {
	formula *encode.Formula
	solver  *dpll
	tell    event.Observer
	// needing has the squares whose queen needs each literal: one at most, but for a user's encoder.
	needing map[z.Lit][]board.Square
	certain []board.Square // whose queen needs none
	levels  []level
	models  int
	outcome string // of the level that was closed last
}

type level struct {
	squares []board.Square
	models  int // before it
}

func newNarrator(f *encode.Formula, s *dpll, tell event.Observer) *narrator {
	n := &narrator{formula: f, solver: s, tell: tell, needing: map[z.Lit][]board.Square{}}
	p := f.Numbering().Problem
	isRuledOut := p.RuledOut()
	for _, square := range f.Numbering().Squares {
		if isRuledOut(square) || slices.Contains(p.Queens, square) { // The board shows the givens from the start.
			continue
		}
		lits, _ := f.Lits(square)
		if len(lits) == 0 {
			n.certain = append(n.certain, square)
		}
		for _, lit := range lits {
			n.needing[lit] = append(n.needing[lit], square)
		}
	}
	return n
}

func (n *narrator) started() {
	if n != nil && n.certain != nil {
		n.tell(event.Event{Kind: event.Force, Squares: n.certain, Reason: "the encoder says that there is always a queen here"})
	}
}

func (n *narrator) decided(lit z.Lit, from clause) {
	if n == nil {
		return
	}
	e := event.Event{Decides: true, Reason: fmt.Sprintf("decide %s, since no clause of positive literals is left", n.formula.Name(lit))}
	if from != noClause {
		e.Clause, e.Values = n.spell(from), n.values(from)
		e.Reason = fmt.Sprintf("decide %s, in the positive clause with the fewest literals left", n.formula.Name(lit))
	}
	n.levels = append(n.levels, level{n.assigned(lit, e), n.models})
}

// forced is in the inner loop, and so small enough to be inlined.
func (n *narrator) forced(lit z.Lit, by clause) {
	if n != nil {
		n.tellForced(lit, by)
	}
}

func (n *narrator) tellForced(lit z.Lit, by clause) {
	e := event.Event{Clause: n.spell(by), Values: n.values(by), Causes: n.squaresIn(by, lit)}
	e.Reason = fmt.Sprintf("clause %s forces %s", e.Clause, n.formula.Name(lit))
	n.assigned(lit, e)
}

func (n *narrator) flipped(lit z.Lit) {
	if n != nil {
		n.assigned(lit, event.Event{Reason: fmt.Sprintf("%s, so %s must hold", n.outcome, n.formula.Name(lit))})
	}
}

func (n *narrator) failed(c clause) {
	if n != nil {
		n.tellFalse(c, "clause %s is false")
	}
}

func (n *narrator) blocked(c clause) {
	if n != nil {
		n.models++
		n.tellFalse(c, "the new clause %s forbids this solution")
	}
}

func (n *narrator) tellFalse(c clause, reason string) {
	spelt := n.spell(c)
	n.tell(event.Event{
		Kind: event.Conflict, Squares: n.squaresIn(c, z.LitNull), Reason: fmt.Sprintf(reason, spelt),
		Clause: spelt, Values: n.values(c),
	})
}

func (n *narrator) undone(decision z.Lit) {
	if n == nil {
		return
	}
	closed := n.levels[len(n.levels)-1]
	n.levels = n.levels[:len(n.levels)-1]
	n.outcome = n.formula.Name(decision) + " leads to no solution"
	if n.models > closed.models {
		n.outcome = n.formula.Name(decision) + " leads to no more solutions"
	}
	n.tell(event.Event{Kind: event.Undo, Squares: closed.squares, Reason: n.outcome})
}

// assigned tells an event with what a true literal does to the board, and returns its squares.
func (n *narrator) assigned(lit z.Lit, e event.Event) []board.Square {
	var queens, closed []board.Square
	for _, square := range n.needing[lit] {
		lits, _ := n.formula.Lits(square)
		if !slices.ContainsFunc(lits, func(l z.Lit) bool { return !n.solver.Value(l) }) {
			queens = append(queens, square)
		}
	}
	for _, square := range n.needing[lit.Not()] {
		lits, _ := n.formula.Lits(square)
		if !slices.ContainsFunc(lits, func(l z.Lit) bool { return l != lit.Not() && n.solver.isFalse(l) }) {
			closed = append(closed, square)
		}
	}
	e.Kind, e.Squares = event.Force, queens
	switch {
	case queens == nil && (closed != nil || !lit.IsPos()):
		e.Kind, e.Squares, closed = event.RuleOut, closed, nil
	case e.Decides:
		e.Kind = event.Place
	}
	n.tell(e)
	if closed != nil {
		n.tell(event.Event{Kind: event.RuleOut, Squares: closed, Reason: "a queen here would need " + n.formula.Name(lit.Not())})
	}
	return e.Squares
}

// squaresIn returns the squares of a clause's variables, but for one literal's. An encoder's variables are not squares.
func (n *narrator) squaresIn(c clause, except z.Lit) (squares []board.Square) {
	for _, lit := range n.inBoardOrder(c) {
		if square, isSquare := n.squareOf(lit); isSquare && lit != except {
			squares = append(squares, square)
		}
	}
	return squares
}

func (n *narrator) squareOf(lit z.Lit) (square board.Square, isSquare bool) {
	numbering := n.formula.Numbering()
	i := int(lit.Var()) - int(numbering.First)
	if numbering.Literals != nil || i < 0 || i >= len(numbering.Squares) {
		return board.Square{Row: numbering.Problem.N}, false // It sorts after every square.
	}
	return numbering.Squares[i], true
}

// inBoardOrder undoes the shuffling by the watches, so that a clause always reads the same.
func (n *narrator) inBoardOrder(c clause) []z.Lit {
	return slices.SortedFunc(slices.Values(n.solver.literals(c)), func(a, b z.Lit) int {
		s, _ := n.squareOf(a)
		t, _ := n.squareOf(b)
		return cmp.Or(s.Row-t.Row, s.Col-t.Col, cmp.Compare(a, b))
	})
}

func (n *narrator) values(c clause) []event.Value {
	return text.Map(n.inBoardOrder(c), func(lit z.Lit) event.Value {
		switch {
		case n.solver.isFalse(lit):
			return event.False
		case n.solver.isFalse(lit.Not()):
			return event.True
		}
		return event.Open
	})
}

func (n *narrator) spell(c clause) string {
	return cmp.Or(strings.Join(text.Map(n.inBoardOrder(c), n.formula.Name), " ∨ "), "⊥")
}
