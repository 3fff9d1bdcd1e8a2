package nqueens_test

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/instance/generate"
)

func hardCase(t *testing.T, name string) board.Problem {
	file, err := os.Open(filepath.Join("testdata", "hard", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	p, err := format.ReadProblem(file)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// cliff is about five times the steps of the longest search here.
const cliff portfolio.Steps = 5e9

// bounded returns the context for one search, and fails the test if that falls off a cliff.
func bounded(t *testing.T) context.Context {
	ctx, cancel := portfolio.WithBudget(t.Context(), cliff)
	t.Cleanup(func() {
		if errors.Is(context.Cause(ctx), portfolio.ErrOverBudget) {
			t.Errorf("a search took more than %d steps", cliff)
		}
		cancel()
	})
	return ctx
}

func boundedCount(t *testing.T, p board.Problem, o nqueens.Options) uint64 {
	t.Helper()
	total, err := nqueens.Count(bounded(t), p, o)
	if err != nil {
		t.Fatalf("counting with %+v: %v", o, err)
	}
	return total.Uint64()
}

func firstBoards(t *testing.T, p board.Problem, o nqueens.Options, most int) (boards []board.Board) {
	o.Jobs = cmp.Or(o.Jobs, 2) // Each thread works ahead, and its steps count too.
	for b, err := range nqueens.All(bounded(t), p, o) {
		if err != nil || !b.Solves(p) || slices.ContainsFunc(boards, func(held board.Board) bool { return slices.Equal(held, b) }) {
			t.Fatal(b, err)
		}
		if boards = append(boards, b); len(boards) == most {
			break
		}
	}
	return boards
}

func TestSlowHardCases(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for name, boards := range map[string]int{
		"centre60": 5, "onerow1000": 5, "lastrows20": 0, "lastrows64": 0, "light32": 0, "pigeon32": 0, "twin100": 0, "unsat70": 0,
	} {
		t.Run(name, func(t *testing.T) {
			p := hardCase(t, name)
			var stats nqueens.Stats
			var want error
			if boards == 0 {
				want = nqueens.ErrNoSolution
			}
			if _, err := nqueens.Solve(bounded(t), p, nqueens.Options{Check: true, Stats: &stats}); !errors.Is(err, want) {
				t.Fatalf("solving gives %v, want %v", err, want)
			}
			if boards == 0 && stats.CheckedBy == "" {
				t.Error("no other engine confirmed that there is no solution")
			}
			if got := len(firstBoards(t, p, nqueens.Options{}, 5)); got != boards {
				t.Errorf("listed %d boards, want %d", got, boards)
			}
			if boards == 0 && p.Left() <= 64 && boundedCount(t, p, nqueens.Options{Check: true}) != 0 {
				t.Error("counted some boards, want none")
			}
		})
	}
}

func TestSlowARaceHasOneWinnerOnAnyThreadsAndKernel(t *testing.T) {
	testkit.Slow(t)
	winners := map[nqueens.Strategy]bool{}
	for _, shape := range generate.Shapes() {
		for seed, n := range []int{24, 32, 40, 44, 70} {
			p := shape.Draw(n, uint64(seed))
			var one, many nqueens.Stats
			want := firstBoards(t, p, nqueens.Options{Jobs: 1, Seed: 3, Stats: &one}, 3)
			got := firstBoards(t, p, nqueens.Options{Jobs: 4, Seed: 3, Kernel: "portable", Stats: &many}, 3)
			b, err := nqueens.Solve(bounded(t), p, nqueens.Options{Jobs: 1})
			again, _ := nqueens.Solve(bounded(t), p, nqueens.Options{Jobs: 3})
			if !sameBoards(got, want) || one.Strategy != many.Strategy || !slices.Equal(b, again) || (len(want) == 0) != errors.Is(err, nqueens.ErrNoSolution) {
				t.Errorf("%s, n=%d: %s gives %v, and %s gives %v; %v", shape.Name, n, one.Strategy, want, many.Strategy, got, err)
			}
			winners[one.Strategy] = true
		}
	}
	if !winners["local"] || !winners["weights"] || !winners["tightest"] {
		t.Errorf("the winners are only %v", winners)
	}
}

func TestWeightsLoseNoBoardOfAStructuredProblem(t *testing.T) {
	for _, shape := range generate.Shapes() {
		for seed := range uint64(12) {
			p := shape.Draw(9+int(seed%4), seed)
			if got, want := sorted(list(t, p, nqueens.Options{Strategy: "weights"})), list(t, p, nqueens.Options{Strategy: "bitmask"}); !sameBoards(got, want) {
				t.Errorf("%+v: %d boards, want %d", p, len(got), len(want))
			}
		}
	}
}

// The first rows have room for many queens that leave the last rows none.
func TestListingInOrderSkipsBarrenParts(t *testing.T) {
	tight := func(n int) (p board.Problem) {
		for col := 3; col < n; col++ {
			p.Blocked = append(p.Blocked, board.Square{Row: n - 1, Col: col}, board.Square{Row: n - 2, Col: col})
		}
		p.N = n
		return p
	}
	if got, want := firstBoards(t, tight(15), nqueens.Options{}, 300), firstBoards(t, tight(15), nqueens.Options{Strategy: "batch"}, 300); !sameBoards(got, want) {
		t.Error("looking ahead changes the list")
	}
	if boards := firstBoards(t, tight(30), nqueens.Options{}, 300); !slices.IsSortedFunc(boards, slices.Compare) || boards[0][0] != 1 {
		t.Errorf("the first board is %v", boards[0])
	}
}

func TestLocalSearchServesNarrowLinesThatCross(t *testing.T) {
	narrow := generate.Shapes()[slices.IndexFunc(generate.Shapes(), func(s generate.Shape) bool { return s.Name == "narrow" })]
	for seed := range uint64(8) {
		var stats nqueens.Stats
		if _, err := nqueens.Solve(bounded(t), narrow.Draw(300, seed), nqueens.Options{Strategy: "local", Stats: &stats}); err != nil || stats.Nodes > 300_000 {
			t.Errorf("seed %d: %v after %d steps", seed, err, stats.Nodes)
		}
	}
}

func TestExplainingAPigeonhole(t *testing.T) {
	if testing.Short() {
		t.Skip("it solves some hundreds of problems")
	}
	cause, err := nqueens.Explain(bounded(t), hardCase(t, "pigeon32"), nqueens.Options{})
	if _, none := nqueens.Solve(bounded(t), cause, nqueens.Options{Check: true}); err != nil || !errors.Is(none, nqueens.ErrNoSolution) {
		t.Fatal(err, none)
	}
	for i := range cause.Blocked {
		if _, err := nqueens.Solve(bounded(t), board.Problem{N: 32, Blocked: slices.Concat(cause.Blocked[:i], cause.Blocked[i+1:])}, nqueens.Options{}); err != nil {
			t.Errorf("without %v: %v", cause.Blocked[i], err)
		}
	}
}

func TestASparseProblemIsCountedPast64Queens(t *testing.T) {
	p := hardCase(t, "two-solutions-70")
	for _, o := range []nqueens.Options{{}, {Check: true}, {Unique: true}, {Strategy: "sat"}} {
		if got := boundedCount(t, p, o); got != 2 {
			t.Errorf("%+v: %d boards, want 2", o, got)
		}
	}
	squares, err := nqueens.CountBySquare(bounded(t), p, nqueens.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if first := firstBoards(t, p, nqueens.Options{}, 1)[0]; squares[0][first[0]] == 0 {
		t.Errorf("no board is counted on square (0,%d)", first[0])
	}
	if _, err := nqueens.NewPlan(p, nqueens.Options{}); !errors.Is(err, nqueens.ErrUnsupported) {
		t.Errorf("a plan gives %v, want a refusal", err)
	}
	if err := nqueens.Countable(hardCase(t, "onerow1000"), nqueens.Options{}); !errors.Is(err, nqueens.ErrUnsupported) {
		t.Errorf("a roomy problem gives %v, want a refusal", err)
	}
}
