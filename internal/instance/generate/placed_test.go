package generate

import (
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestAPlacementAttacksByTheRule(t *testing.T) {
	r := testkit.Random(24)
	for i := range 300 {
		n := 1 + i%10
		rule, q := testkit.Rule(r, n), board.Square{Row: r.IntN(n), Col: r.IntN(n)}
		placed := newPlacement(n, rule)
		placed.add(q)
		for j := range n * n {
			s := board.Square{Row: j / n, Col: j % n}
			if got, want := placed.attacks(s), rule.Attacks(q, s, n); s.Row != q.Row && s.Col != q.Col && got != want {
				t.Fatalf("%v at n=%d: %v attacks %v is %v, want %v", rule, n, q, s, got, want)
			}
		}
	}
}
