// Package generate draws random instances by the methods of Gent, Jefferson and
// Nightingale, "Complexity of n-Queens Completion", JAIR 59 (2017). Our random
// numbers are not theirs, so the statistics match and the instances do not.
// It also draws region puzzles.
package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/instance/generate/puzzle"
	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// The names of the families.
const (
	Completion = "completion"
	Blocked    = "blocked"
	Diagonals  = "diagonals"
	Regions    = "regions"
)

// AllDiagonals is the M that keeps every diagonal that the generator draws.
const AllDiagonals = -1

// A Spec describes a kind of instance.
type Spec struct {
	Family string
	N      int
	M      int // queens placed, squares blocked or diagonals excluded
	K      int // squares that each line keeps open; not for completions
	// Rule is that of the instances. Only the queens of a completion are drawn by it.
	Rule board.Rule
}

type family struct {
	name    string
	largest int
	most    func(Spec) int // of M
	// draw makes one attempt, which may end with too few givens.
	draw  func(context.Context, Spec, *rand.Rand) board.Problem
	write func(board.Problem) string
}

func families() []family {
	return []family{
		{Completion, 1_000_000, func(s Spec) int { return s.N }, drawCompletion, writeCompletion},
		{Blocked, 1000, func(s Spec) int { return s.N * max(s.N-s.K, 0) }, drawBlocked, writeBlocked},
		{Diagonals, 2000, func(s Spec) int { return 4*s.N - 2 }, drawDiagonals, writeDiagonals},
		// A puzzle has no givens, and its own rule. See drawPuzzle.
		{name: Regions, largest: puzzle.MaxSize, most: func(Spec) int { return 0 }},
	}
}

// Families returns the names of the families.
func Families() []string { return text.Map(families(), func(f family) string { return f.name }) }

func (s Spec) family() (family, error) {
	f, err := suggest.Pick("family", s.Family, families(), func(f family) string { return f.name })
	switch {
	case err != nil:
		return f, err
	case s.N < 1 || s.N > f.largest:
		return f, fmt.Errorf("%s instances have n from 1 to %d, not %d", f.name, f.largest, s.N)
	case f.name == Regions && !puzzle.Exists(s.N):
		return f, fmt.Errorf("%w with n=%d: however they stand, two queens touch", ErrNoPuzzle, s.N)
	case countLines(s.N, s.Rule) > maxLines:
		return f, fmt.Errorf("at n=%d, %v has more than the limit of %d lines", s.N, s.Rule, maxLines)
	case s.K < 0:
		return f, fmt.Errorf("k must not be negative, but is %d", s.K)
	case s.M > f.most(s) || s.M < 0 && (s.M != AllDiagonals || f.name != Diagonals):
		return f, fmt.Errorf("%s instances with n=%d have m from 0 to %d, not %d", f.name, s.N, f.most(s), s.M)
	}
	return f, nil
}

// Validate reports parameters that are out of range.
func (s Spec) Validate() error {
	_, err := s.family()
	return err
}

// Name returns a file name for instance number id, in the style of the published ones.
func (s Spec) Name(id int) string {
	suffix := ".param"
	if !s.Rule.Classic() {
		suffix = ".json"
	}
	switch s.Family {
	case Regions:
		return fmt.Sprintf("regions-%d-%d.txt", s.N, id)
	case Diagonals:
		return fmt.Sprintf("diag-%d-%d-%d%s", s.N, s.K, id, suffix)
	case Blocked:
		return fmt.Sprintf("block-%d-%d-%d%s", s.N, s.M, id, suffix)
	}
	return fmt.Sprintf("completion-%d-%d-%d%s", s.N, s.M, id, suffix)
}

// Draw returns instance number id of a seed. Instances that differ only in M are
// nested, as in the paper, except where an attempt fell short and was made again.
func (s Spec) Draw(ctx context.Context, seed uint64, id int) (board.Problem, error) {
	return s.draw(ctx, s.random(seed, id))
}

func (s Spec) random(seed uint64, id int) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(s.N)<<32|uint64(id)))
}

func (s Spec) draw(ctx context.Context, random *rand.Rand) (board.Problem, error) {
	f, err := s.family()
	if err != nil {
		return board.Problem{}, err
	}
	if f.name == Regions {
		return drawPuzzle(ctx, s.N, random)
	}
	const attempts = 1000
	for range attempts {
		p := f.draw(ctx, s, random)
		p.Rule = s.Rule
		if err := ctx.Err(); err != nil || p.Givens() >= s.M {
			return p, err
		}
	}
	return board.Problem{}, fmt.Errorf("no %s instance with n=%d reached m=%d in %d attempts; choose a smaller m", f.name, s.N, s.M, attempts)
}

// drawCompletion draws an unused row and column, and keeps the queen if no other attacks it.
func drawCompletion(ctx context.Context, s Spec, random *rand.Rand) board.Problem {
	p := board.Problem{N: s.N}
	rows, cols := make([]int, s.N), make([]int, s.N)
	for i := range s.N {
		rows[i], cols[i] = i, i
	}
	placed := newPlacement(s.N, s.Rule)
	// The method allows n² draws. After 50 misses for each square left, there is surely no free one.
	var draws, misses int64
	for left := s.N; len(p.Queens) < s.M && draws < int64(s.N)*int64(s.N) && misses < 50*int64(left)*int64(left); draws++ {
		if draws%(1<<16) == 0 && ctx.Err() != nil {
			break
		}
		i, j := random.IntN(left), random.IntN(left)
		q := board.Square{Row: rows[i], Col: cols[j]}
		if misses++; placed.attacks(q) {
			continue
		}
		placed.add(q)
		misses = 0
		p.Queens = append(p.Queens, q)
		left--
		rows[i], cols[j] = rows[left], cols[left]
	}
	return p
}

// openLines counts the open squares of each row and column.
type openLines struct{ row, col []int }

func allOpen(n int) openLines {
	return openLines{slices.Repeat([]int{n}, n), slices.Repeat([]int{n}, n)}
}

func (o openLines) canSpare(s board.Square, k int) bool { return o.row[s.Row] > k && o.col[s.Col] > k }

func (o openLines) close(s board.Square) {
	o.row[s.Row]--
	o.col[s.Col]--
}

// drawBlocked visits the squares in a random order, and blocks those that their lines can spare.
func drawBlocked(_ context.Context, s Spec, random *rand.Rand) board.Problem {
	open := allOpen(s.N)
	var blocked []int
	for _, i := range random.Perm(s.N * s.N) {
		if square := (board.Square{Row: i / s.N, Col: i % s.N}); len(blocked) < s.M && open.canSpare(square, s.K) {
			open.close(square)
			blocked = append(blocked, i)
		}
	}
	slices.Sort(blocked)
	p := board.Problem{N: s.N}
	for _, i := range blocked {
		p.Blocked = append(p.Blocked, board.Square{Row: i / s.N, Col: i % s.N})
	}
	return p
}

// drawDiagonals takes diagonals from two shuffled lists by the toss of a coin,
// and excludes each one whose open squares can all be spared.
func drawDiagonals(_ context.Context, s Spec, random *rand.Rand) board.Problem {
	p := board.Problem{N: s.N}
	open, closed := allOpen(s.N), make([]bool, s.N*s.N)
	lists := [2][]int{random.Perm(2*s.N - 1), random.Perm(2*s.N - 1)}
	squares := make([]board.Square, 0, s.N)
	for len(lists[0])+len(lists[1]) > 0 && len(p.Diagonals) != s.M {
		list := random.IntN(2)
		if len(lists[list]) == 0 {
			list = 1 - list
		}
		d := board.Diagonal{Rising: list == 1, Index: lists[list][0]}
		lists[list] = lists[list][1:]

		squares = squares[:0]
		top, bottom := d.Ends(s.N)
		for square := top; square.Row <= bottom.Row; square.Row, square.Col = square.Row+1, square.Col+1-2*list {
			if !closed[square.Row*s.N+square.Col] {
				squares = append(squares, square)
			}
		}
		if slices.ContainsFunc(squares, func(square board.Square) bool { return !open.canSpare(square, s.K) }) {
			continue
		}
		for _, square := range squares {
			open.close(square)
			closed[square.Row*s.N+square.Col] = true
		}
		p.Diagonals = append(p.Diagonals, d)
	}
	return p
}
