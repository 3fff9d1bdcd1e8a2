package nqueens_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/instance/generate"
)

// A contender is one way to answer: an engine, with its encoding or kernel.
type contender struct {
	nqueens.Options
	largest int  // the largest plain board that it lists quickly
	ordered bool // its boards come in lexicographic order
}

func (c contender) String() string { return strings.TrimSuffix(string(c.Strategy)+"/"+c.Kernel, "/") }

func contenders() []contender {
	all := []contender{
		{nqueens.Options{Strategy: "auto"}, 12, true},
		{nqueens.Options{Strategy: "bitmask"}, 11, true},
		{nqueens.Options{Strategy: "sat"}, 11, false},
		{nqueens.Options{Strategy: "scan"}, 10, true},
		{nqueens.Options{Strategy: "arrays"}, 10, true},
		{nqueens.Options{Strategy: "columns"}, 10, false},
		{nqueens.Options{Strategy: "reference"}, 10, true},
		{nqueens.Options{Strategy: "cells"}, 11, true},
		{nqueens.Options{Strategy: "turns"}, 11, true},
		{nqueens.Options{Strategy: "triples"}, 9, false},
		{nqueens.Options{Strategy: "weights"}, 11, false},
		{nqueens.Options{Strategy: "forward"}, 10, false},
		{nqueens.Options{Strategy: "dlx"}, 10, false},
		{nqueens.Options{Strategy: "dpll"}, 10, false},
	}
	for _, kernel := range backtrack.Kernels() {
		all = append(all, contender{nqueens.Options{Strategy: "batch", Kernel: kernel}, 12, true},
			contender{nqueens.Options{Strategy: "tightest", Kernel: kernel}, 11, false},
			contender{nqueens.Options{Strategy: "colours", Kernel: kernel}, 13, true},
			contender{nqueens.Options{Strategy: "join", Kernel: kernel}, 12, true})
	}
	if testing.Short() { // The rest add no code that runs in parallel, which is what short runs are for.
		return all
	}
	for _, options := range []string{"nosym", "single", "rows", "full", "single:full:rows"} {
		all = append(all, contender{nqueens.Options{Strategy: nqueens.Strategy("sat:" + options)}, 9, false})
	}
	for _, options := range []string{
		"block-squares", "block-minimal", "block-minimal:full", "block-queens:cubes", "block-model:commander", "lean", "lean:block-minimal",
		"lex", "lex:cubes", "lex:nosym", "lex:full:product:block-minimal",
	} {
		all = append(all, contender{nqueens.Options{Strategy: nqueens.Strategy("sat:" + options)}, 8, false})
	}
	for _, options := range []string{"cubes:sequential", "lex:full:block-minimal", "commander:lean:block-model"} {
		all = append(all, contender{nqueens.Options{Strategy: nqueens.Strategy("dpll:" + options)}, 7, false})
	}
	for _, e := range encode.Encodings() {
		all = append(all,
			contender{nqueens.Options{Strategy: nqueens.Strategy("sat:" + e.Name)}, 10, false},
			contender{nqueens.Options{Strategy: nqueens.Strategy("sat:single:" + e.Name)}, 8, false})
	}
	return all
}

func eachContender(t *testing.T, test func(*testing.T, contender)) {
	for _, c := range contenders() {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

func list(t *testing.T, p board.Problem, o nqueens.Options) []board.Board {
	t.Helper()
	var boards []board.Board
	for b, err := range nqueens.All(t.Context(), p, o) {
		if err != nil {
			t.Fatalf("%+v: %v", p, err)
		}
		boards = append(boards, b)
	}
	return boards
}

func count(t *testing.T, p board.Problem, o nqueens.Options) uint64 {
	t.Helper()
	total, err := nqueens.Count(t.Context(), p, o)
	if err != nil {
		t.Fatalf("%+v: %v", p, err)
	}
	return total.Uint64()
}

func sameBoards(a, b []board.Board) bool { return slices.EqualFunc(a, b, slices.Equal) }

func sorted(boards []board.Board) []board.Board {
	return slices.SortedFunc(slices.Values(boards), slices.Compare)
}

// answers checks all three questions against the solutions, which are in order.
func (c contender) answers(t *testing.T, p board.Problem, want []board.Board) {
	t.Helper()
	got := list(t, p, c.Options)
	if !c.ordered || p.N > 32 {
		got = sorted(got)
	}
	if !sameBoards(got, want) {
		t.Fatalf("%+v: listed %d boards, which are not the %d expected", p, len(got), len(want))
	}
	if got := count(t, p, c.Options); got != uint64(len(want)) {
		t.Fatalf("%+v: counted %d, want %d", p, got, len(want))
	}
	b, err := nqueens.Solve(t.Context(), p, c.Options)
	if len(want) == 0 && !errors.Is(err, nqueens.ErrNoSolution) ||
		len(want) > 0 && !slices.ContainsFunc(want, func(w board.Board) bool { return slices.Equal(w, b) }) {
		t.Fatalf("%+v: solved as %v, %v", p, b, err)
	}
}

func TestPublishedCounts(t *testing.T) {
	eachContender(t, func(t *testing.T, c contender) {
		for n := 1; n <= c.largest; n++ {
			p := board.Problem{N: n}
			for _, c.Unique = range []bool{false, true} {
				want := testkit.Solutions(n)
				if c.Unique {
					want = testkit.Classes(n)
				}
				distinct := slices.CompactFunc(sorted(list(t, p, c.Options)), slices.Equal)
				if got := count(t, p, c.Options); got != want || uint64(len(distinct)) != want {
					t.Errorf("n=%d, unique=%v: counted %d and listed %d, want %d", n, c.Unique, got, len(distinct), want)
				}
			}
		}
	})
}

func TestLargerCountsOnEveryKernel(t *testing.T) {
	for _, kernel := range backtrack.Kernels() {
		for n := 13; n <= 15; n++ {
			o := nqueens.Options{Strategy: []nqueens.Strategy{"batch", "join"}[n%2], Kernel: kernel, Unique: n == 14}
			want := map[bool]uint64{false: testkit.Solutions(n), true: testkit.Classes(n)}[o.Unique]
			if got := count(t, board.Problem{N: n}, o); got != want {
				t.Errorf("%s, n=%d: %d, want %d", kernel, n, got, want)
			}
		}
	}
}

// leastOfEachClass finds the symmetries from the squares themselves, and not by Problem.Symmetries.
func leastOfEachClass(p board.Problem, boards []board.Board) []board.Board {
	ruledOut := p.RuledOut()
	least := slices.Clone(boards)
	for y := range board.Symmetry(8) {
		kept := true
		for i := range p.N * p.N {
			s := board.Square{Row: i / p.N, Col: i % p.N}
			image := y.Square(s, p.N)
			kept = kept && ruledOut(s) == ruledOut(image) && slices.Contains(p.Queens, s) == slices.Contains(p.Queens, image)
		}
		kept = kept && keepsAttacks(y, p)
		least = slices.DeleteFunc(least, func(b board.Board) bool { return kept && slices.Compare(y.Board(b), b) < 0 })
	}
	return least
}

func TestRandomProblemsAgainstBruteForce(t *testing.T) { againstBruteForce(t, 6) }

func TestSlowRandomProblems(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	againstBruteForce(t, 1)
}

// againstBruteForce takes one in so many of its problems, and fewer for a slow contender.
func againstBruteForce(t *testing.T, cut int) {
	type sample struct {
		board.Problem
		all, unique []board.Board
	}
	var samples []sample
	symmetric := 0
	r := testkit.Random(1)
	for i := range 240 {
		p := testkit.Problem(r, []int{1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9}[i%12])
		if i < 9 {
			p = board.Problem{N: i + 1}
		}
		all := testkit.BruteForce(p)
		samples = append(samples, sample{p, all, leastOfEachClass(p, all)})
		if !p.Plain() && len(samples[i].unique) < len(all) {
			symmetric++
		}
	}
	if symmetric < 24 {
		t.Fatalf("only %d problems with givens have symmetric solutions", symmetric)
	}
	eachContender(t, func(t *testing.T, c contender) {
		some := samples[:len(samples)/cut]
		if c.largest < 11 || testing.Short() {
			some = some[:len(some)/5]
		}
		for i, s := range some {
			c.Seed, c.Jobs, c.Unique = uint64(i), 1+i%3, false
			c.answers(t, s.Problem, s.all)
			c.Unique = true
			c.answers(t, s.Problem, s.unique)
		}
	})
}

// The widest boards reach the top bit of a mask, where shifts and signs go wrong.
func TestCompletionsAtMaskWidths(t *testing.T) {
	// These refuse a larger board. All others must answer at every size.
	widest := map[nqueens.Strategy]int{"batch": 32, "cells": 32, "colours": 32, "join": 32, "bitmask": 64, "reference": 64}
	for _, n := range []int{16, 17, 31, 32, 33, 63, 64, 65, 128} {
		p := testkit.Completion(testkit.Random(uint64(n)), n, min(9+n/16, 14))
		want := testkit.BruteForce(p)
		for _, c := range contenders() {
			if n >= 64 && strings.Contains(c.String(), "full") {
				continue // A formula for the whole board is slow to make, and has no masks.
			}
			t.Run(fmt.Sprint(n, "/", c), func(t *testing.T) {
				if most, isLimited := widest[c.Strategy]; !isLimited || n <= most {
					c.answers(t, p, want)
				} else if _, err := nqueens.Count(t.Context(), p, c.Options); !errors.Is(err, nqueens.ErrUnsupported) {
					t.Errorf("got %v, want a refusal of boards over n=%d", err, most)
				}
			})
		}
	}
}

func TestOrderIsTheSameForAnyJobs(t *testing.T) {
	for _, test := range []struct {
		strategy nqueens.Strategy
		n        int
	}{{"auto", 13}, {"tightest", 12}, {"sat", 10}, {"sat:nosym", 9}} {
		p := board.Problem{N: test.n}
		one := list(t, p, nqueens.Options{Strategy: test.strategy, Jobs: 1, Seed: 5})
		if !sameBoards(one, list(t, p, nqueens.Options{Strategy: test.strategy, Jobs: 5, Seed: 5})) {
			t.Errorf("%s lists in another order on 5 threads", test.strategy)
		}
	}
}

func TestLexicographicallyFirst(t *testing.T) {
	for _, row := range testkit.Rows(t, "lex-first.tsv")[:32] {
		n, _ := strconv.Atoi(row[0])
		b, err := nqueens.Solve(t.Context(), board.Problem{N: n}, nqueens.Options{})
		for i := range b {
			b[i]++
		}
		if got := b.String(); got != row[1] && (row[1] != "none" || !errors.Is(err, nqueens.ErrNoSolution)) {
			t.Errorf("n=%d: %s, %v; want %s", n, got, err, row[1])
		}
	}
}

func TestSeedDecidesTheBoard(t *testing.T) {
	solve := func(seed uint64) board.Board {
		b, err := nqueens.Solve(t.Context(), board.Problem{N: 60}, nqueens.Options{Strategy: "sat", Seed: seed})
		if err != nil || !b.Solves(board.Problem{N: 60}) {
			t.Fatal(b, err)
		}
		return b
	}
	if !slices.Equal(solve(1), solve(1)) || slices.Equal(solve(1), solve(2)) {
		t.Error("one seed must give one board, and another seed another")
	}
}

func TestClausesAreObeyedByBothKinds(t *testing.T) {
	r := testkit.Random(2)
	for range 60 {
		p := testkit.Problem(r, 7)
		square := func() board.Square { return board.Square{Row: r.IntN(7), Col: r.IntN(7)} }
		clauses := []encode.Clause{
			{Queen: []board.Square{square(), square(), square()}, Empty: p.Queens[:min(len(p.Queens), 1)]},
			{Empty: []board.Square{square(), square()}},
		}
		want := slices.DeleteFunc(testkit.BruteForce(p), func(b board.Board) bool { return !clauses[0].Holds(b) || !clauses[1].Holds(b) })
		for _, strategy := range []nqueens.Strategy{"auto", "sat:full", "batch", "bitmask"} {
			contender{Options: nqueens.Options{Strategy: strategy, Clauses: clauses, Check: true}}.answers(t, p, want)
		}
	}
}

func TestLargeBoardsListAtOnce(t *testing.T) {
	for _, strategy := range []nqueens.Strategy{"auto", "sat"} {
		p, seen := board.Problem{N: 70}, map[string]bool{}
		for b, err := range nqueens.All(t.Context(), p, nqueens.Options{Strategy: strategy}) {
			if err != nil || !b.Solves(p) || seen[b.String()] {
				t.Fatal(strategy, b, err)
			}
			if seen[b.String()] = true; len(seen) == 200 {
				break
			}
		}
		if len(seen) != 200 {
			t.Errorf("%s stopped after %d boards", strategy, len(seen))
		}
	}
}

func TestListingASparseBoard(t *testing.T) {
	r := testkit.Random(3)
	p := board.Problem{N: 34}
	planted := slices.Concat(testkit.Completion(r, p.N, 0).Queens, testkit.Completion(r, p.N, 0).Queens, testkit.Completion(r, p.N, 0).Queens)
	for i := range p.N * p.N {
		if s := (board.Square{Row: i / p.N, Col: i % p.N}); r.IntN(100) >= 6 && !slices.Contains(planted, s) {
			p.Blocked = append(p.Blocked, s)
		}
	}
	want := sorted(list(t, p, nqueens.Options{Strategy: "tightest"}))
	if len(want) < 3 {
		t.Fatalf("the problem has only %d solutions", len(want))
	}
	for _, strategy := range []nqueens.Strategy{"auto", "sat"} {
		contender{Options: nqueens.Options{Strategy: strategy}}.answers(t, p, want)
	}
}

func TestHardInstancesGiveOneBoardForAnyJobs(t *testing.T) {
	for _, spec := range []generate.Spec{{Family: generate.Blocked, N: 40, M: 1310, K: 4}, {Family: generate.Diagonals, N: 19, M: 15, K: 4}} {
		for id := range 6 {
			p, _ := spec.Draw(t.Context(), 1, id)
			one, errOne := nqueens.Solve(t.Context(), p, nqueens.Options{Jobs: 1})
			many, errMany := nqueens.Solve(t.Context(), p, nqueens.Options{Jobs: 4})
			if !slices.Equal(one, many) || !errors.Is(errMany, errOne) || errOne == nil && !one.Solves(p) {
				t.Errorf("%s: %v, %v on one thread, and %v, %v on four", spec.Name(id), one, errOne, many, errMany)
			}
		}
	}
}

func TestFewQueensLeftOnALargeBoard(t *testing.T) {
	p := testkit.Completion(testkit.Random(1), 2550, 10)
	want := sorted(list(t, p, nqueens.Options{Strategy: "sat:single"}))
	for _, strategy := range []nqueens.Strategy{"auto", "tightest", "sat"} {
		var stats nqueens.Stats
		contender{Options: nqueens.Options{Strategy: strategy, Check: true, Stats: &stats}}.answers(t, p, want)
		if len(want) == 0 || stats.Nodes > 100 || stats.Variables > 100 {
			t.Errorf("%s: %d boards, at a cost of %+v", strategy, len(want), stats)
		}
	}
}

func TestAutoFollowsTheProblem(t *testing.T) {
	draw := func(family string, n, m int) board.Problem {
		p, _ := generate.Spec{Family: family, N: n, M: m, K: 4}.Draw(t.Context(), 0, 1)
		return p
	}
	for want, p := range map[nqueens.Strategy]board.Problem{
		"tightest": draw(generate.Blocked, 28, 595), "batch": draw(generate.Diagonals, 19, 10),
		"local": draw(generate.Completion, 1000, 500), "construct": {N: 33}, "weights": pigeonhole(70),
	} {
		var stats nqueens.Stats
		_, err := nqueens.Solve(t.Context(), p, nqueens.Options{Stats: &stats})
		if err != nil && !errors.Is(err, nqueens.ErrNoSolution) || stats.Strategy != want {
			t.Errorf("took %s, want %s: %v", stats.Strategy, want, err)
		}
	}
}

func TestExplanationsAreMinimal(t *testing.T) {
	r, explained := testkit.Random(6), 0
	for i := range 300 {
		p := testkit.Problem(r, 2+i%7)
		cause, err := nqueens.Explain(t.Context(), p, nqueens.Options{})
		if solvable := len(testkit.BruteForce(p)) > 0; solvable != errors.Is(err, nqueens.ErrSolvable) || !solvable && err != nil {
			t.Fatalf("%+v: %v", p, err)
		} else if solvable {
			continue
		}
		if explained++; len(testkit.BruteForce(cause)) > 0 {
			t.Fatalf("%+v is no cause for %+v", cause, p)
		}
		var smaller []board.Problem
		for i, q := range cause.Queens {
			smaller = append(smaller, board.Problem{N: p.N, Queens: without(t, cause.Queens, i, p.Queens, q), Blocked: cause.Blocked, Diagonals: cause.Diagonals})
		}
		for i, s := range cause.Blocked {
			smaller = append(smaller, board.Problem{N: p.N, Queens: cause.Queens, Blocked: without(t, cause.Blocked, i, p.Blocked, s), Diagonals: cause.Diagonals})
		}
		for i, d := range cause.Diagonals {
			smaller = append(smaller, board.Problem{N: p.N, Queens: cause.Queens, Blocked: cause.Blocked, Diagonals: without(t, cause.Diagonals, i, p.Diagonals, d)})
		}
		if slices.ContainsFunc(smaller, func(p board.Problem) bool { return len(testkit.BruteForce(p)) == 0 }) {
			t.Fatalf("%+v is not minimal", cause)
		}
	}
	if explained < 100 {
		t.Errorf("only %d problems had no solution", explained)
	}
}

// without drops item i, which must be one of the problem's own givens.
func without[T comparable](t *testing.T, items []T, i int, givens []T, item T) []T {
	if !slices.Contains(givens, item) {
		t.Fatalf("%v is not a given", item)
	}
	return slices.Concat(items[:i], items[i+1:])
}

func TestStatsCoverEveryAttemptAndNameTheCheck(t *testing.T) {
	var stats nqueens.Stats
	boards := 0
	for range nqueens.All(t.Context(), board.Problem{N: 70}, nqueens.Options{Stats: &stats}) {
		if boards++; boards == 3 {
			break
		}
	}
	if stats.Strategy != "local" || stats.Tasks != 3 || stats.Nodes == 0 {
		t.Errorf("three boards of n=70: %+v", stats)
	}
	for with, want := range map[nqueens.Strategy]nqueens.Strategy{"": "sat", "join": "join", "sat:binary": "sat:binary"} {
		if got := count(t, board.Problem{N: 8}, nqueens.Options{Check: true, CheckWith: with, Stats: &stats}); got != 92 || stats.CheckedBy != want {
			t.Errorf("checked with %q: %d, %+v", with, got, stats)
		}
	}
}
