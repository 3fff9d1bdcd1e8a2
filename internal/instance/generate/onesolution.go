package generate

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// DrawWithOneSolution is like [Spec.Draw], but draws again until the instance has exactly one solution.
// Only that fact decides, so the result does not depend on the engine that finds it.
func (s Spec) DrawWithOneSolution(ctx context.Context, seed uint64, id int) (board.Problem, error) {
	if s.Family == Regions {
		return s.Draw(ctx, seed, id)
	}
	random := s.random(seed, id)
	var none, several int
	for none+several < s.mostDraws() {
		p, err := s.draw(ctx, random)
		if err != nil {
			return board.Problem{}, err
		}
		switch solutions, err := countToTwo(ctx, p); {
		case err != nil:
			return board.Problem{}, err
		case solutions == 0:
			none++
		case solutions == 1:
			return p, nil
		default:
			several++
		}
	}
	advice := "a larger m"
	if none > several {
		advice = "a smaller m"
	}
	err := fmt.Errorf("gave up on a %s instance with n=%d and one solution: of %d drawn, %d had none and %d had several; try %s",
		s.Family, s.N, none+several, none, several, advice)
	return board.Problem{}, engine.Classed(err, search.ErrUnknown)
}

// mostDraws is smaller for large boards, whose draws take longer to judge.
func (s Spec) mostDraws() int {
	const squares, least, most = 10_000_000, 50, 10_000
	n := max(s.N, 1)
	return min(max(squares/n/n, least), most)
}

// countToTwo returns the number of solutions, or 2 if there are more.
func countToTwo(ctx context.Context, p board.Problem) (solutions int, err error) {
	recipe, err := strategy.Choose(p, strategy.Options{Jobs: 1}, strategy.List)
	if err != nil {
		return 0, err
	}
	err = search.First(ctx, recipe, search.Watch{}, 2, func(board.Board) { solutions++ })
	return solutions, err
}
