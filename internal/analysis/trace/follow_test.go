package trace

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// smallProblems have givens, tori, regions and other pieces.
func smallProblems() []board.Problem {
	r := testkit.Random(27)
	problems := []board.Problem{{N: 1}, {N: 3}, {N: 6}, {N: 7, Rule: board.Rule{Torus: true}}, {N: 6, Rule: board.Rule{Torus: true}}}
	for i := range 30 {
		n := 4 + i%3
		puzzle := board.Problem{N: n, Rule: board.PuzzleRule(testkit.Regions(r, n))}
		problems = append(problems, testkit.Problem(r, n), testkit.Ruled(r, n), puzzle)
	}
	return problems
}

// recipeFor returns nil if the strategy does not take the problem.
func recipeFor(t *testing.T, name string, p board.Problem, goal strategy.Goal) *strategy.Recipe {
	t.Helper()
	r, err := strategy.ForTrace(p, strategy.Options{Strategy: strategy.Spec(name)}, goal)
	if err != nil && !errors.Is(err, strategy.ErrUnsupported) {
		t.Fatal(err)
	}
	return r
}

// replay returns the board at each solution, in up to so many steps.
func replay(t *testing.T, r *strategy.Recipe, steps int) (boards []board.Board, end Ending) {
	t.Helper()
	at := newPosition(r.Problem)
	end, err := Follow(t.Context(), r, func(e event.Event) bool {
		if e.Reason == "" {
			t.Errorf("%+v has no reason", e)
		}
		at.apply(e)
		if e.Kind == event.Solution {
			for fault := range r.Problem.Faults(at.queens) {
				t.Fatalf("%+v: the steps lead to %v: %v", r.Problem, at.queens, fault)
			}
			b := make(board.Board, r.Problem.N)
			for _, q := range at.queens {
				b[q.Row] = q.Col
			}
			boards = append(boards, b)
		}
		steps--
		return steps > 0
	})
	if err != nil {
		t.Fatal(err)
	}
	return boards, end
}

func TestStepsLeadToTheBoardOfSolve(t *testing.T) {
	for _, name := range strategy.Traceable() {
		t.Run(name, func(t *testing.T) {
			solved := 0
			for _, p := range smallProblems() {
				r := recipeFor(t, name, p, strategy.Solve)
				if r == nil || IsHeuristic(r) && testkit.BruteForce(p) == nil {
					continue
				}
				boards, end := replay(t, r, 5000)
				if end == GoesOn {
					continue
				}
				untraced, err := strategy.Choose(p, strategy.Options{Strategy: strategy.Spec(name), Jobs: 1}, strategy.Solve)
				if err != nil {
					t.Fatal(err)
				}
				want, err := search.Solve(t.Context(), untraced, search.Watch{})
				if (end == NoSolution) != errors.Is(err, search.ErrNoSolution) || (end == Solved) != (err == nil) {
					t.Fatalf("%+v: the trace ends with %q, and solve with %v", p, end, err)
				}
				if end == Solved {
					solved++
					if !slices.Equal(boards[0], want) {
						t.Errorf("%+v: the steps lead to %v, want %v", p, boards[0], want)
					}
				}
			}
			if solved < 5 {
				t.Errorf("only %d problems were solved", solved)
			}
		})
	}
}

func TestStepsLeadThroughEveryBoard(t *testing.T) {
	for _, name := range strategy.Traceable() {
		for _, p := range smallProblems() {
			r := recipeFor(t, name, p, strategy.List)
			if r == nil {
				continue
			}
			got, _ := replay(t, r, 1e6)
			want := testkit.BruteForce(p)
			slices.SortFunc(got, slices.Compare)
			slices.SortFunc(want, slices.Compare)
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("%s on %+v: the steps lead to %v, want %v", name, p, got, want)
			}
		}
	}
}

func TestClashingGivensAreOneStep(t *testing.T) {
	p := board.Problem{N: 6, Queens: []board.Square{{Row: 0, Col: 0}, {Row: 2, Col: 2}}}
	for _, name := range strategy.Traceable() {
		var steps []event.Event
		end, err := Follow(t.Context(), recipeFor(t, name, p, strategy.Solve), func(e event.Event) bool {
			steps = append(steps, e)
			return true
		})
		if end != NoSolution || err != nil || len(steps) != 1 {
			t.Fatalf("%s ends with %q and %v after %d steps, want no solution after 1", name, end, err, len(steps))
		}
		if e := steps[0]; e.Kind != event.Conflict || !slices.Equal(e.Squares, p.Queens) {
			t.Errorf("%s tells %+v, want a conflict of the two queens", name, e)
		}
	}
}

// openByLine returns the open squares of each line that still needs a queen, by the plain definition of an attack.
func openByLine(p board.Problem, at *position) map[string][]board.Square {
	var open []board.Square
	isShut := p.RuledOut()
	for i := range p.N * p.N {
		s := board.Square{Row: i / p.N, Col: i % p.N}
		closes := func(q board.Square) bool { return q == s || p.Attacks(q, s) }
		if !isShut(s) && !slices.Contains(at.ruledOut, s) && !slices.ContainsFunc(at.queens, closes) {
			open = append(open, s)
		}
	}
	lines := map[string][]board.Square{}
	for _, kind := range p.Rule.Lines(p.N) {
		for number := range kind.Count {
			isOn := func(s board.Square) bool { return kind.Of(s) == number }
			if kind.Exact && !slices.ContainsFunc(at.queens, isOn) {
				lines[p.Rule.LineName(kind, number)] = slices.DeleteFunc(slices.Clone(open), func(s board.Square) bool { return !isOn(s) })
			}
		}
	}
	return lines
}

var (
	forceReason    = regexp.MustCompile(`^\S+ is the last square of (.*)$`)
	conflictReason = regexp.MustCompile(`^(.*) has no square left$`)
	guessReason    = regexp.MustCompile(`^(.*?) (?:is the first without a queen, and )?has (the fewest squares left: )?(\d+)`)
)

// faultOfHint takes the position before the step.
func faultOfHint(p board.Problem, at *position, e event.Event) error {
	switch e.Kind {
	case event.Force:
		if open := openByLine(p, at)[forceReason.FindStringSubmatch(e.Reason)[1]]; !slices.Equal(open, e.Squares) {
			return fmt.Errorf("it has %v", open)
		}
	case event.Conflict:
		if open, needsQueen := openByLine(p, at)[conflictReason.FindStringSubmatch(e.Reason)[1]]; !needsQueen || len(open) > 0 {
			return fmt.Errorf("it has a queen, or %v", open)
		}
	case event.Place:
		lines, words := openByLine(p, at), guessReason.FindStringSubmatch(e.Reason)
		open, isFewest := lines[words[1]], words[2] != ""
		if strconv.Itoa(len(open)) != words[3] || !slices.Contains(open, e.Squares[0]) {
			return fmt.Errorf("it has %v", open)
		}
		for name, squares := range lines {
			if isFewest && len(squares) < len(open) {
				return fmt.Errorf("%s has only %v", name, squares)
			}
		}
	case event.RuleOut:
		for _, s := range e.Squares {
			if slices.Contains(at.ruledOut, s) || len(e.Causes) > 0 && !p.Attacks(e.Causes[0], s) {
				return fmt.Errorf("%v was ruled out before, or is not attacked", s)
			}
		}
	}
	return nil
}

// withOneLargeRegion returns a puzzle whose last region has more squares than a line of tightest can hold.
func withOneLargeRegion(t *testing.T) board.Problem {
	const n = 12
	rows := make([][]int, n)
	for row := range rows {
		rows[row] = slices.Repeat([]int{n - 1}, n)
		for i := range min(4, 4*(n-1-row)) {
			rows[row][(5*row+3*i)%n] = row
		}
	}
	regions, err := board.NumberedRegions(n, slices.Concat(rows...))
	if err != nil {
		t.Fatal(err)
	}
	return board.Problem{N: n, Rule: board.PuzzleRule(regions)}
}

func TestHintsOfTightestAreTrue(t *testing.T) {
	seen := map[event.Kind]int{}
	for _, p := range append(smallProblems(), withOneLargeRegion(t), board.Problem{N: 10}) {
		for _, goal := range []strategy.Goal{strategy.Solve, strategy.List} {
			r := recipeFor(t, "tightest", p, goal)
			if r == nil || p.Contradiction() != nil {
				continue
			}
			at, steps := newPosition(p), 0
			_, err := Follow(t.Context(), r, func(e event.Event) bool {
				if fault := faultOfHint(p, at, e); fault != nil {
					t.Fatalf("%+v with %v: %q, but %v", p, at.queens, e.Reason, fault)
				}
				at.apply(e)
				seen[e.Kind]++
				steps++
				return steps < 600
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, kind := range []event.Kind{event.Place, event.Force, event.RuleOut, event.Conflict} {
		if seen[kind] < 100 {
			t.Errorf("only %d steps were of the kind %q", seen[kind], kind)
		}
	}
}
