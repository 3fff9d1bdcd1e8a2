package strategy

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine"
)

func TestRowsTellTheTruthAboutCounting(t *testing.T) {
	for _, r := range rows()[1:] {
		spec, _ := Spec(r.name).parse(Added{})
		if _, counts := r.engine(spec, request{}).(engine.Counter); counts != (r.can&Counts != 0) {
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
			whole := func(s Spec) bool { r, err := Choose(p, Options{Strategy: s}, g); return err == nil && !r.Split }
			if rivals := Rivals(p, g); refused == nil && !slices.ContainsFunc(rivals, whole) {
				t.Errorf("n=%d, %s: %v all split", p.N, g, rivals)
			}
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
