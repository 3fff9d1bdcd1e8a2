package strategy

import (
	"context"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
)

// Puzzles are made to have few boards, which no estimate from their open squares can see. So we look, for
// a fixed number of steps, and the answer is the same on any machine.

// IsQuickPuzzle reports whether p has regions, and so few boards that a short search finds them all.
func IsQuickPuzzle(p board.Problem) bool {
	few, finished := lookIntoPuzzle(p, quickPuzzleSteps)
	return few && finished
}

// seemsTightPuzzle reports whether p has regions, and a glance shows few boards.
func seemsTightPuzzle(p board.Problem) bool {
	few, _ := lookIntoPuzzle(p, puzzleGlanceSteps)
	return few
}

func lookIntoPuzzle(p board.Problem, steps portfolio.Steps) (few, finished bool) {
	p.Clauses = nil // They can only take boards away.
	var search backtrack.Tightest
	if p.Rule.Regions == nil || search.Takes(p) != nil {
		return false, false
	}
	ctx, cancel := portfolio.WithBudget(context.Background(), steps)
	defer cancel()
	boards := 0
	err := search.Each(ctx, p, func(board.Board) bool {
		boards++
		return boards <= fewPuzzleBoards
	})
	return boards <= fewPuzzleBoards, err == nil
}
