package frontier

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// byDiagonals counts semi-queens from two opposite corners, and joins the halves on the middle diagonal.
// If a half turn keeps the problem, the far half is the near one.
type byDiagonals struct {
	grid      *remainder.Grid
	near, far *half
	// states is the number that the halves and the join go through.
	states, bytes float64
}

func planDiagonals(g *remainder.Grid) sweep {
	if g.Left() <= 1 { // No two queens are left to share a diagonal.
		return planRows(g)
	}
	s := &byDiagonals{grid: g}
	// The mean diagonal of a solution has about half of its queens on either side.
	sum := 0
	for i := range g.Rows {
		sum += g.Rows[i] + g.Cols[i]
	}
	middle := sum / g.Left()
	s.near = newHalf(g, board.Identity, middle)
	s.far = newHalf(g, board.HalfTurn, 2*len(g.Placed)-2-middle)
	if s.near.sweepsLike(s.far) {
		s.far = s.near
	}
	joined := 0.0
	for _, h := range s.halves() {
		h.plan()
		states, lastStates, bytes := h.measure()
		s.states, joined = s.states+states, lastStates
		s.bytes += bytes + h.rows.bytes() + h.cols.bytes()
	}
	s.states += joined
	return s
}

// newHalf returns the half that starts at the top left corner, once the board is turned.
func newHalf(g *remainder.Grid, turn board.Symmetry, middle int) *half {
	n, left := len(g.Placed), g.Left()
	rows, cols := make([]int, left), make([]int, left)
	for i := range left {
		place, line := turn.Square(board.Square{Row: i, Col: i}, left), turn.Square(g.Square(i, i), n)
		rows[place.Row], cols[place.Col] = line.Row, line.Col
	}
	h := &half{rows: newAxis(rows), squares: make([][]board.Square, 2*n-1), middle: middle, isFolded: slices.Equal(rows, cols)}
	h.cols = h.rows
	if !h.isFolded {
		h.cols = newAxis(cols)
	}
	for i := range left {
		for j := range left {
			if s := turn.Square(board.Square{Row: i, Col: j}, left); g.IsOpen(s.Row, s.Col) {
				h.squares[rows[i]+cols[j]] = append(h.squares[rows[i]+cols[j]], board.Square{Row: i, Col: j})
			}
			h.isFolded = h.isFolded && g.IsOpen(i, j) == g.IsOpen(j, i)
		}
	}
	return h
}

func (h *half) sweepsLike(other *half) bool {
	sameLines := slices.Equal(h.rows.lines, other.rows.lines) && slices.Equal(h.cols.lines, other.cols.lines)
	return sameLines && slices.EqualFunc(h.squares, other.squares, slices.Equal)
}

func (s *byDiagonals) halves() []*half { return slices.Compact([]*half{s.near, s.far}) }

func (s *byDiagonals) cost() Cost {
	const squaresPerPredecessor = 5
	symmetricBytes := math.Ldexp(8, s.grid.Left()+1) // See countKept.
	return Cost{Additions: s.states * float64(s.grid.Left()) / squaresPerPredecessor, Bytes: max(s.bytes, symmetricBytes)}
}

func (s *byDiagonals) count(ctx context.Context, j *job) (*big.Int, error) {
	for _, h := range s.halves() {
		if err := cmp.Or(h.rows.list(ctx), h.cols.list(ctx)); err != nil {
			return nil, err
		}
		if err := h.sweep(ctx, j, 1/s.states); err != nil {
			return nil, err
		}
	}
	joiners := make([]joiner, j.threads)
	err := parallel.Each(ctx, j.threads, s.bandsToJoin, func(ctx context.Context, thread int, b band) error {
		if err := joiners[thread].join(s.near, s.far, b); err != nil {
			return err
		}
		rows, _ := s.near.size(s.near.rest(b.kind), math.MaxInt)
		states := b.ranks.len() * b.cols
		j.did(states, float64(states)*float64(b.rows)/float64(rows)/s.states)
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	var total wide
	for _, joiner := range joiners {
		total = total.plus(joiner.total)
	}
	return total.big(), nil
}

// rest returns the kind, in this half, of the lines that a kind of the other half leaves.
func (h *half) rest(other kind) kind {
	last := len(h.squares) / 2 // A turn takes line i to last-i.
	return kind{
		queens: len(h.rows.lines) - other.queens,
		rowSum: h.rows.sum - (other.queens*last - other.rowSum),
		colSum: h.cols.sum - (other.queens*last - other.colSum),
	}
}

// bandsToJoin yields the blocks of the far half, with ranks of the near half's sets of rows.
func (s *byDiagonals) bandsToJoin(yield func(band) bool) {
	for _, b := range s.far.blocks {
		if !b.isIn(s.far.middle) {
			continue
		}
		rows, _ := s.near.size(s.near.rest(b.kind), math.MaxInt)
		for ranks := range spans(rows, bandRows) {
			if !yield(band{b, ranks}) {
				return
			}
		}
	}
}

// A joiner has the buffers and the sum of one thread.
type joiner struct {
	puller
	counts    []count
	opposites []int32
	total     wide
}

// join takes the near half over the middle diagonal, and multiplies each state by the far one that completes it.
func (j *joiner) join(near, far *half, b band) error {
	k := near.rest(b.kind)
	rowSets, colSets := near.rows.sets[k.queens][k.rowSum], near.cols.sets[k.queens][k.colSum]
	size := b.ranks.len() * len(colSets)
	j.counts = slices.Grow(j.counts[:0], size)[:size]
	clear(j.counts)
	ours := matrix{counts: j.counts, rows: b.ranks.len(), cols: len(colSets)}
	if empty, found := near.find(k, near.middle); found {
		rows := paired(ranksOf(span{0, ours.rows}), ranksOf(span{b.ranks.from, empty.rows}))
		cols := ranksOf(span{0, empty.cols})
		ours.add(empty, rows, pairing{cols, cols})
	}
	if j.pull(near, near.middle, k, b.ranks, ours.cols, ours)&topBit != 0 {
		return engine.ErrOverflow
	}

	j.opposites = j.opposites[:0]
	for _, set := range far.cols.sets[b.queens][b.colSum][:b.cols] {
		j.opposites = append(j.opposites, int32(far.cols.opposite(set, colSets)))
	}
	var sum wide
	for i, set := range rowSets[b.ranks.from:b.ranks.to] {
		if row := near.rows.opposite(set, far.rows.sets[b.queens][b.rowSum]); row < b.rows {
			sum = sum.plus(dot(b.row(row), ours.row(i), j.opposites))
		}
	}
	if far.isFolded && b.rowSum < b.colSum {
		sum = sum.plus(sum)
	}
	j.total = j.total.plus(sum)
	return nil
}

func dot(theirs, ours []count, opposites []int32) (sum wide) {
	for i, ways := range theirs {
		sum = sum.plus(wide{low: uint64(ways) * uint64(ours[opposites[i]])})
	}
	return sum
}

func ranksOf(s span) []int32 {
	ranks := make([]int32, max(s.len(), 0))
	for i := range ranks {
		ranks[i] = int32(s.from + i)
	}
	return ranks
}
