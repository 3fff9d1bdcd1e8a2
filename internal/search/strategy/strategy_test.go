package strategy

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/text"
)

func TestRowsTellTheTruthAboutCounting(t *testing.T) {
	for _, r := range rows()[1:] {
		spec, _ := Spec(r.name).parse(Added{})
		if _, counts := r.engine(spec, request{}).(engine.Counter); counts != (r.can.Has(Counts)) {
			t.Errorf("%s: its engine counts: %v", r.name, counts)
		}
	}
}

func TestOneOfTheRivalsTakesTheProblemWhole(t *testing.T) {
	random := testkit.Random(1)
	for _, p := range []board.Problem{
		{N: 8}, {N: 40}, {N: 100}, {N: 8, Blocked: []board.Square{{}}}, testkit.Completion(random, 50, 20), testkit.Completion(random, 200, 20),
	} {
		for _, g := range []Goal{Solve, List, Count} {
			_, refused := Choose(p, Options{}, g)
			whole := func(s Spec) bool { r, err := Choose(p, Options{Strategy: s}, g); return err == nil && !r.IsSplit() }
			if rivals := Rivals(p, g); refused == nil && !slices.ContainsFunc(rivals, whole) {
				t.Errorf("n=%d, %s: %v all split", p.N, g, rivals)
			}
		}
	}
}

func TestAutoJoinsNoLargePatternedProblem(t *testing.T) {
	const n = 26
	blockedWhere := func(isBlocked func(row, col int) bool) board.Problem {
		p := board.Problem{N: n}
		for square := range n * n {
			if row, col := square/n, square%n; isBlocked(row, col) {
				p.Blocked = append(p.Blocked, board.Square{Row: row, Col: col})
			}
		}
		return p
	}
	inRectangles := func(row, col int) bool { // This leaves 62,561 boards.
		switch {
		case 6 <= col && col <= 10:
			return row <= 5 || row >= 21
		case 16 <= col && col <= 20:
			return row <= 15
		}
		return 6 <= row && row <= 15 && col <= 15
	}
	random, forScattered := testkit.Random(1), Spec("join")
	if kernel.Sets()[0].Lanes == 1 {
		forScattered = "batch"
	}
	// Each has about a third of its squares blocked.
	for _, test := range []struct {
		name    string
		problem board.Problem
		want    Spec
	}{
		{"rectangles", blockedWhere(inRectangles), "batch"},
		{"scattered", blockedWhere(func(int, int) bool { return random.IntN(3) == 0 }), forScattered},
	} {
		if r, err := Choose(test.problem, Options{}, Count); err != nil {
			t.Error(err)
		} else if r.Spec != test.want {
			t.Errorf("%s: took %s, want %s", test.name, r.Spec, test.want)
		}
	}
}

func TestAnEngineCannotConfirmItself(t *testing.T) {
	for _, test := range []struct {
		ours, theirs Spec
		goal         Goal
		same         bool
	}{
		{"auto", "batch", List, true}, {"join", "Batch", List, true}, {"join", "batch", Count, false},
		{"sat:rows:binary", "sat:binary:rows", Count, true}, {"sat", "sat:single:rows", Count, true}, {"sat", "sat:binary", Solve, false},
	} {
		_, err := Choose(board.Problem{N: 8}, Options{Strategy: test.ours, CheckWith: test.theirs}, test.goal)
		if (err != nil) != test.same || test.same && !strings.Contains(err.Error(), "cannot confirm itself") {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestAdviceNamesOnlyWhatWorks(t *testing.T) {
	for want, o := range map[string]Options{"n=32; use strategy construct, local or sat": {Strategy: "batch"}, "n=64": {Strategy: "sat", CheckWith: "bitmask"}} {
		if _, err := Choose(board.Problem{N: 70}, o, Solve); !errors.Is(err, ErrUnsupported) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFormulaRefusesWhatSolveDoes(t *testing.T) {
	own, p := encode.Encodings()[0].AtMostOne, board.Problem{N: 8}
	for _, o := range []Options{
		{Strategy: "sat:binary", AtMostOne: own}, {Jobs: -1}, {Kernel: "none"}, {Unique: true, Clauses: []encode.Clause{{}}},
	} {
		_, solving := Choose(p, o, Solve)
		if _, err := Formula(t.Context(), p, o); err == nil || solving == nil || err.Error() != solving.Error() {
			t.Errorf("%+v: %v, but to solve: %v", o, err, solving)
		}
	}
}

func TestLineUpsNameStrategiesThatExist(t *testing.T) {
	all := slices.Concat(RareBoardListers(), []Spec{Gini, StepCounter})
	for _, n := range []int{8, 40, 100} {
		q := request{problem: board.Problem{N: n}, goal: Solve}
		all = slices.Concat(all, checkersOfNative(q.situation()), checkersOfSAT(q.situation()), alternatives(q), RivalsForSome(q.problem))
	}
	for _, r := range rows() {
		all = append(all, r.listsWith, r.symmetricWith)
	}
	for _, spec := range all {
		if _, err := spec.parse(Added{}); err != nil {
			t.Error(err)
		}
	}
	if got, want := len(Names()), len(rows()); got != want {
		t.Errorf("%d strategies are in a group, want all %d", got, want)
	}
}

// A new strategy must need no edit but its row, and its place in any line-up.
func TestOnlyRowsAndLineUpsNameStrategies(t *testing.T) {
	names := text.Map(rows(), func(r row) string { return r.name })
	naming := regexp.MustCompile(`(?m)^[^/\n]*"(` + strings.Join(names, "|") + `)(:[a-z:]*)?"`)
	ours, _ := filepath.Glob("*.go")
	others, _ := filepath.Glob("../*.go")
	if len(ours) == 0 || len(others) == 0 {
		t.Fatal("the sources are not where this test looks")
	}
	for _, path := range append(ours, others...) {
		if strings.HasSuffix(path, "_test.go") || slices.Contains([]string{"rows.go", "classroom.go", "outside.go", "lineups.go"}, path) {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range naming.FindAll(source, -1) {
			t.Errorf("%s names a strategy: %s", path, line)
		}
	}
}

func TestFamilies(t *testing.T) {
	added := Added{Encoders: []Outsider{{"mine", []string{"true"}}}}
	for _, test := range []struct {
		one, other Spec
		goal       Goal
		same       bool
	}{
		{"join", "batch", List, true}, {"join", "batch", Count, false}, {"colours", "cells", List, true},
		{"triples", "tightest", List, true}, {"triples", "tightest", Count, false},
		{"sat", "sat:nosym:rows", Count, true}, {"sat", "sat:binary", Count, false}, {"sat", "cadical", Count, false},
		{"sat:mine", "cadical:mine", Solve, true}, {"sat:mine", "sat", Solve, false},
		{"minizinc:gecode", "minizinc:cp-sat", Solve, false}, {"forgotten", "forgotten:rows", Solve, true},
	} {
		if same := test.one.Family(added, test.goal) == test.other.Family(added, test.goal); same != test.same {
			t.Errorf("%s and %s, to %s: one family is %v, want %v", test.one, test.other, test.goal, same, test.same)
		}
	}
}
