package torus

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/board"
)

// rows has a mask of columns for each row. Its length is a power of two, so that "& last" spares a test of the bounds.
type rows [last + 1]uint32

const last = MaxSize

// A Counter counts the solutions that belong to a Class. Every row, column and wrapped diagonal
// needs a queen, so it fills the tightest of them all. It is for one goroutine.
type Counter struct {
	ctx   context.Context
	err   error
	nodes uint64
	sum   uint64 // No total up to MaxSize comes near 64 bits.

	class   *Class
	n       int
	attacks []rows // by square
	// thirds has the squares that would complete a triple of an earlier class, with (0, 0) and the square of its index.
	thirds []rows

	queens [last + 1]board.Square // in the order of their placing
	open   [last + 1]rows         // by the number of queens placed
	board  board.Board
}

// Nodes returns the partial boards visited so far.
func (c *Counter) Nodes() uint64 { return c.nodes }

// CountClass adds up the weights of the solutions with some queens, among which is the Triple of the class.
func (c *Counter) CountClass(ctx context.Context, class *Class, queens []board.Square) (uint64, error) {
	c.prepare(class)
	c.ctx, c.err, c.sum = ctx, ctx.Err(), 0
	empty := uint32(1)<<c.n - 1
	for row := range c.n {
		c.open[0][row] = empty
	}
	for placed, q := range queens {
		isOpen := empty>>q.Row&1 != 0 && c.open[placed][q.Row]>>q.Col&1 != 0
		if !isOpen {
			return 0, c.err
		}
		empty &^= 1 << q.Row
		c.place(placed, q, empty)
	}
	c.search(len(queens), empty)
	return c.sum, c.err
}

// prepare has little to do if the classes come in order.
func (c *Counter) prepare(class *Class) {
	n := class.n
	if c.n != n {
		c.n, c.class, c.board = n, nil, make(board.Board, n)
		c.attacks, c.thirds = make([]rows, n*n), make([]rows, n*n)
		for square := range c.attacks {
			for row := range n {
				down, col := wrap(row-square/n, n), square%n
				c.attacks[square][row] = 1<<col | 1<<((col+down)%n) | 1<<wrap(col-down, n)
			}
		}
	}
	closed := 0
	if c.class != nil && c.class.index <= class.index {
		closed = c.class.index
	} else {
		clear(c.thirds)
	}
	for _, earlier := range class.classes[closed:class.index] {
		for second, third := range earlier.steps() {
			c.thirds[number(second, n)][third.Row] |= 1 << third.Col
		}
	}
	c.class = class
}

// place adds a queen to so many others, and closes squares in the rows that are then empty.
func (c *Counter) place(placed int, q board.Square, empty uint32) {
	c.queens[placed&last] = q
	from, to, attacks := &c.open[placed&last], &c.open[(placed+1)&last], &c.attacks[number(q, c.n)]
	for left := empty; left != 0; left &= left - 1 {
		row := bits.TrailingZeros32(left) & last
		to[row] = from[row] &^ attacks[row]
	}
	if c.class.index > 0 {
		c.closeThirds(to, q, c.queens[:placed], empty)
	}
}

// closeThirds closes the squares that would make a triple of an earlier class with q and one of the others.
func (c *Counter) closeThirds(open *rows, q board.Square, others []board.Square, empty uint32) {
	var room [last]*rows
	tables, n := room[:len(others)], c.n
	for i, other := range others {
		tables[i] = &c.thirds[number(step(q, other, n), n)]
	}
	for ; empty != 0; empty &= empty - 1 {
		row := bits.TrailingZeros32(empty) & last
		down, closed := wrap(row-q.Row, n)&last, uint32(0)
		for _, table := range tables {
			closed |= table[down]
		}
		open[row] &^= closed<<(q.Col&last) | closed>>((n-q.Col)&last)
	}
}

func (c *Counter) search(placed int, empty uint32) {
	if c.nodes++; c.nodes%(1<<14) == 0 {
		c.err = c.ctx.Err()
	}
	if c.err != nil {
		return
	}
	if empty == 0 {
		for _, q := range c.queens[:placed] {
			c.board[q.Row] = q.Col
		}
		c.sum += uint64(c.class.Weight(c.board))
		return
	}
	open := &c.open[placed&last]
	l := tightest(open, empty, c.n)
	for crossed := l.rows; crossed != 0; crossed &= crossed - 1 {
		row := bits.TrailingZeros32(crossed) & last
		for squares := open[row] & l.squaresIn(row); squares != 0; squares &= squares - 1 {
			c.place(placed, board.Square{Row: row, Col: bits.TrailingZeros32(squares)}, empty&^(1<<row))
			c.search(placed+1, empty&^(1<<row))
		}
	}
}
