package nqueens_test

import (
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
)

// BenchmarkCubes is for profiles of the blocking loop.
func BenchmarkCubes(b *testing.B) {
	var stats nqueens.Stats
	for b.Loop() {
		if _, err := nqueens.Count(b.Context(), board.Problem{N: 14}, nqueens.Options{Strategy: "sat", Jobs: 1, Stats: &stats}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(stats.Conflicts), "conflicts")
	b.ReportMetric(float64(stats.Propagations), "propagations")
}
