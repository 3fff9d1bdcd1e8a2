package backtrack

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// The bounds on one join. A larger problem is cut into parts by placing queens.
const (
	// maxJoinRows bounds the table of column sets.
	maxJoinRows = 18
	// maxHalves is the most that one side stores. At 8 bytes each, both sides take 235 MB.
	maxHalves = 14 << 20
)

// Join counts by meeting in the middle. It lists the ways to fill the upper half
// of the empty rows for each set of columns, and likewise the lower half. A
// solution is a pair of halves with complementary columns and no diagonal in
// common, so it finds far more solutions than it makes halves.
//
// Its Nodes are mostly halves.
type Join struct {
	// Kernel is one of [Kernels]. Empty means the fastest.
	Kernel string

	meter
	chosenKernel
	lister       Batch
	upper, lower side
	tables       kernel.Tables
	room         int // stands in for maxHalves in tests
}

// Takes accepts boards up to n=32, if the kernel is available.
func (e *Join) Takes(p board.Problem) error {
	return cmp.Or(e.choose(e.Kernel), takesClassic(p, "join", maxBatch))
}

// Count returns the number of solutions of p.
func (e *Join) Count(ctx context.Context, p board.Problem) (uint64, error) {
	if err := cmp.Or(e.Takes(p), e.start(ctx)); err != nil {
		return 0, err
	}
	return e.result(e.count(new(rowsOf(remainder.Of(p)))))
}

// Each lists as [Batch] does, since a join never makes a whole board.
func (e *Join) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	e.lister.Kernel, e.lister.nodes = e.Kernel, 0
	defer func() { e.nodes += e.lister.nodes }()
	return e.lister.Each(ctx, p, yield)
}

func (e *Join) count(r *rows) (count uint64) {
	if !e.visit(1) || slices.Contains(r.allowed[:r.count], 0) {
		return 0
	}
	if r.count <= 1 {
		return 1
	}
	r, i := r.tightestLine()
	// A line with few squares thins the solutions out far more than the halves.
	if tight := r.count > 14 && 3*bits.OnesCount32(r.allowed[i]) <= r.count; !tight {
		if plan, ok := bestJoin(r); ok && e.upper.build(e, plan.upper, r.count, false) && e.lower.build(e, plan.lower, r.count, true) {
			return e.join(r.count)
		}
	}
	for open := r.allowed[i]; open != 0; open &= open - 1 {
		count += e.count(new(r.after(i, open&-open)))
	}
	return count
}

// join makes the last level of each side one set of columns at a time, and never stores it.
func (e *Join) join(columns int) (count uint64) {
	all := uint32(1)<<columns - 1
	for set := range setsOf(len(e.upper.rows), columns) {
		upper := e.upper.finish(e, set)
		if len(upper) == 0 {
			continue
		}
		lower := e.lower.finish(e, all^set)
		if !e.visit(uint64(len(upper) + len(lower))) {
			break
		}
		if len(lower) > 0 {
			count += uint64(len(upper))*uint64(len(lower)) - e.set.Clashes(upper, lower, &e.tables)
		}
	}
	return count
}

// setsOf yields the masks with size of the low bits set, in rising order (Gosper's step).
func setsOf(size, columns int) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for set := uint32(1)<<size - 1; set < 1<<columns && yield(set); {
			carried := set + set&-set
			set = carried | (set^carried)>>2>>(bits.TrailingZeros32(set)&31)
		}
	}
}

// A side is the stored halves of the upper or the lower rows.
type side struct {
	kernel.Halves
	rows []halfRow
	end  int // of what is stored
}

// build stores the lists for all rows but the last. The list for a set of columns
// comes from those for its subsets, by a filter, so nothing is sorted or scattered.
// They are stored in the order in which they are read, which for one side is that
// of their complements. It reports false if it is stopped or runs out of room.
func (s *side) build(e *Join, rows []halfRow, columns int, byComplement bool) bool {
	s.rows, s.end = rows, 0
	s.Lists = slices.Grow(s.Lists[:0], 1<<columns)[:1<<columns]
	s.reserve(e, kernel.Block)
	s.Lists[0], s.end = kernel.List{Start: 0, Length: 1}, e.set.Lanes
	for i := range e.set.Lanes {
		s.Shared[i], s.Own[i] = min(uint32(i), 1)*kernel.Padding, 0
	}
	longest := 1
	for level, row := range rows {
		s.Squares = row.squares
		room := longest*(level+1) + 2*kernel.Block
		if level == len(rows)-1 {
			return s.reserve(e, room)
		}
		longest = 0
		size, flip := level+1, uint32(0)
		if byComplement {
			size, flip = columns-size, 1<<columns-1
		}
		for set := range setsOf(size, columns) {
			set ^= flip
			if s.end+room > len(s.Shared) && !s.reserve(e, room) {
				return false
			}
			length := e.set.Extend(&s.Halves, set, set&row.open, s.end)
			s.Lists[set] = kernel.List{Start: uint32(s.end), Length: uint32(length)}
			s.end += (length + e.set.Lanes - 1) & -e.set.Lanes
			if longest = max(longest, length); !e.visit(uint64(length)) {
				return false
			}
		}
	}
	return true
}

func (s *side) reserve(e *Join, room int) bool {
	need, most := s.end+room, cmp.Or(e.room, maxHalves)
	if need > len(s.Shared) && need <= most {
		// Memory costs time when it is first touched, and nothing before, so long lists get all their room at once.
		const short = 1 << 16
		size := most
		if need < short {
			size = min(4*need, most)
		}
		s.Shared = append(make([]uint32, 0, size), s.Shared[:s.end]...)[:size]
		s.Own = append(make([]uint32, 0, size), s.Own[:s.end]...)[:size]
	}
	return need <= most
}

// finish returns the shared diagonals of the whole halves on a set of columns.
func (s *side) finish(e *Join, set uint32) []uint32 {
	return s.Shared[s.end:][:e.set.Finish(&s.Halves, set, set&s.rows[len(s.rows)-1].open, s.end)]
}
