// Package trace shows a search from its events: as a table of steps, as marked boards, and as a tree or a curve of energy.
package trace

import (
	"bytes"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A Frames draws the board after each step, with a slash between its rows. Give it every step in turn.
type Frames struct {
	recipe   *strategy.Recipe
	marked   bool
	position *position
	isShut   func(board.Square) bool // by the givens
	cells    []byte
}

// NewFrames returns plain frames, of just the queens, unless they are to be marked.
func NewFrames(r *strategy.Recipe, marked bool) *Frames {
	p := r.Problem
	return &Frames{recipe: r, marked: marked, position: newPosition(p), isShut: p.RuledOut(), cells: make([]byte, p.N*p.N)}
}

// Legend explains the marks.
func (f *Frames) Legend() []string {
	switch {
	case isTextbook(f.recipe):
		return []string{
			"Q is a queen, @ one just placed, and o one just taken back.",
			"? is the square being tried, and A the queen that attacks it.",
			"x is attacked, and # ruled out.",
		}
	case IsHeuristic(f.recipe):
		return []string{
			"Q is a queen, A one under attack, @ one just moved, and o the square that it left.",
			"? is a square being tried, and # is ruled out by the givens.",
		}
	}
	return []string{
		"Q is a queen, @ one just placed, o one just taken back, and A one that the reason speaks of.",
		"* has just been ruled out, ? is being tried, and ! shows a conflict.",
		"x is attacked or was ruled out before, and # is ruled out by the givens.",
	}
}

// After returns the frame of a step.
func (f *Frames) After(e event.Event) string {
	before := slices.Clone(f.position.queens)
	f.position.apply(e)
	for i := range f.cells {
		f.cells[i] = '.'
	}
	if f.marked {
		f.markClosed(e)
	}
	f.mark('Q', f.position.queens...)
	if f.marked {
		f.markStep(e, before)
	}
	return string(bytes.Join(slices.Collect(slices.Chunk(f.cells, f.recipe.Problem.N)), []byte("/")))
}

func (f *Frames) cell(s board.Square) *byte { return &f.cells[s.Row*f.recipe.Problem.N+s.Col] }

func (f *Frames) mark(symbol byte, squares ...board.Square) {
	for _, s := range squares {
		*f.cell(s) = symbol
	}
}

// markClosed marks where no queen may go. On a full board that is everywhere, so then it shows only the givens.
func (f *Frames) markClosed(e event.Event) {
	p := f.recipe.Problem
	showsAttacks := e.Kind != event.Solution && !IsHeuristic(f.recipe)
	if showsAttacks {
		f.mark('x', f.position.ruledOut...)
	}
	isAttacked := attackedBy(p, f.position.queens)
	for i := range f.cells {
		if s := (board.Square{Row: i / p.N, Col: i % p.N}); f.isShut(s) {
			f.mark('#', s)
		} else if showsAttacks && isAttacked(s) {
			f.mark('x', s)
		}
	}
}

// markStep takes the queens from before the step.
func (f *Frames) markStep(e event.Event, before []board.Square) {
	if IsHeuristic(f.recipe) {
		for attack := range f.recipe.Problem.AttacksAmong(f.position.queens) {
			f.mark('A', attack.From, attack.To)
		}
	} else {
		for _, s := range e.Causes {
			if *f.cell(s) == 'Q' {
				f.mark('A', s)
			}
		}
	}
	for _, q := range before {
		hasMoved := e.Kind == event.Move && !slices.Contains(f.position.queens, q)
		if hasMoved || e.Kind == event.Undo && slices.Contains(e.Squares, q) {
			f.mark('o', q)
		}
	}
	switch e.Kind {
	case event.Place, event.Force, event.Move:
		f.mark('@', e.Squares...)
	case event.Try:
		f.mark('?', e.Squares...)
	case event.RuleOut:
		f.mark('*', e.Squares...)
	case event.Conflict:
		f.mark('!', e.Squares...)
	}
}
