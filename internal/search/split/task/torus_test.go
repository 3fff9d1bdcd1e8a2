package task

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/torus"
)

// Saved counts rely on these. If one fails, mend the code: never change the sums.

func TestTorusTasksNeverChange(t *testing.T) {
	sum := crc32.NewIEEE()
	for piece, sizes := range [][]int{{1, 5, 9, 12, 13, 19, 23, 25, 29, 31, 35}, {8, 9, 13}, {7, 10}} {
		for _, n := range sizes {
			name := []string{"queen", "semiqueen", "rook+king"}[piece]
			p := board.Problem{N: n, Rule: board.Rule{Piece: testkit.Piece(name), Torus: true}}
			for task := range For(p).Tasks(t.Context(), p) {
				_, _ = fmt.Fprintln(sum, task.Kind, task.Mark(p), task.Problem.Blocked, task.Weight(), task.Cost())
				if task.Number == 3000 {
					break
				}
			}
		}
	}
	if got := fmt.Sprintf("%08x", sum.Sum32()); got != "ca9d027b" {
		t.Error(got)
	}
}

func TestTorusCountsNeverChange(t *testing.T) {
	p, sum := board.Problem{N: 19, Rule: board.Rule{Torus: true}}, crc32.NewIEEE()
	var counter torus.Counter
	for task := range Torus1.Tasks(t.Context(), p) {
		if task.Class != nil {
			boards, err := counter.CountClass(t.Context(), task.Class, task.Problem.Queens)
			_, _ = fmt.Fprintln(sum, boards, err)
		}
	}
	if got := fmt.Sprintf("%08x", sum.Sum32()); got != "7b5b4f09" {
		t.Error(got)
	}
}
