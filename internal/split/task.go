// Package split cuts a problem into tasks, each again a problem, whose
// solutions together are the problem's own. Tasks are the unit of work for
// threads and for SAT cubes. They depend on nothing but the problem.
package split

import (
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
