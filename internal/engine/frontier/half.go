package frontier

import (
	"context"
	"runtime/debug"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// A half is the sweep of semi-queens from a corner, over the diagonals before the middle one.
// A state is the set of rows and the set of columns that are used.
//
// The sums of those two add up to that of the diagonals that are used. The diagonals so far must be able to give that
// sum, and the later ones the rest, which leaves about 3.2^n of the 4^n states.
type half struct {
	rows, cols *axis
	// squares has the open ones of each diagonal, by their places on the axes.
	squares [][]board.Square
	middle  int
	// isFolded says that the transpose keeps the problem, so that only one of two transposed kinds has a block.
	isFolded bool

	blocks   map[kind]*block
	byQueens [][]*block
}

// A block holds a kind from the first layer in which it can occur to the last. Layer d has the diagonals before d.
// It is updated in place, so to leave a diagonal empty costs nothing.
type block struct {
	kind
	first, last int
	matrix
}

func (b *block) isIn(layer int) bool { return b.first <= layer && layer <= b.last }

func (b *block) bytes() float64 { return countBytes * float64(b.rows) * float64(b.cols) }

// plan finds the blocks.
func (h *half) plan() {
	left, total := len(h.rows.lines), h.rows.sum+h.cols.sum
	// sums[i] is that of the first i diagonals with an open square, and passed[d] their number before d.
	sums, passed := []int{0}, []int{0}
	for d, squares := range h.squares {
		if len(squares) > 0 {
			sums = append(sums, sums[len(sums)-1]+d)
		}
		passed = append(passed, len(sums)-1)
	}
	canGive := func(from, to, queens, sum int) bool {
		return queens <= to-from && sums[from+queens]-sums[from] <= sum && sum <= sums[to]-sums[to-queens]
	}
	h.blocks, h.byQueens = map[kind]*block{}, make([][]*block, left+1)
	for queens := range left + 1 {
		for sum := range total + 1 {
			first, last := -1, -1
			for layer, before := range passed[:h.middle+1] {
				if canGive(0, before, queens, sum) && canGive(before, len(sums)-1, left-queens, total-sum) {
					if first < 0 {
						first = layer
					}
					last = layer
				}
			}
			for rowSum := 0; first >= 0 && rowSum <= sum; rowSum++ {
				h.addBlock(kind{queens, rowSum, sum - rowSum}, first, last)
			}
		}
	}
}

func (h *half) addBlock(k kind, first, last int) {
	if rows, cols := h.size(k, last); rows > 0 && cols > 0 && (!h.isFolded || k.rowSum <= k.colSum) {
		b := &block{k, first, last, matrix{rows: rows, cols: cols}}
		if k.queens == 0 {
			b.counts = []count{1} // the empty board
		}
		h.blocks[k], h.byQueens[k.queens] = b, append(h.byQueens[k.queens], b)
	}
}

// size returns how many of a kind's sets of rows and of columns the diagonals before a layer can use.
func (h *half) size(k kind, layer int) (rows, cols int) {
	return h.rows.count(k.queens, k.rowSum, layer-h.cols.lines[0]), h.cols.count(k.queens, k.colSum, layer-h.rows.lines[0])
}

// find returns the counts of a kind in a layer, if it has any.
func (h *half) find(k kind, layer int) (m matrix, found bool) {
	if h.isFolded && k.rowSum > k.colSum {
		m, found = h.find(k.transposed(), layer)
		return m.transposed(), found
	}
	if b := h.blocks[k]; b != nil && b.isIn(layer) {
		return b.matrix, true
	}
	return matrix{}, false
}

// measure returns the states of all layers and of the last, and the most bytes that the blocks have at one time.
func (h *half) measure() (states, lastStates, bytes float64) {
	for d := range h.middle + 1 {
		held := 0.0
		lastStates = 0
		for _, blocks := range h.byQueens {
			for _, b := range blocks {
				if b.isIn(d) {
					rows, cols := h.size(b.kind, d)
					lastStates += float64(rows) * float64(cols)
				}
				if b.isIn(d) || b.isIn(d-1) {
					held += b.bytes()
				}
			}
		}
		states, bytes = states+lastStates, max(bytes, held)
	}
	return states, lastStates, bytes
}

// A band is some rows of a block: one thread's work at a time.
type band struct {
	*block
	ranks span
}

const bandRows = 256

// sweep fills the blocks of the last layer. Each state is so great a share of the job.
func (h *half) sweep(ctx context.Context, j *job, share float64) error {
	pullers := make([]puller, j.threads)
	for d := range h.middle {
		// From the most queens down, so that a block is read before it changes.
		for _, blocks := range slices.Backward(h.byQueens) {
			err := parallel.Each(ctx, j.threads, slices.Values(h.bands(blocks, d+1)), func(ctx context.Context, thread int, b band) error {
				_, cols := h.size(b.kind, d+1)
				to := matrix{counts: b.counts[b.ranks.from*b.cols:], rows: b.ranks.len(), cols: b.cols}
				if pullers[thread].pull(h, d, b.kind, b.ranks, cols, to)&topBit != 0 {
					return engine.ErrOverflow
				}
				j.did(b.ranks.len()*cols, float64(b.ranks.len()*cols)*share)
				return ctx.Err()
			})
			if err != nil {
				return err
			}
		}
		h.drop(d)
	}
	return nil
}

// bands returns the work of a layer, and allocates the blocks that are new in it.
func (h *half) bands(blocks []*block, layer int) (all []band) {
	for _, b := range blocks {
		if !b.isIn(layer) {
			continue
		}
		if b.counts == nil {
			b.counts = make([]count, b.rows*b.cols)
		}
		rows, _ := h.size(b.kind, layer)
		for ranks := range spans(rows, bandRows) {
			all = append(all, band{b, ranks})
		}
	}
	return all
}

func (h *half) drop(layer int) {
	dropped := 0.0
	for _, b := range h.blocks {
		if b.last == layer {
			b.counts = nil
			dropped += b.bytes()
		}
	}
	if dropped > largeTables {
		debug.FreeOSMemory()
	}
}

// A puller has the buffers of one thread.
type puller struct{ rows, cols pairing }

// pull adds the ways that have a queen on diagonal d to some rows of a kind, as far as so many columns.
// It returns the union of the sums' bits.
func (p *puller) pull(h *half, d int, k kind, ranks span, cols int, to matrix) (seen count) {
	rowSets, colSets := h.rows.sets[k.queens][k.rowSum], h.cols.sets[k.queens][k.colSum]
	for _, s := range h.squares[d] {
		before := kind{k.queens - 1, k.rowSum - h.rows.lines[s.Row], k.colSum - h.cols.lines[s.Col]}
		from, found := h.find(before, d)
		if !found {
			continue
		}
		rowsBefore, colsBefore := h.size(before, d)
		p.rows.to = ranksWhere(p.rows.to, rowSets[:ranks.from], s.Row, 1)
		skipped := len(p.rows.to)
		p.rows.to = ranksWhere(p.rows.to, rowSets[ranks.from:ranks.to], s.Row, 1)
		p.rows.from = ranksWhere(p.rows.from, h.rows.sets[before.queens][before.rowSum][:rowsBefore], s.Row, 0)
		if len(p.rows.to) == 0 || skipped >= len(p.rows.from) {
			continue
		}
		p.cols.to = ranksWhere(p.cols.to, colSets[:cols], s.Col, 1)
		p.cols.from = ranksWhere(p.cols.from, h.cols.sets[before.queens][before.colSum][:colsBefore], s.Col, 0)
		seen |= to.add(from, paired(p.rows.to, p.rows.from[skipped:]), paired(p.cols.to, p.cols.from))
	}
	return seen
}

// paired leaves out the sets that have a line beyond the sweep, which come last.
func paired(to, from []int32) pairing {
	both := min(len(to), len(from))
	return pairing{to[:both], from[:both]}
}
