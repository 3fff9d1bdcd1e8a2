package strategy

import (
	"fmt"
	"testing"

	"github.com/nqueens/nqueens/board"
)

func puzzleBy(t *testing.T, n int, regionOf func(row, col int) int) board.Problem {
	t.Helper()
	names := make([][]string, n)
	for row := range n {
		for col := range n {
			names[row] = append(names[row], fmt.Sprint(regionOf(row, col)))
		}
	}
	regions, err := board.NewRegions(names)
	if err != nil {
		t.Fatal(err)
	}
	return board.Problem{N: n, Rule: board.PuzzleRule(regions)}
}

func TestOnlyAPuzzleWithManyBoardsIsCutIntoCubes(t *testing.T) {
	const n = 16
	stripes := puzzleBy(t, n, func(row, _ int) int { return row })
	// The estimate sees a nearly open board, but all regions but one are single squares.
	dots := puzzleBy(t, n, func(row, col int) int {
		if col == 2*row%n+row/(n/2) {
			return row
		}
		return 0
	})
	for _, goal := range []Goal{List, Count} {
		if intoCubes(stripes, goal) == nil || intoCubes(dots, goal) != nil {
			t.Errorf("goal %v: want cubes for the stripes, and none for the dots", goal)
		}
	}
	if IsQuickPuzzle(stripes) || !IsQuickPuzzle(dots) {
		t.Error("want only the dots to be quick")
	}
	if isOrdered(dots) || forTightest(dots, List) != nil {
		t.Error("a puzzle is listed row by row, or in pieces")
	}
}
