package board

import (
	"errors"
	"math/bits"
	"slices"
)

// Solves reports whether b is a solution of p. It is deliberately naive: it
// tries every pair of queens, and shares no reasoning with any engine. A
// [Checker] gives the same verdict in linear time.
func (b Board) Solves(p Problem) bool {
	queens := b.Queens()
	if len(b) != p.N || p.Rule.validate(p.N) != nil || slices.ContainsFunc(queens, func(q Square) bool { return !q.On(p.N) }) {
		return false
	}
	for _, q := range queens {
		through := q.Diagonals(p.N)
		if slices.ContainsFunc(queens, func(other Square) bool { return p.Attacks(q, other) }) || slices.Contains(p.Blocked, q) ||
			slices.Contains(p.Diagonals, through[0]) || slices.Contains(p.Diagonals, through[1]) {
			return false
		}
	}
	for _, given := range p.Queens {
		if !slices.Contains(queens, given) {
			return false
		}
	}
	hasQueen := func(s Square) bool { return slices.Contains(queens, s) }
	return !slices.ContainsFunc(p.Clauses, func(c Clause) bool { return !c.holdsIf(hasQueen) })
}

// A Checker tests boards against one problem, each in O(n).
// It is safe for concurrent use.
type Checker struct {
	problem  Problem
	ruledOut ruledOut
	valid    bool
	// These are for a rule other than the classic one.
	lines []Lines
	leaps []Move
}

// NewChecker returns a Checker for p. If p is not valid, every check says so.
func NewChecker(p Problem) *Checker {
	c := &Checker{problem: p, ruledOut: p.ruledOut(), valid: p.Validate() == nil}
	if c.valid && !p.Rule.Classic() {
		c.lines, c.leaps = p.Rule.Lines(p.N)[1:], p.Rule.Leaps(p.N) // A Board has one queen in each row.
	}
	return c
}

// Check returns nil if b is a solution, and otherwise its first fault.
func (c *Checker) Check(b Board) error {
	if c == nil {
		return errors.New("the checker is nil")
	}
	if !c.valid {
		return c.problem.Validate()
	}
	if len(b) == c.problem.N && c.obeysRule(b) && c.obeysGivens(b) {
		return nil
	}
	for fault := range c.problem.Faults(b.Queens()) {
		return fault
	}
	return nil
}

func (c *Checker) obeysRule(b Board) bool {
	if c.lines == nil {
		return peaceful(b)
	}
	n := len(b)
	if slices.Min(b) < 0 || slices.Max(b) >= n {
		return false
	}
	var room [4]uint64 // A small board needs no more.
	for _, kind := range c.lines {
		taken := append(room[:0], make([]uint64, kind.Count/64+1)...)
		for row, col := range b {
			line := kind.Of(Square{row, col})
			if taken[line>>6]>>(line&63)&1 != 0 {
				return false
			}
			taken[line>>6] |= 1 << (line & 63)
		}
	}
	for _, m := range c.leaps {
		for row, col := range b {
			if target, isOn := c.problem.Rule.Step(Square{row, col}, m, n); isOn && b[target.Row] == target.Col {
				return false
			}
		}
	}
	return true
}

func (c *Checker) obeysGivens(b Board) bool {
	for _, clause := range c.problem.Clauses {
		if !clause.Holds(b) {
			return false
		}
	}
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
