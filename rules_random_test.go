package nqueens_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func boardFor(n int, piece string) board.Problem {
	return board.Problem{N: n, Rule: board.Rule{Piece: testkit.Piece(piece)}}
}

func wrapped(p board.Problem) board.Problem {
	p.Rule.Torus = true
	return p
}

func withScatteredRegions(n int, seed uint64) board.Problem {
	r, numbers := testkit.Random(seed), make([]int, n*n)
	for i, square := range r.Perm(n * n) {
		numbers[square] = i % n
	}
	regions, err := board.NumberedRegions(n, numbers)
	if err != nil {
		panic(err)
	}
	return board.Problem{N: n, Rule: board.PuzzleRule(regions)}
}

func smallRuled() map[string]board.Problem {
	withClause := boardFor(6, "semiqueen")
	withClause.Clauses = []board.Clause{{Queen: []board.Square{{Row: 0, Col: 1}, {Row: 3, Col: 3}}}}
	withGivens := boardFor(7, "rook+knight").With(board.Square{Row: 2, Col: 3})
	withGivens.Blocked, withGivens.Diagonals = []board.Square{{Row: 0, Col: 0}}, []board.Diagonal{{Rising: true, Index: 6}}
	return map[string]board.Problem{
		"rook": boardFor(4, "rook"), "king": boardFor(6, "rook+king"), "torus": wrapped(boardFor(7, "queen")),
		"regions": withScatteredRegions(7, 2), "clause": withClause, "givens": withGivens,
	}
}

func TestSamplesAreUniformUnderOtherRules(t *testing.T) {
	bothMethods(t, func(t *testing.T, o nqueens.SampleOptions) {
		for name, p := range smallRuled() {
			all := testkit.BruteForce(p)
			if len(all) < 2 {
				t.Fatalf("%s has only %d solutions", name, len(all))
			}
			if chance := evenness(t, draw(t, p, 10*len(all), o), all); chance < unlikely {
				t.Errorf("%s: a sample so uneven has a chance of %g", name, chance)
			}
		}
	})
}

func TestCountBySquareUnderRandomRules(t *testing.T) {
	for _, s := range ruledSamples(t, 120) {
		want := slices.Collect(slices.Chunk(make([]uint64, s.N*s.N), s.N))
		for _, b := range s.all {
			for row, col := range b {
				want[row][col]++
			}
		}
		got, err := nqueens.CountBySquare(t.Context(), s.Problem, nqueens.Options{})
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%+v: got %v, %v; want %v", s.Problem, got, err, want)
		}
	}
}

func TestIntervalsHoldTheCountsOfOtherRules(t *testing.T) {
	for name, p := range smallRuled() {
		truth := float64(len(testkit.BruteForce(p)))
		for _, o := range []nqueens.EstimateOptions{{Probes: 4000}, {Moves: 40_000}} {
			if held := coverage(t, p, truth, 5, o); held < 4 {
				t.Errorf("%s, %+v: %d of 5 intervals hold %v", name, o, held, truth)
			}
		}
	}
}

func TestSlowIntervalsHoldThePublishedCountsOfOtherRules(t *testing.T) {
	testkit.Slow(t)
	for truth, p := range map[float64]board.Problem{
		202900: boardFor(16, "superqueen"), 3622508685: boardFor(15, "semiqueen"),
		4524: wrapped(boardFor(13, "queen")), 11661506218: boardFor(14, "rook+king"),
	} {
		for _, o := range []nqueens.EstimateOptions{{Probes: 200_000}, {Moves: 500_000}} {
			if held := coverage(t, p, truth, 20, o); held < 16 {
				t.Errorf("%v, %+v: %d of 20 intervals hold %v", p.Rule, o, held, truth)
			}
		}
	}
}

func TestWalksThatReachNoSolutionProveNothing(t *testing.T) {
	p := boardFor(6, "superqueen") // It has no solution, and no theorem says so.
	if e, err := nqueens.Estimate(t.Context(), p, nqueens.EstimateOptions{Moves: 10_000}); !errors.Is(err, nqueens.ErrUnknown) {
		t.Errorf("annealing gives %+v, %v; want unknown", e, err)
	}
	for approximate, want := range map[bool]error{true: nqueens.ErrUnknown, false: nqueens.ErrNoSolution} {
		for b, err := range nqueens.Sample(t.Context(), p, 1, nqueens.SampleOptions{Approximate: approximate}) {
			if !errors.Is(err, want) {
				t.Errorf("approximate=%v: got %v, %v; want %v", approximate, b, err, want)
			}
		}
	}
}

func TestWeakPiecesAreSampledExactlyOnlyOnSmallBoards(t *testing.T) {
	for piece, largest := range map[string]int{"rook": 11, "rook+king": 12, "semiqueen": 13, "superqueen": 17} {
		if !nqueens.SamplesExactly(boardFor(largest-1, piece)) {
			t.Errorf("%s: n=%d is not sampled exactly", piece, largest-1)
		}
		if nqueens.SamplesExactly(boardFor(largest+3, piece)) {
			t.Errorf("%s: n=%d is sampled exactly", piece, largest+3)
		}
	}
}

func TestAnEndlessCountIsRefusedUnderAnyRule(t *testing.T) {
	for _, p := range []board.Problem{boardFor(40, "superqueen"), boardFor(64, "queen+nightrider"), boardFor(100_000, "superqueen")} {
		if _, err := nqueens.Count(bounded(t), p, nqueens.Options{}); !errors.Is(err, nqueens.ErrUnsupported) {
			t.Errorf("%v, n=%d: got %v, want a refusal", p.Rule, p.N, err)
		}
	}
}

func TestSlowAutoHasNoCliffsUnderOtherRules(t *testing.T) {
	testkit.Slow(t)
	problems := []board.Problem{
		wrapped(boardFor(101, "semiqueen")), wrapped(boardFor(200, "rook+knight")), wrapped(boardFor(19, "queen")).With(board.Square{Row: 3, Col: 4}),
		withScatteredRegions(25, 1), withScatteredRegions(50, 1), withScatteredRegions(120, 1),
		// Between these sizes, three boards of this piece can take auto more than the steps of a cliff.
		boardFor(24, "queen+nightrider"), boardFor(150, "queen+nightrider"),
	}
	for _, piece := range []string{"rook", "rook+king", "semiqueen", "superqueen", "semiqueen+rider:1,3+leaper:2,3"} {
		for _, n := range []int{24, 40, 70, 150} {
			p := boardFor(n, piece)
			given := p.With(board.Square{Row: n / 2, Col: 1})
			given.Blocked, given.Diagonals = []board.Square{{Row: 0, Col: 0}}, []board.Diagonal{{Rising: true, Index: n}}
			problems = append(problems, p, given)
		}
	}
	for _, p := range problems {
		t.Run(fmt.Sprint(p.Rule, " ", p.N), func(t *testing.T) {
			if b, err := nqueens.Solve(bounded(t), p, nqueens.Options{}); err != nil || !b.Solves(p) {
				t.Fatalf("solving gives %v, %v", b, err)
			}
			if got := len(firstBoards(t, p, nqueens.Options{}, 3)); got != 3 {
				t.Errorf("listed %d boards, want 3", got)
			}
		})
	}
}

func TestAHugeBoardIsSolvedUnderOtherRules(t *testing.T) {
	p := boardFor(100_000, "superqueen").With(board.Square{Row: 7, Col: 9})
	b, err := nqueens.Solve(bounded(t), p, nqueens.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := board.NewChecker(p).Check(b); err != nil {
		t.Error(err)
	}
}

func TestLocalSearchUnderRandomRules(t *testing.T) {
	for i, s := range ruledSamples(t, 120) {
		if len(s.Clauses) > 0 {
			continue
		}
		b, err := nqueens.Solve(t.Context(), s.Problem, nqueens.Options{Strategy: "local", Seed: uint64(i)})
		switch {
		case len(s.all) > 0 && (err != nil || !b.Solves(s.Problem)):
			t.Errorf("%+v: got %v, %v; want a solution", s.Problem, b, err)
		case len(s.all) == 0 && !errors.Is(err, nqueens.ErrUnknown) && !errors.Is(err, nqueens.ErrNoSolution):
			t.Errorf("%+v has no solution, but got %v, %v", s.Problem, b, err)
		}
	}
}
