package prover

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/proof"
)

// A search goes as strategy tightest does, but on the variables of a proof's formula and for any size. It does
// nothing that unit propagation would not, so each choice that has failed is a lemma as it stands.
type search struct {
	ctx     context.Context
	formula *proof.Formula
	lines   [][4]int32 // of each variable
	closed  []bool     // for each variable
	// open counts the squares that each row and column has left, but is far higher once it has its queen.
	open     []int32
	failures []uint32 // the times that each has run out
	used     []bool   // for each, whether the search has relied on its having no other squares

	unfilled   []int32 // the rows and columns that the givens leave to the search
	trail      []int32 // the closed variables
	queens     []int32
	narrowed   []int32 // lines that may be down to one square
	work, stop uint64  // in squares looked at, and when to give up

	out        *lemmas // nil for a dry run
	found      func(queens []int32)
	progress   func(done float64)
	done       float64
	hopeless   bool // The givens leave a line no square.
	nextReport uint64
}

const filled = 1 << 24

func newSearch(ctx context.Context, f *proof.Formula) *search {
	n := f.N
	s := &search{
		ctx: ctx, formula: f, lines: make([][4]int32, len(f.Squares)+1), closed: make([]bool, len(f.Squares)+1),
		open: make([]int32, 2*n), failures: make([]uint32, 2*n), used: make([]bool, 2*n),
		found: func([]int32) {}, progress: func(float64) {},
	}
	for line, variables := range f.Lines {
		for _, x := range variables {
			s.lines[x][min(line/n, 1+line/(2*n))] = int32(line)
		}
		if line < 2*n {
			if s.open[line] = int32(len(variables)); len(variables) <= 1 {
				s.narrowed = append(s.narrowed, int32(line))
			}
		}
	}
	s.hopeless = !s.settle()
	for line, open := range s.open {
		if open < filled/2 {
			s.unfilled = append(s.unfilled, int32(line))
		}
	}
	return s
}

// run searches the whole tree, and reports whether it got through within so much work.
func (s *search) run(work uint64) (finished bool) {
	defer s.undo(s.mark())
	s.stop, s.done = s.work+work, 0
	return s.hopeless || s.branch(1)
}

// branch searches on from where every forced queen stands. Share is this part of the whole tree.
func (s *search) branch(share float64) (more bool) {
	for len(s.queens) < s.formula.N {
		if s.work >= s.nextReport {
			const interval = 1 << 18
			if s.progress(s.done); s.ctx.Err() != nil || s.work > s.stop {
				return false
			}
			s.nextReport = s.work + interval
		}
		line := s.tightest()
		left := s.open[line]
		share /= float64(left)
		for _, x := range s.formula.Lines[line] {
			if s.closed[x] {
				continue
			}
			if left--; left == 0 { // It follows from the lemmas of the others, and nothing comes back here.
				if s.place(x); !s.settle() {
					s.done += share
					return true
				}
				break
			}
			if !s.try(x, share) {
				return false
			}
		}
	}
	s.done += share
	s.found(s.queens)
	return true
}

// try searches below one choice, and leaves the lemma that it fails.
func (s *search) try(x int32, share float64) (more bool) {
	before, scope := s.mark(), s.out.assume(x)
	if s.place(x); !s.settle() {
		s.done += share
	} else if !s.branch(share) {
		return false
	}
	s.undo(before)
	return s.out.conclude(scope)
}

func (s *search) tightest() (best int32) {
	weight, spare := uint64(0), uint64(1)
	for _, line := range s.unfilled {
		if open := s.open[line]; open < filled/2 {
			if w := uint64(s.failures[line]) + 1; w*spare > weight*uint64(open-1) {
				best, weight, spare = line, w, uint64(open-1)
			}
		}
	}
	s.used[best], s.work = true, s.work+uint64(len(s.unfilled))
	return best
}

func (s *search) place(x int32) {
	closed, open, lines, trail := s.closed, s.open, s.lines, s.trail
	s.queens = append(s.queens, x)
	open[lines[x][0]] += filled
	open[lines[x][1]] += filled
	for _, line := range &lines[x] {
		variables := s.formula.Lines[line]
		s.work += uint64(len(variables))
		for _, y := range variables {
			if closed[y] {
				continue
			}
			closed[y], trail = true, append(trail, y)
			row, col := lines[y][0], lines[y][1]
			if open[row]--; open[row] == 1 {
				s.narrowed = append(s.narrowed, row)
			}
			if open[col]--; open[col] == 1 {
				s.narrowed = append(s.narrowed, col)
			}
		}
	}
	s.trail = trail
}

// settle places every forced queen, and reports false if a line is left with no open square.
func (s *search) settle() bool {
	defer func() { s.narrowed = s.narrowed[:0] }()
	for next := 0; next < len(s.narrowed); next++ { //nolint:intrange // It grows as queens are placed.
		if i := slices.IndexFunc(s.narrowed[next:min(next+8, len(s.narrowed))], func(line int32) bool { return s.open[line] == 0 }); i >= 0 {
			line := s.narrowed[next+i]
			s.failures[line]++
			s.used[line] = true
			return false
		}
		if line := s.narrowed[next]; s.open[line] == 1 {
			variables := s.formula.Lines[line]
			s.used[line] = true
			s.place(variables[slices.IndexFunc(variables, func(x int32) bool { return !s.closed[x] })])
		}
	}
	return true
}

type mark struct{ trail, queens int }

func (s *search) mark() mark { return mark{len(s.trail), len(s.queens)} }

func (s *search) undo(to mark) {
	closed, open, lines := s.closed, s.open, s.lines
	for _, y := range s.trail[to.trail:] {
		closed[y] = false
		open[lines[y][0]]++
		open[lines[y][1]]++
	}
	for _, x := range s.queens[to.queens:] {
		open[lines[x][0]] -= filled
		open[lines[x][1]] -= filled
	}
	s.trail, s.queens = s.trail[:to.trail], s.queens[:to.queens]
}
