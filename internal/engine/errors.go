package engine

import (
	"fmt"

	"github.com/nqueens/nqueens/backtrack"
)

// Classed returns an error that keeps its own wording, and is also of a class such as "unsupported".
func Classed(err, class error) error { return classed{err, class} }

type classed struct {
	error
	class error
}

func (c classed) Unwrap() []error { return []error{c.class, c.error} }

// ErrOverflow is the error of a count that has passed what its counter holds.
var ErrOverflow = fmt.Errorf("a partial count is %w for its counter", backtrack.ErrTooLarge)
