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
	lines   [][2]int32 // the row and the column of each variable
	further [][]int32  // for each other family of exact lines, that of each variable
	// All the lines of variable x are through[first[x]:first[x+1]].
	first, through []int32
	closed         []bool // for each variable
	// open counts the squares that each exact line has left, but is far higher once it has its queen.
	open     []int32
	failures []uint32 // the times that each has run out
	used     []bool   // for each, whether the search has relied on its having no other squares

	unfilled   []int32 // the exact lines that the givens leave to the search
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
		ctx: ctx, formula: f, lines: make([][2]int32, len(f.Squares)+1), closed: make([]bool, len(f.Squares)+1),
		open: make([]int32, f.Exact), failures: make([]uint32, f.Exact), used: make([]bool, f.Exact),
		found: func([]int32) {}, progress: func(float64) {},
	}
	s.indexLines()
	for range f.Exact/n - 2 {
		s.further = append(s.further, make([]int32, len(f.Squares)+1))
	}
	for line, variables := range f.Lines[:f.Exact] {
		for _, x := range variables {
			if family := line / n; family < 2 {
				s.lines[x][family] = int32(line)
			} else {
				s.further[family-2][x] = int32(line)
			}
		}
		s.open[line] = int32(len(variables))
		if len(variables) <= 1 {
			s.narrowed = append(s.narrowed, int32(line))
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

// indexLines fills in first and through.
func (s *search) indexLines() {
	s.first = make([]int32, len(s.formula.Squares)+2)
	for _, variables := range s.formula.Lines {
		for _, x := range variables {
			s.first[x]++
		}
	}
	for x := 1; x < len(s.first); x++ {
		s.first[x] += s.first[x-1]
	}
	s.through = make([]int32, s.first[len(s.first)-1])
	for line, variables := range slices.Backward(s.formula.Lines) {
		for _, x := range variables {
			s.first[x]--
			s.through[s.first[x]] = int32(line)
		}
	}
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
	for _, family := range s.further {
		open[family[x]] += filled
	}
	before := len(trail)
	for _, line := range s.through[s.first[x]:s.first[x+1]] {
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
	for _, family := range s.further {
		for _, y := range trail[before:] {
			line := family[y]
			open[line]--
			if open[line] == 1 {
				s.narrowed = append(s.narrowed, line)
			}
		}
	}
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
	for _, family := range s.further {
		for _, y := range s.trail[to.trail:] {
			open[family[y]]++
		}
		for _, x := range s.queens[to.queens:] {
			open[family[x]] -= filled
		}
	}
	s.trail, s.queens = s.trail[:to.trail], s.queens[:to.queens]
}
