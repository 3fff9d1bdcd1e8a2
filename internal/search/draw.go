package search

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/split"
	"github.com/nqueens/nqueens/internal/strategy"
)

// Draw passes on so many solutions, each exactly uniform and independent, by a recipe from strategy.ForEachBoard.
// It counts the pieces, which numbers the solutions. It then draws numbers, and lists just the pieces that have one.
func Draw(ctx context.Context, r *strategy.Recipe, w Watch, random *rand.Rand, count int, yield func([]board.Board) bool) error {
	m := newMeter(w)
	if err := m.screen(ctx, r); err != nil {
		return err
	}
	c := m.hire(r)
	defer c.dismiss()
	starts, err := c.number(ctx)
	total := starts[len(starts)-1]
	if err != nil || total == 0 {
		return cmp.Or(err, ErrNoSolution)
	}
	const mostQueens = 1 << 23 // held at once
	for count > 0 {
		tickets := make([]ticket, min(count, max(mostQueens/r.Problem.N, 1)))
		boards := make([]board.Board, len(tickets))
		for i := range tickets {
			tickets[i] = ticket{random.Uint64N(total), &boards[i]}
		}
		if err := c.redeem(ctx, starts, tickets); err != nil || !yield(boards) {
			return err
		}
		count -= len(boards)
	}
	return nil
}

// number returns the number of each piece's first solution, and then the total.
func (c *crew) number(ctx context.Context) ([]uint64, error) {
	var sum term
	starts := []uint64{0}
	err := parallel.Ordered(ctx, c.Threads, c.pieces, func(ctx context.Context, thread int, piece split.Piece, emit func([]uint64) bool) error {
		defer c.finish(piece.Share)
		boards, err := c.countPiece(ctx, thread, piece)
		emit([]uint64{boards})
		return err
	}, func(boards []uint64) bool {
		sum.add(boards[0], nil)
		starts = append(starts, sum.value)
		return true
	})
	return starts, cmp.Or(err, sum.err)
}

// A ticket asks for the solution with a number.
type ticket struct {
	number uint64
	board  *board.Board
}

// A claim is a piece, the numbers of its solutions, and the tickets for them, in order.
type claim struct {
	split.Piece
	start, end uint64
	tickets    []ticket
}

func (c *crew) redeem(ctx context.Context, starts []uint64, tickets []ticket) error {
	slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Compare(a.number, b.number) })
	return parallel.Each(ctx, c.Threads, claims(c.pieces(ctx), starts, tickets), func(ctx context.Context, thread int, cl claim) error {
		next, images := cl.start, uint64(len(cl.Images))
		var drawn []board.Board
		err := c.listPiece(ctx, thread, cl.Problem, cl.Images[:1], func(block []board.Board) bool {
			first := next
			for next += images * uint64(len(block)); len(cl.tickets) > 0 && cl.tickets[0].number < next; cl.tickets = cl.tickets[1:] {
				t := cl.tickets[0]
				*t.board = cl.Images[(t.number-first)%images].Board(block[(t.number-first)/images])
				drawn = append(drawn, *t.board)
			}
			return true
		})
		if err == nil && next != cl.end {
			return &WrongError{Reason: fmt.Sprintf("%s counts %d boards in a piece, but lists %d", c.Spec, cl.end-cl.start, next-cl.start)}
		}
		return cmp.Or(err, c.vet(ctx, drawn...))
	})
}

// claims leaves out the pieces that no ticket is for.
func claims(pieces iter.Seq[split.Piece], starts []uint64, tickets []ticket) iter.Seq[claim] {
	return func(yield func(claim) bool) {
		for piece := range pieces {
			own, _ := slices.BinarySearchFunc(tickets, starts[1], func(t ticket, end uint64) int { return cmp.Compare(t.number, end) })
			if own > 0 && !yield(claim{piece, starts[0], starts[1], tickets[:own]}) || own == len(tickets) {
				return
			}
			starts, tickets = starts[1:], tickets[own:]
		}
	}
}
