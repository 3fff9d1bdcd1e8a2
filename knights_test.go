package nqueens_test

import (
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// Superqueens need n=10, so the small random problems of other tests seldom have a board.
func TestSuperqueensByBatch(t *testing.T) {
	rule := board.Rule{Piece: testkit.Piece("superqueen")}
	for _, p := range []board.Problem{
		{N: 12, Rule: rule},
		{N: 13, Rule: rule, Queens: []board.Square{{Row: 6, Col: 6}}},
		{N: 13, Rule: rule, Blocked: []board.Square{{Row: 0, Col: 3}, {Row: 3, Col: 0}}},
		{N: 14, Rule: rule, Queens: []board.Square{{Row: 2, Col: 5}}},
	} {
		all := list(t, p, nqueens.Options{Strategy: "reference"})
		if len(all) == 0 {
			t.Fatalf("%+v has no solution", p)
		}
		for unique, want := range map[bool][]board.Board{false: all, true: leastOfEachClass(p, all)} {
			for i, kernel := range backtrack.Kernels() {
				options := nqueens.Options{Strategy: "batch", Kernel: kernel, Jobs: 1 + i, Unique: unique}
				contender{Options: options, ordered: true}.answers(t, p, want)
			}
			plan, err := nqueens.NewPlan(p, nqueens.Options{Strategy: "batch", Unique: unique, Tasks: "auto"})
			if err != nil {
				t.Fatal(err)
			}
			if got := totalOf(t, plan); got != uint64(len(want)) {
				t.Errorf("%+v, unique=%v: the tasks add up to %d, want %d", p, unique, got, len(want))
			}
		}
	}
}
