package nqueens_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestPublishedPuzzlesHaveTheirCounts(t *testing.T) { countPuzzles(t, 10, 100) }

func TestSlowPublishedPuzzlesByGini(t *testing.T) {
	testkit.Slow(t)
	countPuzzles(t, 18, 2000)
}

// countPuzzles counts every level natively, and those within these limits by gini too.
func countPuzzles(t *testing.T, largest, mostSolutions int) {
	levels := testkit.Rows(t, "regions/levels.tsv")
	if len(levels) != 240 {
		t.Fatalf("there are %d levels, want 240", len(levels))
	}
	for _, level := range levels {
		name, want, grid := level[0], level[2], level[3]
		p, err := format.ReadProblem(strings.NewReader(grid))
		if err != nil {
			t.Fatalf("level %s: %v", name, err)
		}
		strategies := []nqueens.Strategy{"auto"}
		if solutions, _ := strconv.Atoi(want); p.N <= largest && solutions <= mostSolutions {
			strategies = append(strategies, "sat")
		}
		for _, strategy := range strategies {
			got, err := nqueens.Count(t.Context(), p, nqueens.Options{Strategy: strategy})
			if err != nil || got.String() != want {
				t.Errorf("level %s by %s: got %v, %v, want %s", name, strategy, got, err, want)
			}
		}
	}
}
