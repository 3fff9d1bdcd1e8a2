package generate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/instance/generate/puzzle"
	"github.com/nqueens/nqueens/internal/search"
)

// ErrNoPuzzle is wrapped by the error for a size that has no region puzzle.
var ErrNoPuzzle = errors.New("no region puzzle exists")

// largestConfirmed is the last size at which the ordinary search is quick. Beyond it, it takes far longer than the generator.
const largestConfirmed = 14

// drawPuzzle makes a region puzzle, which has one solution by construction. The ordinary search confirms a small one.
func drawPuzzle(ctx context.Context, n int, random *rand.Rand) (board.Problem, error) {
	regions, err := puzzle.Draw(ctx, n, random)
	if errors.Is(err, puzzle.ErrGaveUp) {
		err = engine.Classed(fmt.Errorf("gave up on a puzzle with n=%d: %w; try another --seed", n, err), search.ErrUnknown)
	}
	if err != nil {
		return board.Problem{}, err
	}
	p := board.Problem{N: n, Rule: board.PuzzleRule(regions)}
	if n > largestConfirmed {
		return p, nil
	}
	solutions, err := countToTwo(ctx, p)
	if err == nil && solutions != 1 {
		err = &search.WrongError{Reason: "the generator made a puzzle that does not have exactly one solution"}
	}
	return p, err
}
