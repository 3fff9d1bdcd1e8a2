package board

import (
	"fmt"
	"slices"
)

// MaxSize is the largest board that a Problem may have.
const MaxSize = 100_000_000

// A Problem asks for N queens on an N×N board, no two attacking each other.
// Queens, Blocked and Diagonals are its givens. Repeating a given changes nothing.
type Problem struct {
	N         int
	Queens    []Square   // queens that every solution keeps
	Blocked   []Square   // squares that stay empty
	Diagonals []Diagonal // diagonals that stay empty; they do not wrap on a torus

	// Rule says what an attack is. The zero value is that of chess.
	Rule Rule
	// Clauses are further demands on the boards. They turn symmetry off.
	Clauses []Clause
}

// Validate reports a size out of range or a given that is off the board.
// Givens that contradict each other are valid: the problem then has no solution.
func (p Problem) Validate() error {
	if p.N < 1 || p.N > MaxSize {
		return fmt.Errorf("n must be from 1 to %d, not %d", MaxSize, p.N)
	}
	for _, squares := range [][]Square{p.Queens, p.Blocked} {
		for _, s := range squares {
			if !s.On(p.N) {
				return fmt.Errorf("square %v is off the board: rows and columns run from 0 to %d", s, p.N-1)
			}
		}
	}
	for _, d := range p.Diagonals {
		if d.Index < 0 || d.Index > 2*p.N-2 {
			return fmt.Errorf("%v is off the board: diagonals run from 0 to %d", d, 2*p.N-2)
		}
	}
	for _, c := range p.Clauses {
		if err := c.Validate(p.N); err != nil {
			return err
		}
	}
	return p.Rule.validate(p.N)
}

// Givens returns the number of queens, squares and diagonals that p lists.
func (p Problem) Givens() int { return len(p.Queens) + len(p.Blocked) + len(p.Diagonals) }

// Classic reports whether p has the classic rule and no clauses. It may have givens.
func (p Problem) Classic() bool { return p.Rule.Classic() && len(p.Clauses) == 0 }

// Plain reports whether p is the n-queens problem itself: it is Classic, and has no givens.
func (p Problem) Plain() bool { return p.Givens() == 0 && p.Classic() }

// Attacks is [Rule.Attacks] on p's board.
func (p Problem) Attacks(s, t Square) bool { return p.Rule.Attacks(s, t, p.N) }

// Left returns the number of queens still to place: the rows without a given queen.
func (p Problem) Left() int {
	rows := make([]int, len(p.Queens))
	for i, q := range p.Queens {
		rows[i] = q.Row
	}
	slices.Sort(rows)
	return p.N - len(slices.Compact(rows))
}

// With returns p with more queens placed, and leaves p as it is.
func (p Problem) With(queens ...Square) Problem {
	p.Queens = slices.Concat(p.Queens, queens)
	return p
}

// Contradiction says why p has no solution, if that takes no search to see: two
// given queens attack each other, one is on a square that is ruled out, or a
// whole row or column is blocked. For a problem that is not valid it returns the
// error of [Problem.Validate], and otherwise nil.
func (p Problem) Contradiction() error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(p.Queens) > 0 {
		for fault := range p.misplaced(p.Queens) {
			return fault
		}
	}
	if len(p.Blocked) < p.N {
		return nil
	}
	rows, cols, seen := make([]int, p.N), make([]int, p.N), make(map[Square]bool, len(p.Blocked))
	for _, s := range p.Blocked {
		if seen[s] {
			continue
		}
		seen[s] = true
		if rows[s.Row]++; rows[s.Row] == p.N {
			return fmt.Errorf("every square of row %d is blocked", s.Row)
		}
		if cols[s.Col]++; cols[s.Col] == p.N {
			return fmt.Errorf("every square of column %d is blocked", s.Col)
		}
	}
	return nil
}

// ruledOut answers in constant time whether a problem rules a square out.
type ruledOut struct {
	n         int
	blocked   map[Square]bool
	diagonals map[Diagonal]bool
}

func (p Problem) ruledOut() ruledOut { return ruledOut{p.N, setOf(p.Blocked), setOf(p.Diagonals)} }

func (r ruledOut) has(s Square) bool {
	through := s.Diagonals(r.n)
	return r.blocked[s] || r.diagonals[through[0]] || r.diagonals[through[1]]
}

// RuledOut returns a constant-time test for the squares that are blocked or on an excluded diagonal.
func (p Problem) RuledOut() func(Square) bool { return p.ruledOut().has }

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
