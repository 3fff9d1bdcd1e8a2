package engine

import (
	"context"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/torus"
)

// A ClassCounter is an engine that counts toroidal queens by the classes of their triples.
type ClassCounter interface {
	Counter
	CountClass(ctx context.Context, class *torus.Class, queens []board.Square) (uint64, error)
}

type byClasses struct {
	Counter
	classes torus.Counter
}

// ByClasses returns a ClassCounter that leaves all other work to another engine.
func ByClasses(rest Counter) ClassCounter { return &byClasses{Counter: rest} }

func (e *byClasses) CountClass(ctx context.Context, class *torus.Class, queens []board.Square) (uint64, error) {
	return e.classes.CountClass(ctx, class, queens)
}

func (e *byClasses) Report(sum *Counters) {
	e.Counter.Report(sum)
	Group(&sum.Tree).Nodes += e.classes.Nodes()
}
