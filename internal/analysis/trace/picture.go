package trace

import (
	"io"

	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A Picture shows a whole search.
type Picture interface {
	// Add takes each step in turn, and reports a picture that has grown too large.
	Add(e event.Event) error
	// Draw writes it in a format of package figure.
	Draw(to io.Writer, format string, end Ending) error
}

// NewPicture returns a heuristic's curve of energy, or else a search tree.
func NewPicture(r *strategy.Recipe) Picture {
	if IsHeuristic(r) && r.Problem.Contradiction() == nil {
		return newCurve(r)
	}
	return newTree(r)
}
