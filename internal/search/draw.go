package search

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// Draw passes on so many solutions, each exactly uniform and independent, by a recipe from strategy.ForEachBoard.
// It counts the pieces, which numbers the solutions. It then draws numbers, and lists just the pieces that have one.
func Draw(ctx context.Context, r *strategy.Recipe, w Watch, random *rand.Rand, count int, yield func([]board.Board) bool) error {
	t := newTracker(w)
	if err := t.screen(ctx, r); err != nil {
		return err
	}
	p := t.newPool(r)
	defer p.close()
	starts, err := p.number(ctx)
	total := starts[len(starts)-1]
	if err != nil || total == 0 {
		return cmp.Or(err, ErrNoSolution)
	}
	// Each batch lists its pieces anew, so it should be large. These limits come to 20 MB, whatever the count.
	const mostQueens, mostTickets = 1 << 22, 1 << 18
	n := r.Problem.N
	size := min(count, max(mostQueens/n, 1), mostTickets)
	tickets, drawn := make([]ticket, size), batch{n, make([]int32, size*n)}
	for ; count > 0; count -= len(tickets) {
		tickets = tickets[:min(count, size)]
		for i := range tickets {
			tickets[i] = ticket{random.Uint64N(total), i}
		}
		if err := p.redeem(ctx, starts, tickets, drawn); err != nil {
			return err
		}
		for block := range drawn.blocks(len(tickets)) {
			if err := cmp.Or(ctx.Err(), p.verify(ctx, block...)); err != nil || !yield(block) {
				return err
			}
		}
	}
	return nil
}

// A batch holds drawn boards compactly, until all are there and can be passed on in order.
type batch struct {
	n       int
	columns []int32
}

func (b batch) set(index int, solution board.Board) {
	for row, col := range solution {
		b.columns[index*b.n+row] = int32(col)
	}
}

// blocks yields the first count boards, a few at a time.
func (b batch) blocks(count int) iter.Seq[[]board.Board] {
	const queensPerBlock = 1 << 13
	return func(yield func([]board.Board) bool) {
		for columns := range slices.Chunk(b.columns[:count*b.n], max(queensPerBlock/b.n, 1)*b.n) {
			queens := make(board.Board, len(columns))
			for i, col := range columns {
				queens[i] = int(col)
			}
			if !yield(slices.Collect(slices.Chunk(queens, b.n))) {
				return
			}
		}
	}
}

// number returns the number of each piece's first solution, and then the total.
func (p *pool) number(ctx context.Context) ([]uint64, error) {
	var sum checkedSum
	starts := []uint64{0}
	err := parallel.Ordered(ctx, p.Threads, p.pieces, func(ctx context.Context, thread int, piece split.Piece, emit func([]uint64) bool) error {
		defer p.finishPiece(piece.Share)
		boards, err := p.countPiece(ctx, thread, piece)
		emit([]uint64{boards})
		return err
	}, func(boards []uint64) bool {
		sum.add(boards[0], nil)
		starts = append(starts, sum.value)
		return true
	})
	return starts, cmp.Or(err, sum.err)
}

// A ticket asks for the solution with a number, to be put at an index of the batch.
type ticket struct {
	number uint64
	index  int
}

// A claim is a piece, the numbers of its solutions, and the tickets for them, in order.
type claim struct {
	split.Piece
	start, end uint64
	tickets    []ticket
}

func (p *pool) redeem(ctx context.Context, starts []uint64, tickets []ticket, drawn batch) error {
	slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Compare(a.number, b.number) })
	return parallel.Each(ctx, p.Threads, claims(p.pieces(ctx), starts, tickets), func(ctx context.Context, thread int, cl claim) error {
		next, images := cl.start, uint64(len(cl.Images))
		err := p.listPiece(ctx, thread, cl.Problem, cl.Images[:1], func(block []board.Board) bool {
			first := next
			for next += images * uint64(len(block)); len(cl.tickets) > 0 && cl.tickets[0].number < next; cl.tickets = cl.tickets[1:] {
				t := cl.tickets[0]
				drawn.set(t.index, cl.Images[(t.number-first)%images].Board(block[(t.number-first)/images]))
			}
			return true
		})
		if err == nil && next != cl.end {
			return &WrongError{Reason: fmt.Sprintf("%s counts %d boards in a piece, but lists %d", p.Spec, cl.end-cl.start, next-cl.start)}
		}
		return err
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
