package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
)

// A CellSearcher counts colour by colour.
type CellSearcher interface {
	// CountBox returns the solutions in a box of cells, each by its cell's weight.
	CountBox(ctx context.Context, box cells.Box) (uint64, error)
	// CountKept returns the solutions of p that a symmetry keeps.
	CountKept(ctx context.Context, p board.Problem, y board.Symmetry) (uint64, error)
	Nodes() uint64
}

// A CellCounter is a Counter that also takes the pieces of a count by colours, which are not problems.
type CellCounter interface {
	Counter
	CellSearcher
}

type byCells struct {
	Counter // for listing
	CellSearcher
}

// ByCells returns a CellCounter that lists by another engine.
func ByCells(searcher CellSearcher, lister Counter) CellCounter { return byCells{lister, searcher} }

func (e byCells) Takes(p board.Problem) error {
	if p.N > cells.MaxSize {
		return fmt.Errorf("n=%d is %w to count colour by colour, which stops at n=%d", p.N, backtrack.ErrTooLarge, cells.MaxSize)
	}
	return nil
}

func (e byCells) Count(ctx context.Context, p board.Problem) (count uint64, err error) {
	for _, box := range cells.New(p, []board.Symmetry{board.Identity}).Boxes() {
		term, err := e.CountBox(ctx, box)
		if count += term; err != nil || count < term {
			return 0, cmp.Or(err, ErrOverflow)
		}
	}
	return count, ctx.Err()
}

func (e byCells) Report(sum *Counters) {
	e.Counter.Report(sum)
	sum.Tree.Nodes += e.Nodes()
}
