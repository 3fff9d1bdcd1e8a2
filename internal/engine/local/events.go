package local

import (
	"context"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/conflicts"
	"github.com/nqueens/nqueens/internal/engine/event"
)

// A narrator tells the steps of a search, or nothing if it is nil.
// It follows on a board of its own, since the search never adds up its conflicts.
type narrator struct {
	tell    event.Observer
	layout  *conflicts.Layout
	started bool
}

func newNarrator(ctx context.Context, p board.Problem) *narrator {
	tell := event.From(ctx)
	if tell == nil {
		return nil
	}
	return &narrator{tell: tell, layout: conflicts.NewLayout(p)}
}

func (n *narrator) start(cols []int32) {
	if n == nil {
		return
	}
	what := "start with each queen on a free square, if one is soon found"
	if n.started {
		what = "the swaps lead nowhere, so " + what
	}
	n.started = true
	n.layout.Set(cols)
	n.tell(n.layout.SetEvent(what))
}

func (n *narrator) swap(i, j int) {
	if n == nil {
		return
	}
	n.tell(n.layout.SwapEvent(i, j, ""))
	n.layout.Swap(i, j)
}
