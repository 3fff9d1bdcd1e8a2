package backtrack_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/split"
)

// BenchmarkTasks counts a fixed, even sample of the tasks of a plain board.
// Each engine gets them in pieces of about the size that it does in a whole count.
func BenchmarkTasks(b *testing.B) {
	upTo := func(tasks []split.Task, left int) []split.Task {
		return slices.Collect(split.TightestLines(b.Context(), slices.Values(tasks), func(e remainder.Estimate) bool { return e.Left <= left }))
	}
	for _, n := range []int{20, 22, 24, 26} {
		p := board.Problem{N: n}
		orbits := slices.Collect(split.Orbits(split.Whole(p, p.Symmetries())))
		var sample []split.Task
		const samples, queensLeft = 6, 18
		for i := range samples {
			t, within := taskAt(orbits, (float64(i)+0.5)/samples)
			for t.Problem.Left() > queensLeft {
				t, within = taskAt(upTo([]split.Task{t}, t.Problem.Left()-1), within)
			}
			sample = append(sample, t)
		}
		for _, c := range []struct {
			name   string
			engine engine
			tasks  []split.Task
		}{{"batch", new(backtrack.Batch), upTo(sample, 16)}, {"join", new(backtrack.Join), sample}} {
			b.Run(fmt.Sprint(n, "/", c.name), func(b *testing.B) {
				var boards uint64
				nodes := c.engine.Nodes()
				for b.Loop() {
					for _, t := range c.tasks {
						count, err := c.engine.Count(b.Context(), t.Problem)
						if boards += count; err != nil {
							b.Fatal(err)
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(boards), "ns/board")
				b.ReportMetric(float64(c.engine.Nodes()-nodes)/float64(boards), "nodes/board")
			})
		}
	}
}

// taskAt returns the task that is this far through the work, from 0 to 1, and how far through that task.
func taskAt(tasks []split.Task, at float64) (task split.Task, within float64) {
	total := 0.0
	for _, t := range tasks {
		total += t.Share
	}
	at *= total
	for _, task = range tasks {
		if at < task.Share {
			break
		}
		at -= task.Share
	}
	return task, at / task.Share
}
