package board

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Solves reports whether b is a solution of p. It is deliberately naive: it
// tries every pair of queens, and shares no reasoning with any engine. A
// [Checker] gives the same verdict in linear time.
func (b Board) Solves(p Problem) bool {
	queens := b.Queens()
	for _, q := range queens {
		through := q.Diagonals(p.N)
		if !q.On(p.N) || slices.ContainsFunc(queens, q.Attacks) || slices.Contains(p.Blocked, q) ||
			slices.Contains(p.Diagonals, through[0]) || slices.Contains(p.Diagonals, through[1]) {
			return false
		}
	}
	for _, given := range p.Queens {
		if !slices.Contains(queens, given) {
			return false
		}
	}
	return len(b) == p.N
}

// A Checker tests boards against one problem, each in O(n).
// It is safe for concurrent use.
type Checker struct {
	problem  Problem
	ruledOut ruledOut
	valid    bool
}

// NewChecker returns a Checker for p. If p is not valid, every check says so.
func NewChecker(p Problem) *Checker { return &Checker{p, p.ruledOut(), p.Validate() == nil} }

// Check returns nil if b is a solution, and otherwise its first fault.
func (c *Checker) Check(b Board) error {
	if c == nil {
		return errors.New("the checker is nil")
	}
	if !c.valid {
		return c.problem.Validate()
	}
	if len(b) == c.problem.N && peaceful(b) && c.obeysGivens(b) {
		return nil
	}
	for fault := range c.problem.Faults(b.Queens()) {
		return fault
	}
	return nil
}

func (c *Checker) obeysGivens(b Board) bool {
	for _, q := range c.problem.Queens {
		if b[q.Row] != q.Col {
			return false
		}
	}
	if len(c.problem.Blocked)+len(c.problem.Diagonals) > 0 {
		for row, col := range b {
			if c.ruledOut.has(Square{row, col}) {
				return false
			}
		}
	}
	return true
}

// peaceful reports whether b's queens are on the board and on lines of their own.
func peaceful(b Board) bool {
	n := len(b)
	if n <= 32 { // Listings check millions of these, so each set of lines stays in a register.
		var cols, rising, falling uint64
		for row, col := range b {
			if uint(col) >= uint(n) {
				return false
			}
			cols, rising, falling = cols|1<<(col&63), rising|1<<((row+col)&63), falling|1<<((row-col)&63)
		}
		return bits.OnesCount64(cols)+bits.OnesCount64(rising)+bits.OnesCount64(falling) == 3*n
	}
	taken := make([]uint64, 5*n/64+1)
	for row, col := range b {
		if uint(col) >= uint(n) {
			return false
		}
		for _, line := range [...]int{col, n + row + col, 4*n + row - col} {
			if taken[line>>6]>>(line&63)&1 != 0 {
				return false
			}
			taken[line>>6] |= 1 << (line & 63)
		}
	}
	return true
}

// Faults yields every reason why the queens are not a solution of p: their
// number, a queen off the board or on a square that is ruled out, each pair
// that attacks, and each given queen that is missing.
func (p Problem) Faults(queens []Square) iter.Seq[error] {
	return func(yield func(error) bool) {
		distinct := sortedBy(queens, func(s Square) int { return s.Row })
		if len(distinct) != p.N && !yield(fmt.Errorf("the number of queens is %d, not %d", len(distinct), p.N)) {
			return
		}
		for fault := range p.misplaced(distinct) {
			if !yield(fault) {
				return
			}
		}
		for _, given := range p.Queens {
			_, found := slices.BinarySearchFunc(distinct, given, compareSquares)
			if !found && !yield(fmt.Errorf("the given queen %v is missing", given)) {
				return
			}
		}
	}
}

// misplaced yields the faults that no further queen could mend.
func (p Problem) misplaced(queens []Square) iter.Seq[error] {
	return func(yield func(error) bool) {
		out := p.ruledOut()
		for _, q := range queens {
			if fault := out.fault(q); fault != nil && !yield(fault) {
				return
			}
		}
		for _, kind := range []struct {
			name string
			line func(Square) int
		}{
			{"row", func(s Square) int { return s.Row }},
			{"column", func(s Square) int { return s.Col }},
			{"rising diagonal", func(s Square) int { return s.Diagonals(p.N)[0].Index }},
			{"falling diagonal", func(s Square) int { return s.Diagonals(p.N)[1].Index }},
		} {
			sorted := sortedBy(queens, kind.line)
			for i, q := range sorted {
				for j := i + 1; j < len(sorted) && kind.line(sorted[j]) == kind.line(q); j++ {
					if !yield(fmt.Errorf("%v and %v attack each other along %s %d", q, sorted[j], kind.name, kind.line(q))) {
						return
					}
				}
			}
		}
	}
}

func (r ruledOut) fault(queen Square) error {
	if !queen.On(r.n) {
		return fmt.Errorf("the queen %v is off the board", queen)
	}
	if r.blocked[queen] {
		return fmt.Errorf("square %v has a queen and is blocked", queen)
	}
	for _, d := range queen.Diagonals(r.n) {
		if r.diagonals[d] {
			return fmt.Errorf("square %v has a queen and is on the excluded %v", queen, d)
		}
	}
	return nil
}

// sortedBy returns the distinct squares in the order of their lines.
func sortedBy(squares []Square, line func(Square) int) []Square {
	sorted := slices.Clone(squares)
	slices.SortFunc(sorted, func(a, b Square) int {
		return cmp.Or(cmp.Compare(line(a), line(b)), compareSquares(a, b))
	})
	return slices.Compact(sorted)
}

func compareSquares(a, b Square) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}
