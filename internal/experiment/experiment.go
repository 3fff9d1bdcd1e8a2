package experiment

import "github.com/nqueens/nqueens/board"

type Instance struct {
	Name    string
	Problem board.Problem
	Sized   bool
}
