package counting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// ErrNoArgument ends an Engine that may not search.
var ErrNoArgument = errors.New("no counting argument refutes the problem")

// An Engine backtracks with weights at every node. They end hopeless branches and close squares that would
// cost too much, and their shares say which square to try first. A node is dear, but structure does not mislead it.
type Engine struct {
	// RootOnly gives up unless weights refute the problem as it stands.
	RootOnly bool

	*grid
	beyond *beyond // nil if the four lines of a square are all that it attacks
	nodes  uint64
	yield  func(board.Board) bool
}

// Nodes returns the partial boards visited so far.
func (e *Engine) Nodes() uint64 { return e.nodes }

// Takes accepts a problem whose squares can all be examined.
func (*Engine) Takes(p board.Problem) error {
	if left := p.Left(); left > remainder.MaxExamined {
		return fmt.Errorf("%d queens to place is too large for weights, which takes up to %d", left, remainder.MaxExamined)
	}
	return nil
}

// Each calls yield with each solution, until it returns false.
func (e *Engine) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) (err error) {
	pairs := pairsOfKinds(p)
	if e.grid, err = newGrid(ctx, p, pairs[0]); err != nil {
		return err
	}
	e.beyond = beyondPair(p, pairs[1:])
	e.nodes++
	switch {
	case e.refute() != nil:
	case e.RootOnly:
		return cmp.Or(ctx.Err(), ErrNoArgument)
	default:
		e.yield = yield
		e.search(e.squares, e.left.Left())
	}
	return ctx.Err()
}

// search reorders the open squares, but keeps them all in their slice.
func (e *Engine) search(open []square, left int) (more bool) {
	for weighed := false; ; {
		if left == 0 {
			return e.yield(slices.Clone(e.left.Placed))
		}
		if portfolio.Spend(e.ctx, portfolio.Steps(12*len(open)+100)) != nil {
			return false
		}
		if e.census(open); len(e.present[row]) < left || len(e.present[column]) < left {
			return true
		}
		if i := slices.IndexFunc(open, func(q square) bool { return e.count[q.line[row]] == 1 || e.count[q.line[column]] == 1 }); i >= 0 {
			open, left, weighed = e.place(open, open[i]), left-1, false
			continue
		}
		const fewest = 8  // queens left for which weights repay their cost
		const steady = 64 // Above it, one queen changes the shares little.
		if weighed || left < fewest || left > steady && left%(left/steady*4) != 0 && left < e.left.Left() {
			break
		}
		before := len(open)
		if open, weighed = e.affordable(open), true; len(open) == before {
			break
		}
	}
	choices, restore := e.choices(open), e.remember()
	for _, q := range choices {
		if !e.search(e.place(open, q), left-1) {
			return false
		}
		restore()
	}
	return true
}

// place puts a queen on q, and returns the squares that stay open.
func (e *Engine) place(open []square, q square) []square {
	e.nodes++
	queen := e.onLines(&q.line)
	e.left.Placed[queen.Row] = queen.Col
	open = keep(open, func(l *[kinds]int32) bool {
		return l[row] != q.line[row] && l[column] != q.line[column] && l[rising] != q.line[rising] && l[falling] != q.line[falling]
	})
	if e.beyond == nil {
		return open
	}
	isAttacked := e.beyond.attackedBy(queen)
	return keep(open, func(l *[kinds]int32) bool { return !isAttacked(e.onLines(l)) })
}

// onLines returns the board's square for a grid's.
func (g *grid) onLines(l *[kinds]int32) board.Square {
	return g.left.Square(int(l[row]), int(l[column])-g.left.Left())
}

// affordable drops the squares that would use up more than the slack.
func (e *Engine) affordable(open []square) []square {
	const sweeps, patience = 30, 0.01
	e.balance(e.ctx, open, sweeps, patience)
	w := e.logarithms()
	slack := e.slack(open, w)
	return keep(open, func(l *[kinds]int32) bool { return w[l[rising]]+w[l[falling]]-w[l[column]]-w[l[row]] <= slack })
}

func keep(open []square, wanted func(*[kinds]int32) bool) []square {
	kept := len(open)
	for i := 0; i < kept; {
		if wanted(&open[i].line) {
			i++
		} else {
			kept--
			open[i], open[kept] = open[kept], open[i]
		}
	}
	return open[:kept]
}

// choices returns the squares of the row or column whose shares are the least spread out, the likeliest first.
func (e *Engine) choices(open []square) (choices []square) {
	spread, lines := e.sum, slices.Concat(e.present[row], e.present[column])
	for _, line := range lines {
		spread[line] = 0
	}
	for i := range open {
		root := math.Sqrt(open[i].share)
		spread[open[i].line[row]] += root
		spread[open[i].line[column]] += root
	}
	best := slices.MinFunc(lines, func(a, b int32) int { return cmp.Compare(spread[a], spread[b]) })
	for _, q := range open {
		if q.line[row] == best || q.line[column] == best {
			choices = append(choices, q)
		}
	}
	slices.SortStableFunc(choices, func(a, b square) int { return cmp.Compare(b.share, a.share) })
	return choices
}

// remember returns the function that puts the scales back, since those of a dead end are a poor start.
// High in the tree of a large board they would take much memory, and the search does not come back there.
func (e *Engine) remember() (restore func()) {
	const most = 2000
	lines := slices.Concat(e.present[column:]...)
	if len(lines) > most {
		return func() {}
	}
	saved := make([]float64, len(lines))
	for i, line := range lines {
		saved[i] = e.scale[line]
	}
	return func() {
		for i, line := range lines {
			e.scale[line] = saved[i]
		}
	}
}
