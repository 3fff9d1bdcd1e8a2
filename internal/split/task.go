// Package split cuts a problem into tasks, each again a problem, whose
// solutions together are the problem's own. Tasks are the unit of work for
// threads and for SAT cubes. They depend on nothing but the problem.
package split

import (
	"context"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// A Task is a part of a problem that may stand for its mirror images too.
type Task struct {
	Problem board.Problem
	// Images take each solution of the task to the solutions that it stands
	// for, Identity first. Their number is the task's weight in a count.
	Images []board.Symmetry
	// Keeps holds every symmetry of the whole problem that might map a solution
	// of the task to itself, Identity first.
	Keeps []board.Symmetry
	// Share is the task's part of the whole, for showing progress.
	Share float64
}

// Whole returns p as one task. Symmetries are those of p, or some subgroup.
func Whole(p board.Problem, symmetries []board.Symmetry) Task {
	return Task{Problem: p, Images: []board.Symmetry{board.Identity}, Keeps: symmetries, Share: 1}
}

// Around splits a problem by how far its solutions follow one known solution:
// first all the way, then up to the last row, the last but one, and so on. The
// early tasks have few queens left, however large the board is.
func Around(ctx context.Context, whole Task, known board.Board) iter.Seq[Task] {
	return func(yield func(Task) bool) {
		p := whole.Problem
		given := make([]bool, p.N)
		for _, q := range p.Queens {
			given[q.Row] = true
		}
		queens := slices.Grow(slices.Clone(p.Queens), p.Left())
		for row, col := range known {
			if !given[row] {
				queens = append(queens, board.Square{Row: row, Col: col})
			}
		}
		task := whole
		task.Problem.Queens, task.Share = queens, 0
		for kept := len(queens) - 1; yield(task) && kept >= len(p.Queens) && ctx.Err() == nil; kept-- {
			task.Problem.Queens = queens[:kept:kept]
			task.Problem.Blocked = append(slices.Clip(p.Blocked), queens[kept])
		}
	}
}
