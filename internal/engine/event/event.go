// Package event is the one stream by which a search tells what it does, step by step.
// The table, the frames, the tree and the page of "nqueens trace" are all made from it.
//
// A complete search works in levels. An event that Decides opens one, and an Undo closes the
// innermost, which takes back every queen and every ruled-out square since it was opened.
// A heuristic has no levels: it has a queen in each row, and moves them.
package event

import (
	"context"

	"github.com/nqueens/nqueens/board"
)

// A Kind is a sort of step.
type Kind string

// The kinds.
const (
	// Try looks at the Squares, and changes nothing on the board.
	Try Kind = "try"
	// Place chooses a queen for each of the Squares.
	Place Kind = "place"
	// RuleOut marks the Squares as having no queen.
	RuleOut Kind = "rule out"
	// Force puts a queen on each of the Squares, since no choice is left.
	Force Kind = "force"
	// Conflict says that the search cannot go on from here. The Squares are those that show it, such as an empty line's.
	Conflict Kind = "conflict"
	// Undo closes the innermost level. The Squares are those of the event that opened it.
	Undo Kind = "undo"
	// Move puts a queen on each of the Squares, in place of any in its row.
	Move Kind = "move"
	// Solution says that the queens on the board, with the given ones, solve the problem.
	Solution Kind = "solution"
)

// An Event is one step of a search. Its slices are valid only during the call that it is passed to.
type Event struct {
	Kind Kind
	// Squares may be empty, as in a step about an auxiliary variable of a formula.
	Squares []board.Square
	// Reason says why in words, as in "(2,3) is the last square of row 2".
	Reason string
	// Causes are the queens or squares that the Reason speaks of.
	Causes []board.Square
	// Decides says that the step is a choice, which opens a level and is a node of the search tree.
	Decides bool

	// Clause is the one that forces the step or fails, for a SAT solver, as in "¬x(0,1) ∨ ¬x(1,2)".
	Clause string
	// Values are those of the Clause's literals after the step.
	Values []Value
	// Energy is the number of conflicts on the board after a heuristic's step.
	Energy int
}

// A Value is that of a literal.
type Value byte

// The values.
const (
	True  Value = '+'
	False Value = '-'
	Open  Value = '?'
)

// An Observer is told each event. To stop the search, it ends the search's context.
type Observer func(Event)

type observerKey struct{}

// With returns a context in which engines tell an observer what they do. They must work on one thread.
func With(ctx context.Context, o Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, o)
}

// From returns the observer, or nil if nobody traces. An engine asks once for each search, and builds events only if there is one.
func From(ctx context.Context) Observer {
	o, _ := ctx.Value(observerKey{}).(Observer)
	return o
}
