package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/trace"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

var heuristics = []nqueens.Strategy{"hill", "anneal", "genetic"}

func TestHeuristicsUnderRandomRules(t *testing.T) {
	samples := slices.DeleteFunc(ruledSamples(t, 120), func(s ruledSample) bool { return len(s.Clauses) > 0 })
	for _, name := range heuristics {
		for i, s := range samples {
			o := nqueens.Options{Strategy: name, Seed: uint64(i)}
			if len(s.all) == 0 {
				o.Strategy += ":steps=500"
			}
			b, err := nqueens.Solve(t.Context(), s.Problem, o)
			switch {
			case len(s.all) > 0 && (err != nil || !b.Solves(s.Problem)):
				t.Errorf("%s, %+v: got %v, %v; want a solution", name, s.Problem, b, err)
			case len(s.all) == 0 && s.Contradiction() == nil && !errors.Is(err, nqueens.ErrUnknown):
				t.Errorf("%s, %+v: got %v, %v; want it to give up", name, s.Problem, b, err)
			}
		}
	}
}

func TestHeuristicsGiveUpAndKeepTheirSteps(t *testing.T) {
	check := func(spec nqueens.Strategy, n int, steps uint64) {
		var stats nqueens.Stats
		_, err := nqueens.Solve(t.Context(), board.Problem{N: n}, nqueens.Options{Strategy: spec, Stats: &stats})
		if !errors.Is(err, nqueens.ErrUnknown) || errors.Is(err, nqueens.ErrNoSolution) {
			t.Errorf("%s, n=%d: got %v, want it to give up", spec, n, err)
		}
		if stats.Nodes != steps {
			t.Errorf("%s, n=%d: got %d steps, want %d", spec, n, stats.Nodes, steps)
		}
	}
	for _, name := range heuristics {
		check(name, 2, 200)
		check(name, 3, 600)
		check(name+":steps=7", 100, 7)
	}
	check("genetic:population=5:steps=7", 100, 7) // It ends amid its second generation.
	check("hill:sideways=3:restarts=1", 2, 8)
	check("anneal:temperature=100:cooling=1:steps=20000", 30, 20_000)
}

// A seed must give these boards, in so many steps, on any machine.
func TestHeuristicFingerprints(t *testing.T) {
	for spec, want := range map[nqueens.Strategy]string{
		"hill":                               "08d34045 in 300",
		"hill:sideways=0":                    "16dd5264 in 68",
		"anneal":                             "64780a7d in 3173",
		"anneal:temperature=0.4:cooling=0.9": "4baecdc0 in 5669",
		"genetic":                            "9a1e46be in 2902",
		"genetic:population=10":              "0c02af18 in 1431",
		"genetic:mutation=0.5":               "e48c0c7d in 4990",
	} {
		hash, steps := crc32.NewIEEE(), uint64(0)
		for seed, n := range []int{6, 8, 20, 50} {
			var stats nqueens.Stats
			b, err := nqueens.Solve(t.Context(), board.Problem{N: n}, nqueens.Options{Strategy: spec, Seed: uint64(seed), Stats: &stats})
			if err != nil {
				t.Errorf("%s, n=%d: %v", spec, n, err)
			}
			_, _ = fmt.Fprint(hash, []int(b))
			steps += stats.Nodes
		}
		if got := fmt.Sprintf("%08x in %d", hash.Sum32(), steps); got != want {
			t.Errorf("%s: got %s, want %s", spec, got, want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for spec, want := range map[nqueens.Strategy]string{
		"genetic:populaton=9":       "did you mean population?",
		"hill:temperature=1":        "choose from sideways, restarts, steps",
		"hill:restarts":             "needs a value, as in hill:restarts=10000",
		"hill:steps=1:steps=2":      "steps is given twice",
		"genetic:population=1":      "a whole number from 2 to 100000",
		"genetic:population=2.5":    "a whole number",
		"anneal:cooling=1.5":        "a number from 0 to 1,",
		"anneal:cooling=nan":        "a number from 0 to 1,",
		"anneal:temperature=":       "a number from 0 to 1000000",
		"genetic:population=100000": "a population of at most 10000 at n=1000",
	} {
		_, err := nqueens.Solve(t.Context(), board.Problem{N: 1000}, nqueens.Options{Strategy: spec})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}

func TestHeuristicsStopAtTheirNextStep(t *testing.T) {
	for _, name := range heuristics {
		ctx, stop := context.WithCancel(t.Context())
		events := 0
		ctx = event.With(ctx, func(event.Event) {
			if events++; events == 3 {
				stop()
			}
		})
		_, err := nqueens.Solve(ctx, board.Problem{N: 100}, nqueens.Options{Strategy: name})
		stop()
		if !errors.Is(err, context.Canceled) || events != 3 {
			t.Errorf("%s: got %v after %d events, want it stopped after 3", name, err, events)
		}
	}
}

func TestMovesReplayToTheBoardOfSolve(t *testing.T) {
	problems := []board.Problem{{N: 1}, {N: 6}, {N: 8}, {N: 20}}
	for _, s := range ruledSamples(t, 60) {
		if len(s.Clauses) == 0 && len(s.all) > 0 {
			problems = append(problems, s.Problem)
		}
	}
	for _, name := range append([]nqueens.Strategy{"local"}, heuristics...) {
		for seed, p := range problems {
			want, err := nqueens.Solve(t.Context(), p, nqueens.Options{Strategy: name, Seed: uint64(seed)})
			if err != nil {
				t.Fatalf("%s, %+v: %v", name, p, err)
			}
			if got := replayMoves(t, p, strategy.Options{Strategy: strategy.Spec(name), Seed: uint64(seed)}); !slices.Equal(got, want) {
				t.Errorf("%s, %+v: the moves lead to %v, want %v", name, p, got, want)
			}
		}
	}
}

// replayMoves also checks each step's energy.
func replayMoves(t *testing.T, p board.Problem, o strategy.Options) board.Board {
	recipe, err := strategy.ForTrace(p, o, strategy.Solve)
	if err != nil {
		t.Fatal(err)
	}
	b := make(board.Board, p.N)
	for _, q := range p.Queens {
		b[q.Row] = q.Col
	}
	ending, err := trace.Follow(t.Context(), recipe, func(e event.Event) bool {
		if e.Kind == event.Move {
			for _, s := range e.Squares {
				b[s.Row] = s.Col
			}
		}
		if (e.Energy == 0) != b.Solves(p) || p.Plain() && e.Energy != pairsOnDiagonals(b) {
			t.Errorf("%s, %+v: %q has the wrong energy %d for %v", o.Strategy, p, e.Reason, e.Energy, b)
		}
		return !t.Failed()
	})
	if ending != trace.Solved || err != nil {
		t.Fatalf("%s, %+v: the trace ended with %q, %v", o.Strategy, p, ending, err)
	}
	return b
}

func pairsOnDiagonals(b board.Board) (pairs int) {
	for i := range b {
		for j := range i {
			if b[i]-b[j] == i-j || b[j]-b[i] == i-j {
				pairs++
			}
		}
	}
	return pairs
}
