package complete

import (
	"cmp"
	"context"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Forward is forward checking with the fail-first rule (Haralick and Elliott, "Increasing tree search efficiency
// for constraint satisfaction problems", 1980). Each queen strikes the squares that it attacks from the empty
// rows. It is taken back as soon as one has none left, and otherwise the row with the fewest comes next.
//
// Ties go to the row nearest an edge, and its squares are tried from the middle outwards.
type Forward struct {
	search
	rows  board.Lines
	leaps []board.Move // in both directions
	// lines has, for each square in turn, the number of its line of each kind but the row.
	lines []int32
	kinds int
	// sizes is a stack of the sizes that domains had before each queen.
	sizes []int
}

// A domain is a row's squares. The first size of them are open, so that restoring the size reopens the others.
type domain struct {
	row, size int
	squares   []int32
}

// Takes accepts any rule, with up to 1000 queens to place.
func (e *Forward) Takes(p board.Problem) error { return takes(p, "forward") }

// Each calls yield with each solution of p, until it returns false.
func (e *Forward) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	return e.run(ctx, p, e.passTo(yield))
}

// Count returns the number of solutions of p.
func (e *Forward) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return e.count(e.run(ctx, p, goOn))
}

func (e *Forward) run(ctx context.Context, p board.Problem, found func() bool) error {
	if err := cmp.Or(e.Takes(p), ctx.Err()); err != nil {
		return err
	}
	grid := e.start(ctx, p, found)
	if grid == nil {
		return nil
	}
	kinds := p.Rule.Lines(p.N)
	e.rows, e.kinds, e.leaps, e.sizes = kinds[0], len(kinds)-1, nil, nil
	for _, m := range p.Rule.Leaps(p.N) {
		e.leaps = append(e.leaps, m, m.Back())
	}
	e.lines = make([]int32, 0, e.kinds*len(e.squares))
	empty, next := make([]*domain, grid.Left()), 0
	for i, row := range grid.Rows {
		d := &domain{row: row}
		for ; next < len(e.squares) && e.squares[next].Row == row; next++ {
			d.squares = append(d.squares, int32(next))
			for _, kind := range kinds[1:] {
				e.lines = append(e.lines, int32(kind.Of(e.squares[next])))
			}
		}
		d.size, empty[i] = len(d.squares), d
	}
	e.extend(empty)
	return e.err
}

// extend fills the empty rows in every way.
func (e *Forward) extend(empty []*domain) (more bool) {
	if len(empty) == 0 {
		return e.solved()
	}
	best := e.tightest(empty)
	empty[0], empty[best] = empty[best], empty[0]
	d, rest := empty[0], empty[1:]
	if d.size == 0 && e.tell != nil {
		e.tellEmpty(line{&e.rows, d.row})
	}
	open := d.squares[:d.size]
	slices.SortFunc(open, e.compareSquares)
	for tried, square := range open {
		if e.isStopped() {
			return false
		}
		queen, solutions, top := e.squares[square], e.solutions, len(e.sizes)
		e.place(queen)
		wipedOut := e.check(square, rest)
		if e.tell != nil {
			e.tellQueen(queen, line{&e.rows, d.row}, tried, len(open))
			e.tellCheck(queen, rest, e.sizes[top:], wipedOut)
		}
		if wipedOut == nil && !e.extend(rest) {
			return false
		}
		for i, size := range e.sizes[top:] {
			rest[i].size = size
		}
		e.sizes = e.sizes[:top]
		if e.tell != nil && len(open) > 1 {
			e.tellUndo(queen, solutions)
		}
	}
	empty[0], empty[best] = empty[best], empty[0] // The caller's sizes go by this order.
	return true
}

// check closes the squares that a queen attacks, up to the first row that is left with none, which it returns.
func (e *Forward) check(queen int32, empty []*domain) (wipedOut *domain) {
	for _, d := range empty {
		e.sizes = append(e.sizes, d.size)
		for i := d.size - 1; i >= 0; i-- {
			if e.sharesLine(queen, d.squares[i]) || e.leaps != nil && e.isLeap(queen, d.squares[i]) {
				d.size--
				d.squares[i], d.squares[d.size] = d.squares[d.size], d.squares[i]
			}
		}
		if d.size == 0 {
			return d
		}
	}
	return nil
}

func (e *Forward) sharesLine(a, b int32) bool {
	others := e.lines[int(b)*e.kinds:][:e.kinds]
	for kind, number := range e.lines[int(a)*e.kinds:][:e.kinds] {
		if number == others[kind] {
			return true
		}
	}
	return false
}

func (e *Forward) isLeap(from, to int32) bool {
	return slices.ContainsFunc(e.leaps, func(m board.Move) bool {
		target, _ := e.problem.Rule.Step(e.squares[from], m, e.problem.N)
		return target == e.squares[to]
	})
}

// tightest returns the place of the row with the fewest open squares.
func (e *Forward) tightest(empty []*domain) (best int) {
	for i, d := range empty {
		if b := empty[best]; d.size < b.size || d.size == b.size && e.isNearerEdge(d.row, b.row) {
			best = i
		}
	}
	return best
}

func (e *Forward) isNearerEdge(a, b int) bool {
	return cmp.Or(e.fromMiddle(b)-e.fromMiddle(a), a-b) < 0
}

func (e *Forward) compareSquares(a, b int32) int {
	return cmp.Or(e.fromMiddle(e.squares[a].Col)-e.fromMiddle(e.squares[b].Col), int(a-b))
}

// tellCheck takes the sizes that the checked rows had before.
func (e *Forward) tellCheck(queen board.Square, empty []*domain, sizes []int, wipedOut *domain) {
	var closed []board.Square
	for i, size := range sizes {
		for _, square := range empty[i].squares[empty[i].size:size] {
			closed = append(closed, e.squares[square])
		}
	}
	e.tellClosed(queen, closed)
	if wipedOut != nil {
		e.tellEmpty(line{&e.rows, wipedOut.row})
	}
}
