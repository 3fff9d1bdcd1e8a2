package backtrack_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/split"
)

// BenchmarkTasks counts an even sample of the tasks of a plain board, for tuning an engine.
func BenchmarkTasks(b *testing.B) {
	for _, size := range []struct{ n, samples int }{{16, 500}, {17, 200}, {18, 60}, {19, 20}, {20, 6}, {21, 2}, {22, 1}} {
		p := board.Problem{N: size.n}
		tasks := slices.Collect(split.Cross(b.Context(), split.Whole(p, p.Symmetries())))
		for i, e := range []engine{new(backtrack.Batch), new(backtrack.Join)} {
			b.Run(fmt.Sprint(size.n, "/", []string{"batch", "join"}[i]), func(b *testing.B) {
				var boards uint64
				nodes := e.Nodes()
				for b.Loop() {
					for i := range size.samples {
						count, err := e.Count(b.Context(), tasks[(2*i+1)*len(tasks)/(2*size.samples)].Problem)
						if boards += count; err != nil {
							b.Fatal(err)
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(boards), "ns/board")
				b.ReportMetric(float64(e.Nodes()-nodes)/float64(boards), "nodes/board")
			})
		}
	}
}
