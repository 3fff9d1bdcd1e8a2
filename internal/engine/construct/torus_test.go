package construct

import (
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestLinesAreJudgedAsTheCheckerDoes(t *testing.T) {
	random := testkit.Random(1)
	for i := range 150 {
		n := 1 + i%15
		p := board.Problem{N: n, Rule: board.Rule{Piece: testkit.Rule(random, n).Piece, Torus: true}}
		p = p.With(board.Square{Row: random.IntN(n), Col: random.IntN(n)})
		var want *line
		for k := n*n - 1; k >= 0; k-- {
			l := line{n, k / n, k % n}
			_ = l.list(t.Context(), func(block []board.Board) bool {
				if board.NewChecker(p).Check(block[0]) == nil {
					want = &l
				}
				return true
			})
		}
		if got, found := lineFor(p); found != (want != nil) || found && got != *want {
			t.Errorf("%+v: got %v, %v; want %v", p, got, found, want)
		}
	}
}
