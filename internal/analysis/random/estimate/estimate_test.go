package estimate

import (
	"context"
	"errors"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/instance/generate"
)

func load(t *testing.T, name string) board.Problem {
	t.Helper()
	file, err := os.Open(filepath.Join("testdata", name+".json"))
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

func solutions(t *testing.T, j Job) Result {
	t.Helper()
	j.Workers = max(j.Workers, 1)
	r, err := j.Solutions(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func holds(r Result, truth float64) bool {
	return r.Logs.Low <= math.Log(truth)+roundoff && math.Log(truth)-roundoff <= r.Logs.High
}

func TestProbesFindThePublishedFigures(t *testing.T) {
	// Knuth's counts of nodes, OEIS A319235 and A319236.
	for n, nodes := range map[int]float64{8: 2057, 16: 1_141_190_303} {
		j := Job{Problem: board.Problem{N: n}, Effort: Effort{Probes: 300_000}, Seed: 1}
		r := solutions(t, j)
		j.Workers = 3
		if again := solutions(t, j); again != r {
			t.Errorf("n=%d: %+v on three threads, want %+v", n, again, r)
		}
		boards := Value{math.Exp(r.Logs.Mean), math.Exp(r.Logs.Low), math.Exp(r.Logs.High)}
		for want, got := range map[float64]Value{nodes: r.Tree.Nodes, float64(testkit.Solutions(n)): boards} {
			if width := got.High - got.Low; math.Abs(got.Mean-want) > width || width > want/10 {
				t.Errorf("n=%d: got %+v, want %v", n, got, want)
			}
		}
	}
}

func TestAnEstimateIsNeverBelowTheBoardsThatItMet(t *testing.T) {
	for _, effort := range []Effort{{Probes: 20_000}, {Moves: 1_000_000}} {
		for seed := range uint64(8) {
			r := solutions(t, Job{Problem: board.Problem{N: 7}, Effort: effort, Seed: seed})
			if r.Met != 40 {
				t.Errorf("%+v, seed %d: it met %d boards, want all 40", effort, seed, r.Met)
			}
			for _, log := range []float64{r.Logs.Low, r.Logs.Mean, r.Logs.High} {
				if got := r.Number(log); got.Cmp(big.NewFloat(40)) < 0 {
					t.Errorf("%+v, seed %d: got %v, want at least 40", effort, seed, got)
				}
			}
		}
	}
}

func TestAnIntervalBelowTheBoardsThatWereMetIsDropped(t *testing.T) {
	r := Result{Logs: Value{0.067, 0.011, 0.39}.logs(), Trials: 16, Hits: 16}.atLeast(2)
	if want := (Value{2, 2, math.Inf(1)}).logs(); r.Logs != want {
		t.Errorf("got %+v, want %+v", r.Logs, want)
	}
}

func TestFewSolutionsAreListed(t *testing.T) {
	r := solutions(t, Job{Problem: load(t, "two-solutions-70")})
	if r.Exact == nil || r.Exact.Int64() != 2 {
		t.Errorf("got %+v, want exactly 2", r)
	}
}

func TestASearchStopsAtTheSameStepOnAnyThreads(t *testing.T) {
	var results []Result
	for _, workers := range []int{1, 4} {
		e := estimator{Job: Job{Problem: load(t, "blocks26"), Workers: workers}, met: newBoardSet()}
		r, err := withinSteps(t.Context(), 1e7, func(ctx context.Context) (Result, error) { return e.countOn(ctx, 1) })
		if err != nil || r.Known() {
			t.Fatalf("got %+v, %v; want no result within so few steps", r, err)
		}
		e.Problem = load(t, "blocks25")
		if r, err = e.list(t.Context(), "weights"); err != nil {
			t.Fatal(err)
		}
		r.Met = e.met.size()
		results = append(results, r)
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Errorf("got %+v, want two equal results", results)
	}
}

func TestProbesThatHitNothingGiveWayToAnnealing(t *testing.T) {
	r := solutions(t, Job{Problem: load(t, "blocks25"), Effort: Effort{Probes: 300_000}, Seed: 3, Workers: 2})
	if r.Moves == 0 || !r.Known() {
		t.Fatalf("got %+v, want an estimate by annealing", r)
	}
	if !holds(r, 132_045_004) {
		t.Errorf("%+v misses the count", r.Logs)
	}
}

// The clock is a fake, on which a move takes a microsecond, or longer once the machine slows down.
func TestTrialsEndByTheDeadline(t *testing.T) {
	const limit = 10 * time.Second
	for slowdown, leastMoves := range map[time.Duration]int64{1: 6_000_000, 100: 400_000} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			e := estimator{Job: Job{Problem: board.Problem{N: 8}, Effort: Effort{Time: limit}}, deadline: start.Add(limit)}
			r, err := e.fit(t.Context(), func(ctx context.Context, moves int64) (Result, error) {
				takes := time.Duration(moves) * time.Microsecond
				if takes > limit/2 {
					takes *= slowdown
				}
				select {
				case <-time.After(takes):
					return Result{Trials: 16, Effort: Effort{Moves: moves}}, nil
				case <-ctx.Done():
					return Result{}, ctx.Err()
				}
			}, 0)
			if took := time.Since(start); took > limit {
				t.Errorf("slowdown %d: it took %v, want at most %v", slowdown, took, limit)
			}
			if err != nil || r.Moves < leastMoves {
				t.Errorf("slowdown %d: got %d moves, %v; want at least %d", slowdown, r.Moves, err, leastMoves)
			}
		})
	}
}

func TestEveryMethodHeedsTheTimeAndTheContext(t *testing.T) {
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"blocks25", "blocks26", "two-solutions-70"} {
		j := Job{Problem: load(t, name), Effort: Effort{Time: time.Nanosecond}, Workers: 2}
		if r := solutions(t, j); r.Known() {
			t.Errorf("%s: got %+v, want no result in no time", name, r)
		}
		j.Time = time.Hour
		if _, err := j.Solutions(stopped); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v, want the context's error", name, err)
		}
	}
}

func TestSlowIntervalsHoldOnStructuredProblems(t *testing.T) {
	testkit.Slow(t)
	held, all := 0, 0
	for _, shape := range generate.Shapes() {
		p := shape.Draw(12, 0)
		truth := float64(len(testkit.BruteForce(p)))
		for _, effort := range []Effort{{Probes: 20_000}, {Moves: 50_000}, {Moves: 1_000_000}} {
			for seed := range uint64(30) {
				r := solutions(t, Job{Problem: p, Effort: effort, Seed: seed})
				if !r.Known() {
					continue
				}
				all++
				if holds(r, truth) {
					held++
				}
			}
		}
	}
	if all < 300 || float64(held) < 0.93*float64(all) {
		t.Errorf("%d of %d intervals hold the count, want 93%% of at least 300", held, all)
	}
}
