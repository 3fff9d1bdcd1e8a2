// Package chain is a Markov chain on the ways to put the remaining queens in different rows and columns. A move
// swaps the columns of two rows, and is accepted by the rule of Metropolis and others (1953).
//
// A state's energy is its number of attacking pairs and broken givens, and its weight is heat^energy. All
// solutions so have one weight at any heat, and no given can cut the states apart.
package chain

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/conflicts"
)

// MaxSize is the largest board. A table of its blocked squares may take 310 MB.
const MaxSize = 50_000

// Takes reports a valid problem that is too large.
func Takes(p board.Problem) error {
	if p.N > MaxSize {
		return fmt.Errorf("the chain stops at n=%d", MaxSize)
	}
	return nil
}

// A Space is the states of one problem. Threads may share it.
type Space struct {
	placed     board.Board // the given queens
	rows, cols []int32     // those without one
	// taken has a 1 for each diagonal that is excluded or has a given queen: the rising ones, and then the falling.
	taken   []int32
	blocked []uint64         // a bit for each square, if any is blocked
	model   *conflicts.Model // in place of taken, under another rule
	clauses []board.Clause
}

// NewSpace takes a problem that has no Contradiction.
func NewSpace(p board.Problem) *Space {
	n := p.N
	s := &Space{placed: slices.Repeat(board.Board{-1}, n), taken: make([]int32, 4*n), clauses: p.Clauses}
	if !p.Rule.Classic() {
		s.model = conflicts.NewModel(p)
	}
	excluded, filled := slices.Clone(p.Diagonals), make([]bool, n)
	for _, q := range p.Queens {
		both := q.Diagonals(n)
		s.placed[q.Row], filled[q.Col], excluded = q.Col, true, append(excluded, both[:]...)
	}
	for _, d := range excluded {
		if d.Rising {
			s.taken[d.Index] = 1
		} else {
			s.taken[2*n+d.Index] = 1
		}
	}
	for line := range n {
		if s.placed[line] < 0 {
			s.rows = append(s.rows, int32(line))
		}
		if !filled[line] {
			s.cols = append(s.cols, int32(line))
		}
	}
	if len(p.Blocked) > 0 {
		s.blocked = make([]uint64, int64(n)*int64(n)/64+1)
	}
	for _, q := range p.Blocked {
		bit := uint(q.Row*n + q.Col)
		s.blocked[bit/64] |= 1 << (bit % 64)
	}
	return s
}

// Left returns the number of queens that move, which is also the number of moves in a sweep.
func (s *Space) Left() int { return len(s.rows) }

func (s *Space) isBlocked(row, col int) int32 {
	bit := uint(row*len(s.placed) + col)
	return int32(s.blocked[bit/64] >> (bit % 64) & 1)
}

// falling returns the place of the main diagonal in taken.
func (s *Space) falling() int { return 3*len(s.placed) - 1 }

// Stream returns one of the independent generators of a seed. Neighbouring states of a PCG would give related numbers.
func Stream(seed, number uint64) *rand.Rand {
	mix := rand.NewPCG(number, seed)
	return rand.New(rand.NewPCG(mix.Uint64(), mix.Uint64()))
}
