// Package colours counts colour by colour. Queens on squares of different colours never share a
// diagonal, so a cell holds as many solutions as its white placements times its black ones.
// The idea is that of ColorSplit and pnqueens; docs/engines.md has the credits and the method.
package colours

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/symmetric"
)

// The shape of a tile. More sets share more of their searches, but their tables leave the cache.
const (
	tileEdge     = 12   // sets a, and sets c
	tableEntries = 4096 // a table takes as many sets b as fit, which keeps the lists long on a small board
	mostRoots    = tableEntries / kernel.LeastTable
)

// An Engine counts on vectors. It is for one goroutine, and keeps its memory from one box to the next.
type Engine struct {
	// Kernel is the name of a kernel.Set, or empty for the fastest.
	Kernel string

	placer
	weights weights
	tables  []uint32 // for each a and c of a tile
	byB     [tileEdge][mostRoots]cells.Standing
	byC     [tileEdge][tileEdge]cells.Standing
}

// Nodes returns the partial placements made so far.
func (e *Engine) Nodes() uint64 { return e.nodes }

// CountKept returns the solutions of p that a symmetry keeps.
func (e *Engine) CountKept(ctx context.Context, p board.Problem, y board.Symmetry) (uint64, error) {
	searcher := &symmetric.Engine{Turn: y}
	defer func() { e.nodes += searcher.Nodes() }()
	return searcher.Count(ctx, p)
}

// CountBox returns the solutions in a box of cells, each by its cell's weight.
func (e *Engine) CountBox(ctx context.Context, box cells.Box) (uint64, error) {
	if err := e.prepare(ctx, e.Kernel, box.Space); err != nil {
		return 0, err
	}
	depth := max(min(tableEntries/e.stride, 1<<(kernel.ClassLines-len(box.Lines[cells.Even]))), 1)
	for tile := range box.Tiles(tileEdge, depth) {
		e.weights.prepare(tile, e.stride)
		e.stand(tile)
		e.fillWithBlack(tile)
		e.lookUpWhite(tile)
		if e.err != nil {
			return 0, e.err
		}
	}
	return e.sum, nil
}

// stand notes how each a of a tile stands with each b and each c.
func (e *Engine) stand(t cells.Box) {
	for i, a := range t.A {
		for k, b := range t.B {
			e.byB[i][k] = t.ByB(a, b)
		}
		hasColumns := slices.Max(e.byB[i][:len(t.B)]) != cells.Beaten
		for j, c := range t.C {
			if e.byC[i][j] = cells.Beaten; hasColumns {
				e.byC[i][j] = t.ByC(a, c)
			}
		}
	}
	if need := len(t.A)*len(t.C)*len(t.B)*e.stride + len(kernel.Table{}); len(e.tables) < need {
		e.tables = make([]uint32, max(need, min(2*need, tileEdge*tileEdge*tableEntries+len(kernel.Table{}))))
	}
}

// table returns that of a tile's i-th a and j-th c. It has a part for each b, and in that an entry for each d.
func (e *Engine) table(t cells.Box, i, j int) *kernel.Table {
	return (*kernel.Table)(e.tables[(i*len(t.C)+j)*len(t.B)*e.stride:])
}

// fillWithBlack fills the tables of each c in one search, whose first rows the sets a share.
// To fill costs more than to look up, and the least a leaves black the fewer placements.
func (e *Engine) fillWithBlack(t cells.Box) {
	e.roots = e.roots[:0]
	for k, b := range t.B {
		e.roots = append(e.roots, root{k, t.Others(b, cells.Even)})
	}
	for j, c := range t.C {
		e.goals = e.goals[:0]
		for i, a := range t.A {
			if e.byC[i][j] != cells.Beaten {
				clear(e.table(t, i, j)[:len(t.B)*e.stride])
				e.goals = append(e.goals, goal{rows: t.Others(a, cells.Even), table: e.table(t, i, j)})
			}
		}
		e.place(black, t.Others(c, cells.Odd))
		for i := range t.A {
			for k := range t.B {
				byB, byC := e.byB[i][k], e.byC[i][j]
				if min(byB, byC) != cells.Beaten && e.set.Weigh(e.table(t, i, j)[k*e.stride:][:e.stride], e.weights.of(i, byB, byC)) > kernel.MaxEntry/cells.MaxWeight {
					e.err = engine.ErrOverflow
				}
			}
		}
	}
}

// lookUpWhite reads the tables of each a in one search, whose first rows the sets c share.
func (e *Engine) lookUpWhite(t cells.Box) {
	for i, a := range t.A {
		e.roots, e.goals = e.roots[:0], e.goals[:0]
		for k, b := range t.B {
			if e.byB[i][k] != cells.Beaten {
				e.roots = append(e.roots, root{k, b})
			}
		}
		for j, c := range t.C {
			if e.byC[i][j] != cells.Beaten {
				e.goals = append(e.goals, goal{rows: c, table: e.table(t, i, j)})
			}
		}
		e.place(white, a)
	}
}
