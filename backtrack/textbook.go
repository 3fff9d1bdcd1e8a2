package backtrack

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
)

// A Program names one of the textbook programs.
type Program int

// The textbook programs. All three visit the same number of nodes on a plain board.
const (
	// Scan goes row by row, lowest column first, and tests a square by scanning the board.
	Scan Program = iota
	// Arrays keeps that order, with a flag for each column and diagonal.
	Arrays
	// Columns is Scan with rows and columns exchanged.
	Columns
)

// An Action is what a textbook program did in a [Step].
type Action int

// The actions.
const (
	Place     Action = iota // a queen goes on the square
	Attacked                // the square is attacked
	RuledOut                // the problem keeps the square empty
	Backtrack               // the queen leaves the square
	Solution                // the board is full
)

// A Step is one move of a search.
type Step struct {
	Action   Action
	Square   board.Square   // for all but Solution
	Attacker board.Square   // for Attacked: a given queen, or else the earliest placed
	Queens   []board.Square // those placed by the search, after the step; valid until the next
}

// Textbook runs a textbook program, as plainly as the books write it. It holds
// what they share: the givens, the counters and the trace.
type Textbook struct {
	Program Program

	meter
	levels   []uint64
	problem  board.Problem
	allowed  func(board.Square) bool // nil on a plain board
	queens   []board.Square
	found    func() bool
	observer func(Step) bool
	over     bool
}

// Takes accepts boards up to n=256.
func (e *Textbook) Takes(p board.Problem) error {
	if e.Program < Scan || e.Program > Columns {
		return fmt.Errorf("there is no textbook program %d", e.Program)
	}
	return takesClassic(p, "a textbook program", 256)
}

// Levels returns the nodes visited so far with no queen placed, with one, and so on.
func (e *Textbook) Levels() []uint64 { return slices.Clone(e.levels) }

// Each calls yield with each solution of p, until it returns false.
func (e *Textbook) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	if yield == nil {
		return errNilYield
	}
	return e.search(ctx, p, e.asEvents(ctx), func() bool {
		b := make(board.Board, p.N)
		for _, q := range e.queens {
			b[q.Row] = q.Col
		}
		return yield(b)
	})
}

// Count returns the number of solutions of p.
func (e *Textbook) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return countCalls(func(found func() bool) error { return e.search(ctx, p, nil, found) })
}

// Trace calls yield with each step of the search for all solutions of p, until it returns false.
func (e *Textbook) Trace(ctx context.Context, p board.Problem, yield func(Step) bool) error {
	return e.search(ctx, p, yield, func() bool { return true })
}

// asEvents passes the steps on to the context's observer. It is nil if there is none.
func (e *Textbook) asEvents(ctx context.Context) func(Step) bool {
	if ctx == nil || event.From(ctx) == nil {
		return nil
	}
	observer := event.From(ctx)
	return func(step Step) bool {
		if step.Action != Solution {
			observer(e.eventOf(step))
		}
		return e.check()
	}
}

func (e *Textbook) eventOf(step Step) event.Event {
	s := step.Square
	told := event.Event{Kind: event.Try, Squares: []board.Square{s}}
	switch step.Action {
	case Place:
		told.Kind, told.Decides = event.Place, true
		told.Reason = fmt.Sprintf("no queen attacks %v", s)
	case Attacked:
		told.Causes = []board.Square{step.Attacker}
		told.Reason = fmt.Sprintf("%v is attacked by %v", s, step.Attacker)
	case RuledOut:
		told.Reason = fmt.Sprintf("the givens rule out %v", s)
	case Backtrack:
		told.Kind = event.Undo
		told.Reason = fmt.Sprintf("every way on from %v has been tried", s)
	}
	return told
}

func (e *Textbook) search(ctx context.Context, p board.Problem, observer func(Step) bool, found func() bool) error {
	if err := cmp.Or(e.Takes(p), e.start(ctx)); err != nil {
		return err
	}
	e.problem, e.allowed, e.queens, e.observer, e.found, e.over = p, nil, nil, observer, found, false
	if !p.Plain() {
		e.allowed = allowedSquares(p)
	}
	e.levels = append(e.levels, make([]uint64, max(p.N+1-len(e.levels), 0))...)
	e.countNode()
	switch e.Program {
	case Scan:
		scanRows(e, newGrid(p.N), 0)
	case Arrays:
		fillWithArrays(e, newFlags(p.N), 0)
	case Columns:
		scanColumns(e, newGrid(p.N), 0)
	}
	return e.err
}

// try reports whether a queen goes on s, given whether the program finds it safe.
func (e *Textbook) try(s board.Square, safe bool) bool {
	if e.over {
		return false
	}
	if safe && (e.allowed == nil || e.allowed(s)) {
		e.queens = append(e.queens, s)
		e.countNode()
		e.tell(Step{Action: Place, Square: s})
		return true
	}
	if e.observer != nil {
		others := slices.Concat(e.problem.Queens, e.queens)
		if i := slices.IndexFunc(others, s.Attacks); i >= 0 {
			e.tell(Step{Action: Attacked, Square: s, Attacker: others[i]})
		} else {
			e.tell(Step{Action: RuledOut, Square: s})
		}
	}
	return false
}

func (e *Textbook) backtrack(s board.Square) {
	e.queens = e.queens[:len(e.queens)-1]
	e.tell(Step{Action: Backtrack, Square: s})
}

func (e *Textbook) solution() {
	e.tell(Step{Action: Solution})
	e.over = e.over || !e.found()
}

func (e *Textbook) countNode() {
	e.levels[len(e.queens)]++
	// A node may scan the whole board, so the context needs more looks than others give it.
	e.over = !e.visit(1) || e.nodes%256 == 0 && !e.check()
}

func (e *Textbook) tell(step Step) {
	if e.observer != nil && !e.over {
		step.Queens = e.queens
		e.over = !e.observer(step)
	}
}
