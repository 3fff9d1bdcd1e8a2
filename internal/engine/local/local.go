// Package local finds a board by min-conflicts search, after Sosič and Gu (1994).
// The queens always have a row and a column each. A greedy pass keeps nearly
// all of them out of each other's way, and swaps of two columns mend the rest.
// It proves nothing: when it gives up, there may still be a solution.
package local

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/conflicts"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// ErrGaveUp says that the search used up its steps.
var ErrGaveUp = errors.New("local search gave up, which does not show that there is no solution")

// An Engine is for one goroutine.
type Engine struct {
	Seed  uint64
	tried uint64
}

// Nodes returns the number of squares and swaps tried so far.
func (e *Engine) Nodes() uint64 { return e.tried }

// Takes accepts any problem.
func (*Engine) Takes(board.Problem) error { return nil }

// Each yields one solution of p, whose givens must not contradict each other.
func (e *Engine) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	type outcome struct {
		board board.Board
		tried uint64
	}
	const large = 1_000_000
	seed := e.Seed
	o, err := parallel.Detached(ctx, p.N > large, func() (outcome, error) {
		s := newSearch(ctx, p, seed)
		b := s.run()
		return outcome{b, s.tried}, nil
	})
	if e.tried += o.tried; o.board == nil {
		return cmp.Or(err, ctx.Err(), ErrGaveUp)
	}
	yield(o.board)
	return nil
}

// run returns nil if it gives up or is stopped.
func (s *search) run() board.Board {
	// The limits are in steps, not time, so that a seed gives one outcome everywhere.
	k := uint64(len(s.rows))
	perStart := min(100*k*k, 3_000_000) + 50*k
	starts, start := max(20, 2_000_000/max(perStart, 1000)), s.start
	if s.tally != nil { // It gets out of local minima by itself, so it has fewer starts and longer ones.
		square := min(k*k, 10_000)
		perStart = min(10*square*square, 30_000_000) + 500*k
		starts, start = max(2, 100_000/max(perStart, 1000)), s.startByRule
	}
	for ; starts > 0 && s.pay() == nil; starts-- {
		s.limit = s.tried + perStart
		if !start() {
			continue
		}
		s.narrator.start(s.cols)
		if s.repair() {
			return s.board()
		}
	}
	return nil
}

type search struct {
	ctx     context.Context
	problem board.Problem
	random  *rand.PCG
	blocked map[uint64]uint64 // a bit for each square, in the words that have any
	narrow  []uint8           // 1 for each row, and then each column, that is mostly blocked; nil if none can be
	// Queen i stands on (rows[i], cols[i]). The given queens are not among them.
	rows, cols []int32
	// load counts the queens on each diagonal; an excluded one starts with a load too.
	// Rising diagonals come first.
	load []uint8
	// tally takes its place under another rule. The latest swap is then not undone at once.
	tally  *conflicts.Tally
	latest [2]int
	// suspects holds at least one queen of each conflict.
	suspects           []int32
	tried, paid, limit uint64
	narrator           *narrator
}

// blockedCost makes a queen leave a blocked square even for one that is attacked:
// its attackers can move, and the block cannot.
const blockedCost = 5

// mostPartners is how many swaps one move may try.
const mostPartners = 2000

// heavy is the load at which a diagonal takes no more queens, so that its count cannot overflow.
const heavy = 200

func newSearch(ctx context.Context, p board.Problem, seed uint64) *search {
	s := &search{ctx: ctx, problem: p, random: rand.NewPCG(seed, 1), blocked: map[uint64]uint64{}}
	s.narrator = newNarrator(ctx, p)
	if p.Rule.Classic() {
		s.load = make([]uint8, 4*p.N)
	} else {
		s.tally = conflicts.NewModel(p).NewTally()
	}
	for _, square := range p.Blocked {
		at := s.bitOf(int32(square.Row), int32(square.Col))
		s.blocked[at/64] |= 1 << (at % 64)
	}
	if 2*len(p.Blocked) > p.N {
		s.narrow = narrowLines(p)
	}
	usedRow, usedCol := make([]bool, p.N), make([]bool, p.N)
	for _, q := range p.Queens {
		usedRow[q.Row], usedCol[q.Col] = true, true
	}
	s.rows, s.cols = unused(usedRow), unused(usedCol)
	return s
}

func narrowLines(p board.Problem) []uint8 {
	blocked, narrow := make([]int32, 2*p.N), make([]uint8, 2*p.N)
	for _, square := range p.Blocked {
		for _, line := range [...]int{square.Row, p.N + square.Col} {
			if blocked[line]++; 2*int(blocked[line]) > p.N {
				narrow[line] = 1
			}
		}
	}
	return narrow
}

// blockCost is higher on narrow lines, or one queen would settle where two of them cross, and so serve neither.
func (s *search) blockCost(row, col int32) int {
	switch {
	case !s.isBlocked(row, col):
		return 0
	case s.narrow == nil:
		return blockedCost
	}
	return blockedCost * int(max(s.narrow[row]+s.narrow[s.problem.N+int(col)], 1))
}

func unused(used []bool) []int32 {
	lines := make([]int32, 0, len(used))
	for line, taken := range used {
		if !taken {
			lines = append(lines, int32(line))
		}
	}
	return lines
}

func (s *search) diagonals(row, col int32) (rising, falling int) {
	return int(row + col), int(row-col) + 3*s.problem.N - 1
}

func (s *search) isBlocked(row, col int32) bool {
	return len(s.blocked) > 0 && s.blocked[s.bitOf(row, col)/64]>>(col&63)&1 != 0
}

func (*search) bitOf(row, col int32) uint64 { return uint64(row)<<32 | uint64(col) }

// pay spends the steps that have been tried since the last call.
func (s *search) pay() error {
	price := portfolio.Steps(30)
	if len(s.blocked) > 0 {
		price = 100
	}
	if s.tally != nil {
		price += portfolio.Steps(3 * s.tally.Price())
	}
	steps := portfolio.Steps(s.tried-s.paid) * price
	s.paid = s.tried
	return portfolio.Spend(s.ctx, steps)
}

// pick returns a random number below n.
func (s *search) pick(n int) int {
	high, _ := bits.Mul64(s.random.Uint64(), uint64(n))
	return int(high)
}

// start gives each row a random column on free diagonals, if it soon finds one.
// It keeps the diagonals as bits, which stay in the cache on boards eight times as large.
func (s *search) start() bool {
	clear(s.load)
	taken := make([]uint64, len(s.load)/64+1)
	take := func(diagonal int) { taken[diagonal>>6] |= 1 << (diagonal & 63) }
	for _, d := range s.problem.Diagonals {
		if d.Rising {
			take(d.Index)
		} else {
			take(d.Index + 2*s.problem.N)
		}
	}
	for _, q := range s.problem.Queens {
		rising, falling := s.diagonals(int32(q.Row), int32(q.Col))
		take(rising)
		take(falling)
	}

	// The columns are shuffled first, so that the next few, which are in the cache, are as random as any.
	const tries, nearTries, near = 64, 16, 2048
	s.suspects = s.suspects[:0]
	cols := s.cols
	for i := range cols {
		if i%(1<<14) == 0 && s.ctx.Err() != nil {
			return false
		}
		j := s.pick(i + 1)
		cols[i], cols[j] = cols[j], cols[i]
	}
	for i, row := range s.rows {
		if i%(1<<14) == 0 && s.ctx.Err() != nil {
			return false
		}
		for try := 1; ; try++ {
			reach := len(cols) - i
			if try <= nearTries {
				reach = min(reach, near)
			}
			j := i + s.pick(reach)
			rising, falling := s.diagonals(row, cols[j])
			free := (taken[rising>>6]>>(rising&63)|taken[falling>>6]>>(falling&63))&1 == 0 && !s.isBlocked(row, cols[j])
			switch {
			case free:
				take(rising)
				take(falling)
			case try == tries:
				s.suspects = append(s.suspects, int32(i))
			default:
				continue
			}
			cols[i], cols[j] = cols[j], cols[i]
			s.tried += uint64(try)
			break
		}
	}
	for diagonal := range s.load {
		s.load[diagonal] = uint8(taken[diagonal>>6] >> (diagonal & 63) & 1)
	}
	for _, i := range s.suspects {
		if s.put(int(i)) >= heavy {
			return false
		}
	}
	return true
}

// put adds queen i to its lines, and returns the conflicts that it brings.
func (s *search) put(i int) int {
	if s.tally != nil {
		return s.tally.Put(int(s.rows[i]), int(s.cols[i])) + s.blockCost(s.rows[i], s.cols[i])
	}
	rising, falling := s.diagonals(s.rows[i], s.cols[i])
	conflicts := int(s.load[rising]) + int(s.load[falling])
	s.load[rising]++
	s.load[falling]++
	return conflicts + s.blockCost(s.rows[i], s.cols[i])
}

// lift undoes put.
func (s *search) lift(i int) int {
	if s.tally != nil {
		return s.tally.Lift(int(s.rows[i])) + s.blockCost(s.rows[i], s.cols[i])
	}
	rising, falling := s.diagonals(s.rows[i], s.cols[i])
	s.load[rising]--
	s.load[falling]--
	conflicts := int(s.load[rising]) + int(s.load[falling])
	return conflicts + s.blockCost(s.rows[i], s.cols[i])
}

// swap exchanges two queens' columns, and returns the change in conflicts.
func (s *search) swap(i, j int) int {
	before := s.lift(i) + s.lift(j)
	s.cols[i], s.cols[j] = s.cols[j], s.cols[i]
	return s.put(i) + s.put(j) - before
}

func (s *search) repair() bool {
	for len(s.suspects) > 0 {
		at := s.pick(len(s.suspects))
		i := int(s.suspects[at])
		s.lift(i)
		if s.put(i) == 0 {
			s.suspects[at] = s.suspects[len(s.suspects)-1]
			s.suspects = s.suspects[:len(s.suspects)-1]
			continue
		}
		if s.tried > s.limit || s.pay() != nil {
			return false
		}
		if s.tally != nil {
			s.moveByRule(i)
		} else {
			s.move(i)
		}
	}
	return true
}

// move makes the first swap of queen i that lessens the conflicts. Failing that
// it makes one that keeps them level, which leads off most plateaus.
func (s *search) move(i int) {
	level := -1
	for range min(len(s.rows), mostPartners) {
		s.tried++
		j := s.pick(len(s.rows))
		if j == i {
			continue
		}
		change := s.swap(i, j)
		if change < 0 {
			s.narrator.swap(i, j)
			s.suspect(j)
			return
		}
		if s.swap(i, j); change == 0 {
			level = j
		}
	}
	if level >= 0 {
		s.swap(i, level)
		s.narrator.swap(i, level)
		s.suspect(level)
	}
	if len(s.rows) <= mostPartners { // Perhaps the queens that attack it can move instead.
		rising, falling := s.diagonals(s.rows[i], s.cols[i])
		for j, row := range s.rows {
			if r, f := s.diagonals(row, s.cols[j]); r == rising || f == falling {
				s.suspect(j)
			}
		}
	}
}

func (s *search) suspect(i int) {
	const recent = 64 // A repeat further back only costs a second look.
	if !slices.Contains(s.suspects[max(len(s.suspects)-recent, 0):], int32(i)) {
		s.suspects = append(s.suspects, int32(i))
	}
}

func (s *search) board() board.Board {
	b := make(board.Board, s.problem.N)
	for _, q := range s.problem.Queens {
		b[q.Row] = q.Col
	}
	for i, row := range s.rows {
		b[row] = int(s.cols[i])
	}
	return b
}
