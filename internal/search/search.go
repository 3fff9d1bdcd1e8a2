// Package search runs a recipe: it gives the pieces to an engine on each thread,
// keeps their order, checks every board, and makes the cross-check.
package search

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/local"
	"github.com/nqueens/nqueens/internal/search/split"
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
	case errors.Is(err, decode.ErrUnknown), errors.Is(err, local.ErrGaveUp):
		return engine.Classed(err, ErrUnknown)
	case errors.Is(err, decode.ErrWrongModel):
		return &WrongError{Reason: err.Error()}
	}
	return err
}

// A crew is the engines of one recipe, one for each thread.
type crew struct {
	*strategy.Recipe
	*meter
	checker *board.Checker
	engines []engine.Engine // each made when its thread first needs one
}

// hire returns a crew, which must be dismissed for its work to show in the Stats.
func (m *meter) hire(r *strategy.Recipe) *crew {
	return &crew{r, m, board.NewChecker(r.Problem), make([]engine.Engine, r.Threads)}
}

func (c *crew) engine(thread int) engine.Engine {
	if c.engines[thread] == nil {
		c.engines[thread] = c.NewEngine()
	}
	return c.engines[thread]
}

func (c *crew) pieces(ctx context.Context) iter.Seq[split.Piece] {
	if c.Cut == nil {
		return slices.Values([]split.Piece{split.Whole(c.Problem, c.Classes)})
	}
	pieces := c.Cut.Pieces(ctx, c.Problem, c.Symmetries)
	if len(c.Symmetries) > 1 || len(c.Classes) == 1 {
		return pieces
	}
	return func(yield func(split.Piece) bool) {
		for piece := range pieces {
			// A cut that knows nothing of symmetry may put a symmetric board anywhere.
			if piece.Keeps = c.Classes; !yield(piece) {
				return
			}
		}
	}
}
