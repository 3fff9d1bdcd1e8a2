// Package task numbers the parts of a saved count. Run directories refer to tasks
// by number, so nothing here may ever give another result, and nothing here calls
// code that an engine might want to tune. That is why it repeats some of package split.
package task

import "github.com/nqueens/nqueens/internal/split"

// A Task is a numbered piece of a count.
type Task struct {
	Number uint64 // from 0
	split.Piece
}
