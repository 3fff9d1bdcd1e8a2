package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func draw(t *testing.T, p board.Problem, count int, o nqueens.SampleOptions) (boards []board.Board) {
	t.Helper()
	for b, err := range nqueens.Sample(t.Context(), p, count, o) {
		if err != nil {
			t.Fatalf("%+v: %v", p, err)
		}
		boards = append(boards, b)
	}
	if len(boards) != count {
		t.Fatalf("%+v: %d boards, want %d", p, len(boards), count)
	}
	return boards
}

// unlikely is the chance below which a test of uniformity fails. The seeds are fixed, and so are the results.
const unlikely = 1e-4

// evenness returns the chance of a χ² at least as great, if each of the solutions is as likely as any other.
func evenness(t *testing.T, boards, solutions []board.Board) float64 {
	seen, expected, chi := make([]float64, len(solutions)), float64(len(boards))/float64(len(solutions)), 0.0
	for _, b := range boards {
		i, found := slices.BinarySearchFunc(solutions, b, slices.Compare)
		if !found {
			t.Fatalf("%v is no solution", b)
		}
		seen[i]++
	}
	for _, count := range seen {
		chi += (count - expected) * (count - expected) / expected
	}
	return distuv.ChiSquared{K: float64(max(len(solutions)-1, 1))}.Survival(chi)
}

func withGivens() map[string]board.Problem {
	// The first two rows can only trade columns with each other, and a walk must break a given to get there.
	trade := board.Problem{N: 10}
	for col := range 10 {
		if col != 2 && col != 7 {
			trade.Blocked = append(trade.Blocked, board.Square{Row: 0, Col: col}, board.Square{Row: 1, Col: col})
		}
	}
	return map[string]board.Problem{
		"queens":    {N: 11, Queens: []board.Square{{Row: 0, Col: 3}, {Row: 6, Col: 1}}},
		"blocked":   {N: 8, Blocked: []board.Square{{Row: 0, Col: 3}, {Row: 0, Col: 4}, {Row: 2, Col: 0}, {Row: 2, Col: 7}}},
		"diagonals": {N: 9, Diagonals: []board.Diagonal{{Rising: true, Index: 8}, {Index: 6}}},
		"trade":     trade,
		"wide":      testkit.Completion(testkit.Random(5), 36, 12),
	}
}

func bothMethods(t *testing.T, test func(*testing.T, nqueens.SampleOptions)) {
	for name, o := range map[string]nqueens.SampleOptions{"exact": {Exact: true}, "chain": {Approximate: true}} {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(t, o) })
	}
}

func TestSamplesAreUniform(t *testing.T) {
	problems := withGivens()
	problems["plain"] = board.Problem{N: 8}
	bothMethods(t, func(t *testing.T, o nqueens.SampleOptions) {
		for name, p := range problems {
			solutions := sorted(list(t, p, nqueens.Options{}))
			if len(solutions) < 4 {
				t.Fatalf("%s has only %d solutions", name, len(solutions))
			}
			if chance := evenness(t, draw(t, p, 30*len(solutions), o), solutions); chance < unlikely {
				t.Errorf("%s: as uneven as this with chance %g", name, chance)
			}
		}
	})
}

func TestSeedsOfLocalSearchAreNotUniform(t *testing.T) {
	p, boards := board.Problem{N: 8}, make([]board.Board, 30*92)
	for seed := range boards {
		boards[seed], _ = nqueens.Solve(t.Context(), p, nqueens.Options{Strategy: "local", Seed: uint64(seed)})
	}
	if chance := evenness(t, boards, testkit.BruteForce(p)); chance >= unlikely {
		t.Errorf("the test lets a biased sampler pass, with chance %g", chance)
	}
}

// Each of the 100 pairs of solutions at n=5 must be as likely to follow each other, and to come from neighbouring seeds.
func TestSamplesAreIndependent(t *testing.T) {
	p := board.Problem{N: 5}
	var all []board.Board
	for _, a := range testkit.BruteForce(p) {
		for _, b := range testkit.BruteForce(p) {
			all = append(all, slices.Concat(a, b))
		}
	}
	bothMethods(t, func(t *testing.T, o nqueens.SampleOptions) {
		var bySeed []board.Board
		for o.Seed = range 2000 {
			bySeed = append(bySeed, draw(t, p, 1, o)...)
		}
		for name, boards := range map[string][]board.Board{"in a row": draw(t, p, 6000, o), "by seed": bySeed} {
			var pairs []board.Board
			for two := range slices.Chunk(boards, 2) {
				pairs = append(pairs, slices.Concat(two...))
			}
			if chance := evenness(t, pairs, all); chance < unlikely {
				t.Errorf("%s: as uneven as this with chance %g", name, chance)
			}
		}
	})
}

// misfit returns the mean over the squares of the squared standard score of their frequencies. It is about 1 for a uniform sample.
func misfit(t *testing.T, n int, boards []board.Board) (mean float64) {
	exact, err := nqueens.CountBySquare(t.Context(), board.Problem{N: n}, nqueens.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for square := range n * n {
		seen := len(slices.DeleteFunc(slices.Clone(boards), func(b board.Board) bool { return b[square/n] != square%n }))
		share, draws := float64(exact[square/n][square%n])/float64(testkit.Solutions(n)), float64(len(boards))
		mean += math.Pow(float64(seen)-share*draws, 2) / (draws * share * (1 - share)) / float64(n*n)
	}
	return mean
}

func TestSlowChainMatchesEachSquare(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const n, draws, most = 14, 60_000, 1.4
	bothMethods(t, func(t *testing.T, o nqueens.SampleOptions) {
		if got := misfit(t, n, draw(t, board.Problem{N: n}, draws, o)); got > most {
			t.Errorf("the misfit is %.2f", got)
		}
	})
	biased := make([]board.Board, draws)
	for seed := range biased {
		biased[seed], _ = nqueens.Solve(t.Context(), board.Problem{N: n}, nqueens.Options{Strategy: "local", Seed: uint64(seed)})
	}
	if got := misfit(t, n, biased); got <= most {
		t.Errorf("local search passes, with a misfit of %.2f", got)
	}
}

func TestASeedGivesOneSampleOnAnyThreads(t *testing.T) {
	for n, exact := range map[int]bool{1: true, 13: true, 30: false} {
		p := board.Problem{N: n}
		one := draw(t, p, 20, nqueens.SampleOptions{Seed: 4, Jobs: 1})
		more := draw(t, p, 30, nqueens.SampleOptions{Seed: 4, Jobs: 5, Kernel: "portable"})
		if !sameBoards(one, more[:20]) || n > 1 && sameBoards(one, draw(t, p, 20, nqueens.SampleOptions{Seed: 5})) || nqueens.SamplesExactly(p) != exact {
			t.Errorf("n=%d: the boards must depend on the seed alone, and be exact: %v", n, exact)
		}
	}
	if !nqueens.SamplesExactly(board.Problem{N: 18}) || nqueens.SamplesExactly(board.Problem{N: 19}) || nqueens.SamplesExactly(board.Problem{}) {
		t.Error("exact samples must end at n=18")
	}
}

// The exact sampler works in batches, and must go on in the next as if there were one.
func TestALongSampleKeepsItsBoards(t *testing.T) {
	boards := draw(t, board.Problem{N: 8}, 300_000, nqueens.SampleOptions{})
	for index, want := range map[int]string{
		0: "2 5 7 0 4 6 1 3", 1<<18 - 1: "5 2 4 6 0 3 1 7", 1 << 18: "3 6 0 7 4 1 5 2", 299_999: "5 3 6 0 7 1 4 2",
	} {
		if got := boards[index].String(); got != want {
			t.Errorf("board %d is %s, want %s", index, got, want)
		}
	}
}

func TestASampleTakesNoMemoryForItsCount(t *testing.T) {
	const most = 40 << 20
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for _, o := range []nqueens.SampleOptions{{Exact: true}, {Approximate: true}} {
		before := heap()
		for _, err := range nqueens.Sample(t.Context(), board.Problem{N: 8}, math.MaxInt, o) {
			if err != nil {
				t.Fatal(err)
			}
			if held := heap() - before; held > most {
				t.Errorf("%+v: %d bytes are held, want at most %d", o, held, most)
			}
			break
		}
	}
}

func TestOnlyAProofSaysThatThereIsNoSample(t *testing.T) {
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	attacking := board.Problem{N: 100, Queens: []board.Square{{}, {Row: 1, Col: 1}}}
	for _, test := range []struct {
		ctx  context.Context
		p    board.Problem
		o    nqueens.SampleOptions
		want error
	}{
		{t.Context(), board.Problem{N: 3}, nqueens.SampleOptions{}, nqueens.ErrNoSolution},
		{t.Context(), board.Problem{N: 3}, nqueens.SampleOptions{Approximate: true}, nqueens.ErrUnknown},
		{t.Context(), attacking, nqueens.SampleOptions{}, nqueens.ErrNoSolution},
		{t.Context(), pigeonhole(80), nqueens.SampleOptions{}, nqueens.ErrNoSolution},
		{t.Context(), board.Problem{N: 40}, nqueens.SampleOptions{Exact: true}, nqueens.ErrUnsupported},
		{t.Context(), board.Problem{N: 10_000_000}, nqueens.SampleOptions{}, nqueens.ErrUnsupported},
		{stopped, board.Problem{N: 3}, nqueens.SampleOptions{}, context.Canceled},
		{stopped, board.Problem{N: 50}, nqueens.SampleOptions{}, context.Canceled},
	} {
		var errs []error
		for _, err := range nqueens.Sample(test.ctx, test.p, 2, test.o) {
			errs = append(errs, err)
		}
		if len(errs) != 1 || !errors.Is(errs[0], test.want) {
			t.Errorf("n=%d, %+v: %v, want %v", test.p.N, test.o, errs, test.want)
		}
	}
}

func TestCountBySquare(t *testing.T) {
	r := testkit.Random(8)
	for i := range 90 {
		p := testkit.Problem(r, 1+i%9)
		if i < 10 {
			p = board.Problem{N: i + 1}
		}
		o := nqueens.Options{Strategy: []nqueens.Strategy{"auto", "batch", "tightest", "sat", "bitmask"}[i%5], Jobs: 1 + i%3, Check: i%4 == 0}
		if i%7 == 3 {
			o.Symmetry = board.HalfTurn
		}
		want := slices.Collect(slices.Chunk(make([]uint64, p.N*p.N), p.N))
		for _, b := range testkit.BruteForce(p) {
			for row := 0; row < p.N && o.Symmetry.Keeps(b); row++ {
				want[row][b[row]]++
			}
		}
		if got, err := nqueens.CountBySquare(t.Context(), p, o); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v, %s: %v, %v; want %v", p, o.Strategy, got, err, want)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if got, err := nqueens.CountBySquare(ctx, board.Problem{N: 20}, nqueens.Options{}); got != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a stopped count gives %v, %v", got, err)
	}
}

func holds(e nqueens.Estimation, truth float64) bool {
	return e.Low.Cmp(big.NewFloat(truth)) <= 0 && e.High.Cmp(big.NewFloat(truth)) >= 0
}

// coverage returns how many of some seeds give an interval that holds the truth.
func coverage(t *testing.T, p board.Problem, truth float64, seeds int, o nqueens.EstimateOptions) (held int) {
	for o.Seed = range uint64(seeds) {
		e, err := nqueens.Estimate(t.Context(), p, o)
		if err != nil {
			t.Fatal(err)
		}
		if holds(e, truth) {
			held++
		}
	}
	return held
}

func TestSlowIntervalsAreHonest(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	problems, truths := withGivens(), map[string]float64{}
	for name, p := range problems {
		truths[name] = float64(count(t, p, nqueens.Options{}))
	}
	for _, n := range []int{8, 12, 17, 22, 27} {
		problems[fmt.Sprint(n)], truths[fmt.Sprint(n)] = board.Problem{N: n}, float64(testkit.Solutions(n))
	}
	const seeds = 60
	for _, method := range []string{"probes", "annealing"} {
		all := 0
		for name, p := range problems {
			left := p.Left()
			o := nqueens.EstimateOptions{Probes: 60 * left * left}
			if method == "annealing" {
				o = nqueens.EstimateOptions{Moves: int64(2000 * left * left)}
			}
			held := coverage(t, p, truths[name], seeds, o)
			if all += held; held < 50 {
				t.Errorf("%s, %s: only %d intervals of %d hold the truth", method, name, held, seeds)
			}
		}
		// Intervals that are too wide fail too.
		if share := float64(all) / float64(seeds*len(problems)); share < 0.92 || share > 0.98 {
			t.Errorf("%s: %.3f of the intervals hold the truth", method, share)
		}
	}
}

// Zhang and Ma (2009) give no error, so the interval is widened by a little.
func TestEstimatesAgreeWithThePublished(t *testing.T) {
	for n, published := range map[int]float64{27: float64(testkit.Solutions(27)), 30: 3.3731e20, 40: 8.273e31, 50: 2.456e44, 100: 2.392e117} {
		e, err := nqueens.Estimate(t.Context(), board.Problem{N: n}, nqueens.EstimateOptions{Moves: int64(3000 * n * n)})
		if err != nil {
			t.Fatal(err)
		}
		low, _ := e.Low.Float64()
		high, _ := e.High.Float64()
		if low > 1.03*published || high < published/1.03 || high > 2*low || e.Doubtful {
			t.Errorf("n=%d: %+v, want %v", n, e, published)
		}
	}
}

func TestADoubtfulIntervalHasNoHighEnd(t *testing.T) {
	e, err := nqueens.Estimate(t.Context(), board.Problem{N: 8}, nqueens.EstimateOptions{Moves: 20_000})
	if err != nil || !e.Doubtful {
		t.Fatalf("got %+v, %v; want a doubtful estimate", e, err)
	}
	if !e.High.IsInf() {
		t.Errorf("the high end is %v, want +Inf", e.High)
	}
	if !holds(e, 92) {
		t.Errorf("the low end is %v, want at most 92", e.Low)
	}
}

func TestAnEstimateCanBeRepeated(t *testing.T) {
	for _, n := range []int{20, 70} {
		p := board.Problem{N: n}
		timed, err := nqueens.Estimate(t.Context(), p, nqueens.EstimateOptions{Time: 500 * time.Millisecond, Seed: 2})
		again, errAgain := nqueens.Estimate(t.Context(), p, nqueens.EstimateOptions{Probes: timed.Probes, Moves: timed.Moves, Seed: 2, Jobs: 3})
		if err != nil || errAgain != nil || !reflect.DeepEqual(timed, again) {
			t.Errorf("n=%d: %+v, %v; then %+v, %v", n, timed, err, again, errAgain)
		}
	}
}

func TestAnEstimateIsZeroOnlyIfThatIsProved(t *testing.T) {
	if e, err := nqueens.Estimate(t.Context(), board.Problem{N: 3}, nqueens.EstimateOptions{}); err != nil || !e.Exact || e.High.Sign() != 0 {
		t.Errorf("%+v, %v", e, err)
	}
	if e, err := nqueens.Estimate(t.Context(), pigeonhole(80), nqueens.EstimateOptions{}); err != nil || !e.Exact || e.High.Sign() != 0 {
		t.Errorf("%+v, %v", e, err)
	}
	for _, o := range []nqueens.EstimateOptions{{Probes: 1000}, {Moves: 10_000}} {
		if _, err := nqueens.Estimate(t.Context(), board.Problem{N: 3}, o); !errors.Is(err, nqueens.ErrUnknown) {
			t.Errorf("%+v: %v", o, err)
		}
	}
}
