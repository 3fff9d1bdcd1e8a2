package complete

import (
	"cmp"
	"context"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// DLX is Algorithm X on dancing links (Knuth, "Dancing links", 2000, and The Art of Computer Programming, 7.2.2.1).
// Each open square is an option. A line that needs a queen is a primary item, which must be covered exactly
// once, and any other group is a secondary item, covered at most once. It branches on the primary item with
// the fewest options. Ties go by Knuth's organ-pipe order: rows and columns in turn, from the middle outwards.
// An item's options are tried from the edges inwards, since a queen there hides the fewest others.
type DLX struct {
	search
	// items[0] heads the list of the primary items that are not covered. links[i] heads the options of items[i].
	items []item
	links []link
}

type item struct {
	left, right, options int32
	line
}

// A link joins an option to one of its items. Up and down lead round the item's options, and next round the option's items.
type link struct{ up, down, next, item, square int32 }

// Takes accepts any rule, with up to 1000 queens to place.
func (e *DLX) Takes(p board.Problem) error { return takes(p, "dlx") }

// Each calls yield with each solution of p, until it returns false.
func (e *DLX) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	return e.run(ctx, p, e.passTo(yield))
}

// Count returns the number of solutions of p.
func (e *DLX) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return e.count(e.run(ctx, p, goOn))
}

func (e *DLX) run(ctx context.Context, p board.Problem, found func() bool) error {
	if err := cmp.Or(e.Takes(p), ctx.Err()); err != nil {
		return err
	}
	if e.start(ctx, p, found) != nil && e.build() {
		e.extend()
	}
	return e.err
}

// build reports false if it was stopped.
func (e *DLX) build() bool {
	var primary, secondary []board.Group
	for g := range e.problem.Groups(e.squares) {
		if e.isStopped() {
			return false
		}
		if g.Exact {
			primary = append(primary, g)
		} else {
			secondary = append(secondary, g)
		}
	}
	slices.SortStableFunc(primary, func(a, b board.Group) int { return e.organPipe(a) - e.organPipe(b) })
	groups := slices.Concat([]board.Group{{}}, primary, secondary)

	// The links of an option lie together, after the heads.
	starts := make([]int32, len(e.squares)+1)
	for _, g := range groups {
		for _, square := range g.Members {
			starts[square+1]++
		}
	}
	starts[0] = int32(len(groups))
	for square := range e.squares {
		starts[square+1] += starts[square]
	}
	free := slices.Clone(starts)
	e.items, e.links = make([]item, len(groups)), make([]link, starts[len(e.squares)])
	ring := int32(len(primary) + 1)
	for number, g := range groups {
		if e.isStopped() {
			return false
		}
		i := int32(number)
		e.items[i] = item{left: i, right: i, options: int32(len(g.Members)), line: line{g.Lines, g.Number}}
		if i < ring {
			e.items[i].left, e.items[i].right = (i+ring-1)%ring, (i+1)%ring
		}
		e.links[i] = link{up: i, down: i}
		if g.Exact {
			slices.SortFunc(g.Members, func(a, b int) int { return cmp.Or(e.outwardness(b)-e.outwardness(a), a-b) })
		}
		for _, square := range g.Members {
			x, last := free[square], e.links[i].up
			free[square]++
			e.links[x] = link{up: last, down: i, next: x + 1, item: i, square: int32(square)}
			if x+1 == starts[square+1] {
				e.links[x].next = starts[square]
			}
			e.links[last].down, e.links[i].up = x, x
		}
	}
	return true
}

func (e *DLX) outwardness(square int) int {
	return e.fromMiddle(e.squares[square].Row) + e.fromMiddle(e.squares[square].Col)
}

// organPipe ranks a primary item. Regions and the diagonals of a torus have no middle, and come last.
func (e *DLX) organPipe(g board.Group) int {
	if g.Lines.Kind != "row" && g.Lines.Kind != "column" {
		return 2 * e.problem.N
	}
	if 2*g.Number < e.problem.N {
		return 2*e.fromMiddle(g.Number) + 1
	}
	return 2 * e.fromMiddle(g.Number)
}

// extend covers the primary items that are left in every way.
func (e *DLX) extend() (more bool) {
	if e.items[0].right == 0 {
		return e.solved()
	}
	i := e.fewestOptions()
	chosen, open := e.items[i].line, int(e.items[i].options)
	if open == 0 {
		if e.tell != nil {
			e.tellEmpty(chosen)
		}
		return true
	}
	e.cover(i)
	for x, tried := e.links[i].down, 0; x != i; x, tried = e.links[x].down, tried+1 {
		if e.isStopped() {
			return false
		}
		queen, solutions := e.squares[e.links[x].square], e.solutions
		e.place(queen)
		if e.tell != nil {
			e.tellQueen(queen, chosen, tried, open)
			e.tellHidden(x)
		}
		for y := e.links[x].next; y != x; y = e.links[y].next {
			e.cover(e.links[y].item)
		}
		if !e.extend() {
			return false
		}
		e.uncoverAfter(x, e.links[x].next)
		if e.tell != nil && open > 1 {
			e.tellUndo(queen, solutions)
		}
	}
	e.uncover(i)
	return true
}

func (e *DLX) fewestOptions() int32 {
	best := e.items[0].right
	for i := best; i != 0 && e.items[best].options > 0; i = e.items[i].right {
		if e.items[i].options < e.items[best].options {
			best = i
		}
	}
	return best
}

// cover takes an item off its list, and its options off the lists of their other items.
func (e *DLX) cover(i int32) {
	items, links := e.items, e.links
	items[items[i].left].right, items[items[i].right].left = items[i].right, items[i].left
	for x := links[i].down; x != i; x = links[x].down {
		for y := links[x].next; y != x; y = links[y].next {
			l := &links[y]
			links[l.up].down, links[l.down].up = l.down, l.up
			items[l.item].options--
		}
	}
}

// uncover undoes cover. The links that were taken out still know their places.
func (e *DLX) uncover(i int32) {
	items, links := e.items, e.links
	for x := links[i].up; x != i; x = links[x].up {
		for y := links[x].next; y != x; y = links[y].next {
			l := &links[y]
			links[l.up].down, links[l.down].up = y, y
			items[l.item].options++
		}
	}
	items[items[i].left].right, items[items[i].right].left = i, i
}

// uncoverAfter uncovers the items of an option from link y round to link x, last first.
func (e *DLX) uncoverAfter(x, y int32) {
	if y != x {
		e.uncoverAfter(x, e.links[y].next)
		e.uncover(e.links[y].item)
	}
}

// tellHidden tells of the options that share an item with that of link x.
func (e *DLX) tellHidden(x int32) {
	var hidden []int32
	for y := x; ; {
		i := e.links[y].item
		for z := e.links[i].down; z != i; z = e.links[z].down {
			if z != y {
				hidden = append(hidden, e.links[z].square)
			}
		}
		if y = e.links[y].next; y == x {
			break
		}
	}
	slices.Sort(hidden)
	squares := text.Map(slices.Compact(hidden), func(square int32) board.Square { return e.squares[square] })
	e.tellClosed(e.squares[e.links[x].square], squares)
}
