package task

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
)

// Saved counts rely on these. If one fails, mend the code: never change the sums.

func TestColoursTasksNeverChange(t *testing.T) {
	var problems []board.Problem
	for n := 1; n <= cells.MaxSize; n++ {
		problems = append(problems, board.Problem{N: n})
	}
	// With only white squares in the outer rows there are few boxes, and the turned tasks of a large board come soon.
	outer := board.Problem{N: 30}
	for i := range 30 * 30 {
		if row, col := i/30, i%30; (row+col)%2 == 1 && (row < 12 || row >= 18) {
			outer.Blocked = append(outer.Blocked, board.Square{Row: row, Col: col})
		}
	}
	sum, turned := crc32.NewIEEE(), 0
	for _, p := range append(problems, outer) {
		for task := range Colours1.Tasks(t.Context(), p) {
			if task.Box != nil {
				_, _ = fmt.Fprintln(sum, task.Box.A, task.Box.B, task.Box.C)
			} else {
				turned++
			}
			if _, _ = fmt.Fprintln(sum, task.Turn, task.Mark(p), task.Cost()); task.Number == 5000 {
				break
			}
		}
	}
	if got := fmt.Sprintf("%08x, %d turned", sum.Sum32(), turned); got != "6c6a295d, 1069 turned" {
		t.Error(got)
	}
}

func TestColoursWeightsNeverChange(t *testing.T) {
	var sums []string
	for _, p := range []board.Problem{{N: 8}, {N: 9}, {N: 10}, {N: 8, Blocked: []board.Square{{}}}} {
		space, sum := cells.New(p, p.Symmetries()), crc32.NewIEEE()
		for _, b := range testkit.BruteForce(p) {
			_, _ = fmt.Fprintln(sum, space.WeightOf(cells.White(b)))
		}
		sums = append(sums, fmt.Sprintf("%08x", sum.Sum32()))
	}
	if got := strings.Join(sums, " "); got != "11856c79 5d8f1487 466a5316 5fb24e65" {
		t.Error(got)
	}
}
