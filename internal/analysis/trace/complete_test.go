package trace_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/trace"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/process"
)

// A strictReplay follows a complete search, and fails on any step that makes no sense on the board so far.
type strictReplay struct {
	*testing.T
	problem  board.Problem
	hasQueen map[board.Square]bool // false for a square that is ruled out
	levels   []openLevel
	boards   []board.Board
}

type openLevel struct {
	squares []board.Square
	before  map[board.Square]bool
}

func (r *strictReplay) step(e event.Event) bool {
	if e.Reason == "" {
		r.Fatalf("%+v has no reason", e)
	}
	if e.Decides {
		r.levels = append(r.levels, openLevel{slices.Clone(e.Squares), maps.Clone(r.hasQueen)})
	}
	switch e.Kind {
	case event.Place, event.Force, event.RuleOut:
		for _, s := range e.Squares {
			if _, isDecided := r.hasQueen[s]; isDecided {
				r.Fatalf("%+v: %v was decided before", e, s)
			}
			r.hasQueen[s] = e.Kind != event.RuleOut
		}
	case event.Undo:
		innermost := r.levels[len(r.levels)-1]
		if !slices.Equal(e.Squares, innermost.squares) {
			r.Fatalf("%+v closes the level of %v", e, innermost.squares)
		}
		r.hasQueen, r.levels = innermost.before, r.levels[:len(r.levels)-1]
	case event.Solution:
		r.boards = append(r.boards, r.board())
	}
	return true
}

func (r *strictReplay) board() board.Board {
	b := slices.Repeat(board.Board{-1}, r.problem.N)
	for s, isQueen := range r.hasQueen {
		if isQueen && b[s.Row] >= 0 {
			r.Fatalf("row %d has two queens", s.Row)
		}
		if isQueen {
			b[s.Row] = s.Col
		}
	}
	return b
}

func replayStrictly(t *testing.T, p board.Problem, o strategy.Options, g strategy.Goal) *strictReplay {
	r := &strictReplay{T: t, problem: p, hasQueen: map[board.Square]bool{}}
	for _, q := range p.Queens {
		r.hasQueen[q] = true
	}
	recipe, err := strategy.ForTrace(p, o, g)
	if err != nil {
		t.Fatal(err)
	}
	ending, err := trace.Follow(t.Context(), recipe, r.step)
	if err != nil || (ending == trace.NoSolution) != (r.boards == nil) {
		t.Fatalf("%+v: ended as %q, %v, with %d boards", p, ending, err, len(r.boards))
	}
	if isExhausted := g == strategy.List || r.boards == nil; isExhausted && len(r.levels) > 0 {
		t.Fatalf("%+v: %d levels were left open", p, len(r.levels))
	}
	return r
}

func problemsToReplay() (problems []board.Problem) {
	random := testkit.Random(27)
	for i := range 24 {
		n := 1 + i%8
		puzzle := board.Problem{N: n, Rule: board.PuzzleRule(testkit.Regions(random, n))}
		ruled := testkit.Ruled(random, min(n, 6))
		ruled.Clauses = nil
		problems = append(problems, testkit.Problem(random, n), ruled, puzzle)
		if i < 7 {
			problems = append(problems, board.Problem{N: n})
		}
	}
	return problems
}

func TestCompleteSearchesReplayToTheirBoards(t *testing.T) {
	for _, spec := range []strategy.Spec{"forward", "dlx", "dpll", "dpll:sequential:full", "dpll:binary:lean:rows:block-minimal"} {
		t.Run(string(spec), func(t *testing.T) {
			for seed, p := range problemsToReplay() {
				o := strategy.Options{Strategy: spec, Seed: uint64(seed)}
				recipe, err := strategy.Choose(p, o, strategy.Solve)
				if err != nil {
					t.Fatal(err)
				}
				var want []board.Board
				if b, err := search.Solve(t.Context(), recipe, search.Watch{}); err == nil {
					want = append(want, b)
				} else if !errors.Is(err, search.ErrNoSolution) {
					t.Fatal(err)
				}
				if got := replayStrictly(t, p, o, strategy.Solve).boards; !slices.EqualFunc(got, want, slices.Equal) {
					t.Fatalf("%+v: the steps end with %v, and solve with %v", p, got, want)
				}
				got := replayStrictly(t, p, o, strategy.List).boards
				slices.SortFunc(got, slices.Compare)
				if want := testkit.BruteForce(p); !slices.EqualFunc(got, want, slices.Equal) {
					t.Fatalf("%+v: the steps show %v, want %v", p, got, want)
				}
			}
		})
	}
}

func TestDPLLNamesClausesAsTheTextOfItsFormulaDoes(t *testing.T) {
	p, o := board.Problem{N: 6}, strategy.Options{Strategy: "dpll:sequential", Seed: 3}
	formula, err := strategy.Formula(t.Context(), p, o)
	var written strings.Builder
	if err != nil || formula.WriteText(t.Context(), &written) != nil {
		t.Fatal("the formula was not written: ", err)
	}
	asSet := func(clause string) string {
		return fmt.Sprint(slices.Sorted(strings.SplitSeq(strings.TrimSpace(clause), " ∨ ")))
	}
	isClause := map[string]bool{}
	for line := range strings.Lines(written.String()) {
		isClause[asSet(line)] = true
	}
	recipe, err := strategy.ForTrace(p, o, strategy.Solve)
	if err != nil {
		t.Fatal(err)
	}
	named := 0
	_, err = trace.Follow(t.Context(), recipe, func(e event.Event) bool {
		if e.Clause != "" {
			named++
			if !isClause[asSet(e.Clause)] {
				t.Errorf("%q is not in the formula", e.Clause)
			}
		}
		return true
	})
	if err != nil || named < formula.Variables()/2 {
		t.Errorf("%d steps named a clause, with the error %v", named, err)
	}
}

func TestImagesThatNoStepShowsAreNotTraced(t *testing.T) {
	_, err := strategy.ForTrace(board.Problem{N: 5}, strategy.Options{Strategy: "dpll:lex"}, strategy.List)
	if !errors.Is(err, strategy.ErrUnsupported) {
		t.Errorf("got %v, want a refusal", err)
	}
}

// This encoder spells each row's column in binary, so that one step may place a queen and rule out squares.
func TestDPLLReplaysAnEncodingWithoutVariablesForSquares(t *testing.T) {
	if process.Find("python3") != nil {
		testkit.Missing(t, "python3")
	}
	o := strategy.Options{Strategy: "dpll:log"}
	o.Encoders = []strategy.Outsider{{Name: "log", Command: []string{"python3", "../../../examples/log.py", "{n}"}}}
	p := board.Problem{N: 5, Queens: []board.Square{{Row: 1, Col: 1}}}
	got := replayStrictly(t, p, o, strategy.List).boards
	slices.SortFunc(got, slices.Compare)
	if want := testkit.BruteForce(p); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the steps show %v, want %v", got, want)
	}
}
