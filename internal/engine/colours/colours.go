// Package colours counts colour by colour. Queens on squares of different colours never share a
// diagonal, so a cell holds as many solutions as its white placements times its black ones.
// The idea is that of ColorSplit and pnqueens; docs/engines.md has the credits and the method.
package colours

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/colours/family"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/symmetric"
)

// mostSets is the most sets a, or c, that are sorted into families together. More would not fill them better.
const mostSets = 1024

// An Engine counts on vectors. It is for one goroutine, and keeps its memory from one box to the next.
type Engine struct {
	// Kernel is the name of a kernel.Set, or empty for the fastest.
	Kernel string

	placer
	space *cells.Space
	sides [2]side
	order order
	// weights is Space.Weight, for the standings that are not Beaten.
	weights [cells.MaxWeight + 1][2][2]uint64

	// A tile has a table for each c, with a lane for each a, and then one or two at a time for each a, with a lane for each c.
	blacks, whites []kernel.Counts
	as             []laneOfA
	wanted         []run
	sums           kernel.Sums
	sum            uint64
}

// A laneOfA is a set a that the symmetries leave with the current b.
type laneOfA struct {
	lane        int
	set, leader cells.Set
	byB         cells.Standing
	// The cells before first are beaten on account of d, and from there to clear they are level.
	first, clear int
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
	e.prepare(ctx, box)
	if e.err != nil || len(e.order.sets) == 0 {
		return 0, e.err
	}
	for pane := range box.Panes(mostSets) {
		blackRows := make([]cells.Set, len(pane.A))
		for i, a := range pane.A {
			blackRows[i] = box.Others(a, cells.Even)
		}
		effort := family.Effort(pane)
		e.sides[black].cover(&e.set, blackRows, effort)
		e.sides[white].cover(&e.set, pane.C, effort)
		for _, b := range pane.B {
			if e.countWith(b); e.err != nil {
				return 0, e.err
			}
		}
	}
	return e.sum, nil
}

func (e *Engine) prepare(ctx context.Context, box cells.Box) {
	e.ctx, e.err, e.sum = ctx, ctx.Err(), 0
	if e.set.Name == "" && e.err == nil {
		e.set, e.err = kernel.Find(e.Kernel)
	}
	size := bits.OnesCount32(uint32(box.C[0]))
	if e.err != nil || e.space == box.Space && e.order.size == size && !e.unfinished {
		return
	}
	e.space, e.order, e.unfinished = box.Space, newOrder(box.Space, size), false
	if len(e.order.sets) == 0 {
		return
	}
	if depths := e.space.Problem.N + 2; len(e.levels) < depths {
		e.levels = make([]kernel.Placements, depths) // Most of their pages are never touched.
	}
	for c := range e.sides {
		e.sides[c].prepare(&e.set, e.space, colour(c), e.order)
	}
	for byB := cells.Standing(1); byB <= cells.MaxWeight; byB++ {
		for byC := range cells.Standing(2) {
			for byD := range cells.Standing(2) {
				e.weights[byB][byC][byD] = uint64(e.space.Weight(byB, byC, byD))
			}
		}
	}
	e.whites = slices.Grow(e.whites[:0], 2*e.order.cells())[:2*e.order.cells()]
	e.blacks = slices.Grow(e.blacks[:0], kernel.Members*e.order.stride())[:kernel.Members*e.order.stride()]
}

// countWith counts the cells with one b, tile by tile.
func (e *Engine) countWith(b cells.Set) {
	blackSide, whiteSide := &e.sides[black], &e.sides[white]
	blackSide.seeds.reset(e.space, e.space.Others(b, cells.Even), kernel.Members*len(whiteSide.families))
	for i := range blackSide.families {
		if e.standWith(b, blackSide.families[i].Members); len(e.as) == 0 {
			continue
		}
		whiteSide.seeds.reset(e.space, b, kernel.Members)
		for j := range whiteSide.families {
			if e.look(); e.err != nil {
				return
			}
			e.countTile(i, j)
		}
	}
}

// standWith lists the sets a of one family, which has their complements.
func (e *Engine) standWith(b cells.Set, members []cells.Set) {
	e.as = e.as[:0]
	for lane, blackRows := range members {
		a := laneOfA{lane: lane, set: e.space.Others(blackRows, cells.Even)}
		a.byB, a.leader = e.space.ByB(a.set, b), e.space.Leader(a.set, b)
		a.first, a.clear = e.order.firstFrom(a.leader), e.order.firstFrom(a.leader+1)
		if a.byB != cells.Beaten && a.first < e.order.cells() {
			e.as = append(e.as, a)
		}
	}
}

// countTile counts the cells of black's i-th family, which has the sets a, and white's j-th, which has the sets c.
func (e *Engine) countTile(i, j int) {
	blackSide, whiteSide := &e.sides[black], &e.sides[white]
	leastLeader, first := cells.Set(math.MaxUint32), math.MaxInt
	for _, a := range e.as {
		leastLeader, first = min(leastLeader, a.leader), min(first, a.first)
	}
	stride, length := e.order.stride(), e.order.cells()
	cs, rivals := whiteSide.families[j].Members, whiteSide.rivals[j][:]
	e.wanted = e.wanted[:0]
	for lane, c := range cs {
		if rivals[lane] >= leastLeader {
			e.wanted = append(e.wanted, run{e.space.Others(c, cells.Odd), j*kernel.Members + lane, e.blacks[lane*stride:][:length]})
		}
	}
	var mostBlack uint64
	for runs := range slices.Chunk(e.wanted, blackSide.atOnce) {
		mostBlack = max(mostBlack, e.fill(blackSide, i, runs))
	}
	if mostBlack == 0 {
		return
	}
	e.set.Transpose(e.blacks[first:], stride, length-first)
	for as := range slices.Chunk(e.as, whiteSide.atOnce) {
		e.wanted = e.wanted[:0]
		for k, a := range as {
			e.wanted = append(e.wanted, run{a.set, a.lane, e.whites[k*length:][:length]})
		}
		mostWhite := e.fill(whiteSide, j, e.wanted)
		if mostWhite == 0 {
			continue
		}
		if high, _ := bits.Mul64(mostWhite*mostBlack, uint64(length)); high != 0 {
			e.fail(engine.ErrOverflow)
		}
		for k, a := range as {
			whites, blacks := e.wanted[k].table, e.blacks[a.lane*stride:]
			e.join(whites[a.first:a.clear], blacks[a.first:], a, rivals[:len(cs)], 1)
			e.join(whites[a.clear:], blacks[a.clear:], a, rivals[:len(cs)], 0)
		}
	}
}

// join adds the solutions of one a, each c with these rivals, and some sets d with one standing.
func (e *Engine) join(whites, blacks []kernel.Counts, a laneOfA, rivals []cells.Set, byD cells.Standing) {
	if len(whites) == 0 {
		return
	}
	e.set.Dot(whites, blacks[:len(whites)], &e.sums)
	sum, overflow := e.sum, uint64(0)
	for lane, rival := range rivals {
		if rival < a.leader {
			continue
		}
		weight := e.weights[a.byB][0][byD]
		if rival == a.leader {
			weight = e.weights[a.byB][1][byD]
		}
		high, term := bits.Mul64(e.sums.Of(lane), weight)
		var carry uint64
		sum, carry = bits.Add64(sum, term, 0)
		overflow |= high | carry
	}
	if e.sum = sum; overflow != 0 {
		e.fail(engine.ErrOverflow)
	}
}
