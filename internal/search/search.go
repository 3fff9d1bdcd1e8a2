// Package search runs a recipe: it gives the pieces to an engine on each thread,
// keeps their order, checks every board, and makes the cross-check.
package search

import (
	"errors"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/engine/heuristic"
	"github.com/nqueens/nqueens/internal/engine/local"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

var (
	// ErrNoSolution is wrapped by Solve's error when it has proved that there is none.
	ErrNoSolution = errors.New("no solution exists")
	// ErrUnknown is wrapped by the error of an engine that gave up, which proves nothing.
	ErrUnknown = errors.New("no answer")
)

// A WrongError says that an engine gave a wrong board, or that two answers disagree.
type WrongError struct {
	Reason string
	Board  board.Board // the board in question, if there is one
}

func (e *WrongError) Error() string { return e.Reason }

// classify puts an engine's error in this package's terms.
func classify(err error) error {
	switch {
	case errors.Is(err, encode.ErrTooLarge), errors.Is(err, backtrack.ErrTooLarge), errors.Is(err, format.ErrTooLarge), errors.Is(err, errors.ErrUnsupported):
		return engine.Classed(err, strategy.ErrUnsupported)
	case errors.Is(err, decode.ErrUnknown), errors.Is(err, local.ErrGaveUp), errors.Is(err, heuristic.ErrGaveUp),
		errors.Is(err, counting.ErrNoArgument):
		return engine.Classed(err, ErrUnknown)
	case errors.Is(err, decode.ErrWrongModel):
		return &WrongError{Reason: err.Error()}
	}
	return err
}
