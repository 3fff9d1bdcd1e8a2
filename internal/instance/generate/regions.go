package generate

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/instance/generate/puzzle"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// ErrNoPuzzle is wrapped by the error for a size that has no region puzzle.
var ErrNoPuzzle = errors.New("no region puzzle exists")

// drawPuzzle makes a region puzzle, and has the ordinary search confirm it.
func drawPuzzle(ctx context.Context, n int, random *rand.Rand) (board.Problem, error) {
	regions, err := puzzle.Draw(ctx, n, random)
	if errors.Is(err, puzzle.ErrGaveUp) {
		err = engine.Classed(fmt.Errorf("gave up on a puzzle with n=%d: %w; try another --seed", n, err), search.ErrUnknown)
	}
	if err != nil {
		return board.Problem{}, err
	}
	p := board.Problem{N: n, Rule: board.PuzzleRule(regions)}
	return p, confirm(ctx, p)
}

// confirm counts the solutions, which on large puzzles is far quicker than listing two.
func confirm(ctx context.Context, p board.Problem) error {
	recipe, err := strategy.Choose(p, strategy.Options{Jobs: 1}, strategy.Count)
	if err != nil {
		return err
	}
	solutions, err := search.Count(ctx, recipe, search.Watch{})
	if err == nil && solutions.Cmp(big.NewInt(1)) != 0 {
		return &search.WrongError{Reason: fmt.Sprintf("the generator made a puzzle with %v solutions", solutions)}
	}
	return err
}
