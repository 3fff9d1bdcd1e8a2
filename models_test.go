package nqueens_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

func TestIntegerProgramming(t *testing.T) {
	for _, solver := range []string{"highs", "cbc"} {
		t.Run(solver, func(t *testing.T) {
			need(t, solver)
			t.Chdir(t.TempDir())
			o := nqueens.Options{Strategy: nqueens.Strategy(solver), Seed: 1 << 60}
			corner := []board.Square{{}}
			problems := []board.Problem{{N: 1}, {N: 2}, {N: 3}, {N: 4, Queens: corner}, {N: 5, Queens: corner, Blocked: corner}}
			for r := testkit.Random(23); len(problems) < 15; {
				problems = append(problems, testkit.Problem(r, 7))
			}
			for _, p := range problems {
				b, err := nqueens.Solve(t.Context(), p, o)
				if len(testkit.BruteForce(p)) == 0 {
					if !errors.Is(err, nqueens.ErrNoSolution) {
						t.Errorf("%+v: got %v, %v, want no solution", p, b, err)
					}
				} else if err != nil || !b.Solves(p) {
					t.Errorf("%+v: got %v, %v, want a solution", p, b, err)
				}
			}
			if total, err := nqueens.Count(t.Context(), board.Problem{N: 4}, o); !errors.Is(err, nqueens.ErrUnsupported) {
				t.Errorf("a count: got %v, %v, want a refusal", total, err)
			}
			if left, _ := filepath.Glob("*"); len(left) > 0 {
				t.Errorf("it left %v in the working directory", left)
			}
			if strategy.Spec(solver).Version(t.Context(), strategy.Added{}) == "" {
				t.Error("it has no version")
			}
		})
	}
}

func TestSlowModelsTakeAnyRule(t *testing.T) {
	testkit.Slow(t)
	piece := testkit.Piece
	problems := []board.Problem{
		{N: 1, Rule: board.Rule{Torus: true}},
		{N: 4, Rule: board.Rule{Torus: true}},
		{N: 6, Rule: board.Rule{Piece: piece("rook+knight"), Torus: true}, Queens: []board.Square{{Row: 1, Col: 2}}},
		{N: 6, Rule: board.Rule{Piece: piece("semiqueen+nightrider")}, Diagonals: []board.Diagonal{{Index: 4}}},
		{N: 6, Rule: board.PuzzleRule(testkit.Regions(testkit.Random(1), 6))},
	}
	for r := testkit.Random(24); len(problems) < 8; {
		p := testkit.Ruled(r, 5)
		p.Clauses = nil
		problems = append(problems, p)
	}
	for _, name := range []string{"clingo", "minizinc", "highs", "cbc"} {
		t.Run(name, func(t *testing.T) {
			need(t, name)
			o := nqueens.Options{Strategy: nqueens.Strategy(name)}
			for _, p := range problems {
				want := len(testkit.BruteForce(p))
				if name == "clingo" || name == "minizinc" {
					if total, err := nqueens.Count(t.Context(), p, o); err != nil || fmt.Sprint(total) != fmt.Sprint(want) {
						t.Errorf("%+v: got %v, %v, want %d", p, total, err, want)
					}
					continue
				}
				b, err := nqueens.Solve(t.Context(), p, o)
				if want == 0 && !errors.Is(err, nqueens.ErrNoSolution) || want > 0 && (err != nil || !b.Solves(p)) {
					t.Errorf("%+v: got %v, %v, but it has %d solutions", p, b, err, want)
				}
			}
		})
	}
}

func TestProgramsTellTheirCosts(t *testing.T) {
	need(t, "minizinc")
	var stats nqueens.Stats
	if _, err := nqueens.Count(t.Context(), board.Problem{N: 8}, nqueens.Options{Strategy: "minizinc:gecode", Stats: &stats}); err != nil {
		t.Fatal(err)
	}
	// The leaves of a binary tree are its boards and its failures.
	if want := 2*(92+stats.Failures) - 1; stats.Nodes != want {
		t.Errorf("%d nodes with %d failures, want %d", stats.Nodes, stats.Failures, want)
	}
	if stats.EncodeTime <= 0 || stats.EncodeTime >= stats.Elapsed {
		t.Errorf("flattening took %v of %v", stats.EncodeTime, stats.Elapsed)
	}
}

func TestSlowSeedsChangeTheSearchJustWhereTheyAreSaidTo(t *testing.T) {
	testkit.Slow(t)
	for spec, program := range map[strategy.Spec]string{
		"clingo": "clingo", "minizinc:gecode": "minizinc", "highs": "highs", "cbc": "cbc",
		"cadical:rows": "cadical", "minisat:rows": "minisat", "picosat:rows": "picosat",
		"cryptominisat:rows": "cryptominisat5", "clasp:rows": "clasp", "z3:rows": "z3",
	} {
		t.Run(string(spec), func(t *testing.T) {
			t.Parallel()
			need(t, program)
			p := board.Problem{N: 20}
			recipe, err := strategy.Choose(p, strategy.Options{Strategy: spec}, strategy.Solve)
			if err != nil {
				t.Fatal(err)
			}
			// An integer-programming solver often needs no node, so the board is a part of the trace.
			trace := func(seed uint64) string {
				var stats nqueens.Stats
				b, err := nqueens.Solve(t.Context(), p, nqueens.Options{Strategy: nqueens.Strategy(spec), Seed: seed, Stats: &stats})
				if err != nil {
					t.Fatal(err)
				}
				return fmt.Sprint(b, stats.Conflicts, stats.Nodes)
			}
			first := trace(0)
			if again := trace(0); again != first {
				t.Errorf("one seed gave %s and then %s", first, again)
			}
			if differs := trace(1) != first || trace(2) != first; differs != recipe.Seeded {
				t.Errorf("seeds change the search: %t, but Seeded is %t", differs, recipe.Seeded)
			}
		})
	}
}
