package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/crillab/gophersat/explain"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/instance/generate"
)

// gophersatAccepts reports false for a proof by weights.
func gophersatAccepts(t *testing.T, dir string) bool {
	cnf, err := os.Open(filepath.Join(dir, "formula.cnf"))
	if err != nil {
		return false
	}
	defer func() { _ = cnf.Close() }()
	formula, err := explain.ParseCNF(cnf)
	lemmas, errOpen := os.Open(filepath.Join(dir, "proof.drat"))
	if err != nil || errOpen != nil {
		t.Fatal(err, errOpen)
	}
	defer func() { _ = lemmas.Close() }()
	if valid, err := formula.Unsat(lemmas); !valid || err != nil {
		t.Errorf("gophersat rejects the proof: %v", err)
	}
	return true
}

func provesEachKindOfProblem(t *testing.T, strategy nqueens.Strategy, problems int) (refutations int) {
	r := testkit.Random(8)
	for i := range problems {
		p := testkit.Problem(r, 1+i%8)
		switch i % 25 {
		case 24: // Its lines are long enough for ladders.
			p = board.Problem{N: 40}
			for col := 2; col < p.N; col++ {
				p.Blocked = append(p.Blocked, board.Square{Row: i % 39, Col: col}, board.Square{Row: i%39 + 1, Col: col})
			}
		case 23:
			p = testkit.Completion(r, 70, 7)
		}
		o := nqueens.Options{Strategy: strategy, Proof: filepath.Join(t.TempDir(), "new", "proof"), Unique: i%7 == 0}
		want := 0
		if p.N != 40 {
			want = len(testkit.BruteForce(p))
		}
		switch {
		case i%3 == 0 && want == 0:
			if _, err := nqueens.Solve(t.Context(), p, o); !errors.Is(err, nqueens.ErrNoSolution) {
				t.Fatalf("%+v: %v", p, err)
			}
		case i%3 == 1:
			list(t, p, o)
		default:
			count(t, p, o)
		}
		about, boards, err := nqueens.VerifyProof(t.Context(), o.Proof)
		if err != nil || boards.Int64() != int64(want) || about.N != p.N || !reflect.DeepEqual(about.Queens, p.Queens) && len(p.Queens) > 0 {
			t.Fatalf("%+v: %v boards of %+v, %v; want %d", p, boards, about, err, want)
		}
		if o.Unique && p.N != 40 {
			_, classes, err := nqueens.VerifyClasses(t.Context(), o.Proof)
			counted := count(t, p, nqueens.Options{Unique: true, Strategy: "tightest"})
			if err != nil || classes.String() != fmt.Sprint(counted) {
				t.Fatalf("%+v: %v classes, %v; want %v", p, classes, err, counted)
			}
		}
		if p.N != 40 && gophersatAccepts(t, o.Proof) {
			refutations++
		}
	}
	return refutations
}

func TestProofsOfRandomProblems(t *testing.T) {
	if refutations := provesEachKindOfProblem(t, "auto", 250); refutations < 60 || refutations > 200 {
		t.Errorf("%d of the proofs are refutations, and the others weights", refutations)
	}
}

func TestProofsByOutsideSolvers(t *testing.T) {
	need(t, "cadical")
	provesEachKindOfProblem(t, "cadical:single", 12)
	p, _ := generate.Spec{Family: generate.Blocked, N: 28, M: 620, K: 4}.Draw(t.Context(), 0, 0)
	var lemmas [2][]byte
	for i, strategy := range []nqueens.Strategy{"cadical", "tightest"} {
		dir := t.TempDir()
		_, none := nqueens.Solve(t.Context(), p, nqueens.Options{Strategy: strategy, Proof: dir})
		if _, _, err := nqueens.VerifyProof(t.Context(), dir); !errors.Is(none, nqueens.ErrNoSolution) || err != nil {
			t.Fatal(none, err)
		}
		lemmas[i], _ = os.ReadFile(filepath.Join(dir, "proof.drat"))
	}
	if reflect.DeepEqual(lemmas[0], lemmas[1]) {
		t.Error("the proof is not the solver's")
	}
}

func TestNoUnfinishedProofIsLeft(t *testing.T) {
	for name, ask := range map[string]func(nqueens.Options) bool{
		"stopped while proving": func(o nqueens.Options) bool {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			o.Progress = func(done float64) {
				if done > 0 && errorOf(os.Stat(o.Proof)) == nil {
					cancel()
				}
			}
			total, err := nqueens.Count(ctx, board.Problem{N: 12}, o)
			return total != nil && total.Int64() == 14200 && errors.Is(err, context.Canceled)
		},
		"too large": func(o nqueens.Options) bool {
			return errors.Is(errorOf(nqueens.Count(t.Context(), board.Problem{N: 28}, o)), nqueens.ErrUnsupported)
		},
		"solved": func(o nqueens.Options) bool {
			return errorOf(nqueens.Solve(t.Context(), board.Problem{N: 8}, o)) == nil
		},
		"cut short": func(o nqueens.Options) bool { return len(firstBoards(t, board.Problem{N: 8}, o, 5)) == 5 },
	} {
		dir := filepath.Join(t.TempDir(), "proof")
		if ended := ask(nqueens.Options{Proof: dir}); !ended || errorOf(os.Stat(dir)) == nil {
			t.Errorf("%s: it ended as it should: %v; the directory: %v", name, ended, errorOf(os.Stat(dir)))
		}
	}
}

func TestTheAnswerOutlivesItsProof(t *testing.T) {
	// Once the search has begun, something else fills the directory.
	losing := func() nqueens.Options {
		dir := t.TempDir()
		return nqueens.Options{Proof: dir, Progress: func(float64) { _ = os.WriteFile(filepath.Join(dir, "other"), nil, 0o600) }}
	}
	total, err := nqueens.Count(t.Context(), board.Problem{N: 8}, losing())
	if !errors.Is(err, nqueens.ErrUnproved) {
		t.Errorf("Count: got %v, want ErrUnproved", err)
	}
	if total == nil || total.Int64() != 92 {
		t.Errorf("Count: got %v, want 92", total)
	}

	boards := 0
	for _, err = range nqueens.All(t.Context(), board.Problem{N: 8}, losing()) {
		if err == nil {
			boards++
		}
	}
	if !errors.Is(err, nqueens.ErrUnproved) {
		t.Errorf("All: got %v, want ErrUnproved", err)
	}
	if boards != 92 {
		t.Errorf("All: got %d boards, want 92", boards)
	}

	// Queens that attack each other take no search, so the answer is there although the context has ended.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	attacking := board.Problem{N: 8, Queens: []board.Square{{}, {Row: 1, Col: 1}}}
	_, err = nqueens.Solve(ctx, attacking, nqueens.Options{Proof: t.TempDir()})
	if !errors.Is(err, nqueens.ErrUnproved) {
		t.Errorf("Solve: got %v, want ErrUnproved", err)
	}
	if errors.Is(err, nqueens.ErrNoSolution) {
		t.Errorf("Solve: %v wraps ErrNoSolution, which promises a proof", err)
	}
}
