// Package symmetric searches the boards that a symmetry leaves as they are, by placing each queen together with its images.
package symmetric

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// An Engine is for one goroutine. It fills the row with the fewest open squares first.
type Engine struct {
	// Turn is the symmetry. Identity gives every solution.
	Turn board.Symmetry
	// Also is a second symmetry that must keep the boards. It may be a mirror, which some pieces allow.
	Also board.Symmetry
	// InOrder fills the rows from the top instead, so that boards come in lexicographic order.
	InOrder bool

	ctx     context.Context
	err     error
	nodes   uint64
	grid    *remainder.Grid
	attacks *remainder.Attacks
	classic bool      // the rule, which every symmetry keeps
	orbits  [][]orbit // by row and column of the grid
	open    [remainder.MaxMask + 1][remainder.MaxMask]uint64
	// found is told how many boards have just been completed, and reports whether to go on.
	found func(boards uint64) bool
}

// An orbit is a square and its images.
type orbit struct {
	queens []board.Square
	rows   uint64   // that they fill
	places [][2]int // their rows and columns in the grid
	closes []uint64 // the squares that they attack, for each row
	times  uint64   // the orbits that it stands for in a count
}

// Nodes returns the partial boards visited so far.
func (e *Engine) Nodes() uint64 { return e.nodes }

func (e *Engine) images(s board.Square, n int) []board.Square {
	images := []board.Square{s}
	for i := 0; i < len(images); i++ {
		for _, y := range [...]board.Symmetry{e.Turn, e.Also} {
			if image := y.Square(images[i], n); !slices.Contains(images, image) {
				images = append(images, image)
			}
		}
	}
	return images
}

func isQuarter(y board.Symmetry) bool {
	return y == board.QuarterTurn || y == board.QuarterTurn^board.HalfTurn
}

// has reports whether one of the two symmetries is of some sort.
func (e *Engine) has(sort func(board.Symmetry) bool) bool { return sort(e.Turn) || sort(e.Also) }

func isTurn(y board.Symmetry) bool { return y == board.HalfTurn || isQuarter(y) }

// closed returns p with the images of its queens, or false if the queens cannot fall into orbits.
func (e *Engine) closed(p board.Problem) (_ board.Problem, possible bool) {
	var images []board.Square
	for _, q := range p.Queens {
		images = append(images, e.images(q, p.N)[1:]...)
	}
	p = p.With(images...)
	// Only the central square has fewer than four images.
	return p, p.Contradiction() == nil && (!e.has(isQuarter) || p.N%4 < 2)
}

// Takes accepts any board with up to 64 queens left to place.
func (e *Engine) Takes(p board.Problem) error {
	if p, possible := e.closed(p); possible && p.Left() > remainder.MaxMask {
		return fmt.Errorf("%d queens to place is %w for turns, which takes up to %d", p.Left(), backtrack.ErrTooLarge, remainder.MaxMask)
	}
	return nil
}

// Each calls yield with each solution of p that the turn keeps, until it returns false.
func (e *Engine) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	e.found = func(uint64) bool { return yield(slices.Clone(e.grid.Placed)) }
	return e.search(ctx, p, false)
}

// Count returns the number of solutions of p that the turn keeps. To pass 64 bits would take millennia.
func (e *Engine) Count(ctx context.Context, p board.Problem) (count uint64, err error) {
	e.found = func(boards uint64) bool { count += boards; return true }
	if err := e.search(ctx, p, e.has(isQuarter) && p.Classic()); err != nil {
		return 0, err
	}
	return count, nil
}

func (e *Engine) search(ctx context.Context, p board.Problem, pairUp bool) error {
	e.ctx, e.err = ctx, cmp.Or(e.Takes(p), ctx.Err())
	p, possible := e.closed(p)
	if e.nodes++; e.err != nil || !possible {
		return e.err
	}
	e.grid = remainder.Of(p)
	e.attacks, e.classic = e.grid.Attacks(), p.Rule.Classic()
	rows := e.grid.Left()
	if e.has(isTurn) && p.Rule.Regions == nil { // Regions need not look the same upside down.
		rows = (rows + 1) / 2 // The upper rows decide the lower.
	}
	e.orbits = make([][]orbit, rows)
	for i := range rows {
		e.orbits[i], e.open[0][i] = make([]orbit, e.grid.Left()), 0
		for j := range e.grid.Left() {
			if e.orbits[i][j] = e.orbitOf(i, j, rows); e.orbits[i][j].times > 0 {
				e.open[0][i] |= 1 << j
			}
		}
		if pairUp {
			e.pairUp(i)
		}
	}
	if rows == 0 {
		e.found(1)
	} else {
		e.fill(0, 1<<rows-1, 0, 1)
	}
	return e.err
}

// orbitOf returns the zero orbit if an image of (i, j) is not open, or attacks another.
func (e *Engine) orbitOf(i, j, rows int) orbit {
	g := e.grid
	o := orbit{queens: e.images(g.Square(i, j), len(g.Placed)), closes: make([]uint64, rows), times: 1}
	for _, q := range o.queens {
		i, inRows := slices.BinarySearch(g.Rows, q.Row)
		j, inCols := slices.BinarySearch(g.Cols, q.Col)
		attacks := func(other [2]int) bool { return other[0] == i || e.attacks.In(other[0], i, j)>>other[1]&1 != 0 }
		if !inRows || !inCols || !g.IsOpen(i, j) || slices.ContainsFunc(o.places, attacks) {
			return orbit{}
		}
		o.places, o.rows = append(o.places, [2]int{i, j}), o.rows|1<<i
		for other := range rows {
			o.closes[other] |= e.attacks.In(other, i, j)
		}
	}
	return o
}

// isOpen tests every queen in the rows that are searched. If the turn does not keep
// the rule, as with regions or semi-queens, a square may be open while its image is attacked.
func (o *orbit) isOpen(rows []uint64) bool {
	for _, place := range o.places {
		if i, j := place[0], place[1]; i < len(rows) && rows[i]>>j&1 == 0 {
			return false
		}
	}
	return true
}

// pairUp lets one of two orbits that mirror each other stand for both: under
// a quarter turn they take the same lines of the classic rule. It picks the same one in each of its rows.
func (e *Engine) pairUp(i int) {
	for left, right := 0, e.grid.Left()-1; left < right; left, right = left+1, right-1 {
		kept, dropped := left, right
		if i < left {
			kept, dropped = right, left
		}
		if e.orbits[i][kept].times > 0 && e.orbits[i][dropped].times > 0 {
			e.orbits[i][kept].times = 2
			e.open[0][i] &^= 1 << dropped
		}
	}
}

// fill tries each open square of one of the empty rows.
func (e *Engine) fill(depth int, empty uint64, row int, times uint64) (more bool) {
	open, below := &e.open[depth], &e.open[depth+1]
	for squares := open[row]; squares != 0; squares &= squares - 1 {
		if e.nodes++; e.nodes%(1<<14) == 0 {
			if e.err = e.ctx.Err(); e.err != nil {
				return false
			}
		}
		o := &e.orbits[row][bits.TrailingZeros64(squares)]
		if !e.classic && !o.isOpen(open[:len(e.orbits)]) {
			continue
		}
		rest := empty &^ o.rows
		const none = math.MaxInt
		tightest := none // its open squares, and below them its index
		for rows := rest; rows != 0; rows &= rows - 1 {
			i := bits.TrailingZeros64(rows) % remainder.MaxMask
			below[i] = open[i] &^ o.closes[i]
			tightest = min(tightest, bits.OnesCount64(below[i])*remainder.MaxMask+i)
		}
		if tightest < remainder.MaxMask {
			continue
		}
		for _, q := range o.queens {
			e.grid.Placed[q.Row] = q.Col
		}
		if e.InOrder && rest != 0 {
			tightest = bits.TrailingZeros64(rest)
		}
		if rest == 0 && !e.found(times*o.times) || rest != 0 && !e.fill(depth+1, rest, tightest%remainder.MaxMask, times*o.times) {
			return false
		}
	}
	return true
}
