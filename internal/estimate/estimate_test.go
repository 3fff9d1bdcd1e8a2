package estimate

import (
	"math"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/testkit"
)

func TestProbesFindThePublishedFigures(t *testing.T) {
	// Knuth's counts of nodes, OEIS A319235 and A319236.
	for n, nodes := range map[int]float64{8: 2057, 16: 1_141_190_303} {
		tree, err := Probe(t.Context(), board.Problem{N: n}, 300_000, 1, 3, func(float64) {})
		again, _ := Probe(t.Context(), board.Problem{N: n}, 300_000, 1, 1, func(float64) {})
		if err != nil || again != tree {
			t.Errorf("n=%d: the threads change the estimate: %v", n, err)
		}
		for want, got := range map[float64]Value{nodes: tree.Nodes, float64(testkit.Solutions(n)): tree.Solutions} {
			if width := got.High - got.Low; math.Abs(got.Mean-want) > width || width > want/10 {
				t.Errorf("n=%d: got %+v, want %v", n, got, want)
			}
		}
	}
}
