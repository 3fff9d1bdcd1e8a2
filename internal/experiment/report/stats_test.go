package report

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

const trialsOfChance = 400

// wantShare allows three standard deviations beyond the share that a method promises.
func wantShare(t *testing.T, what string, happened int, least, most float64) {
	t.Helper()
	slack := 3 * math.Sqrt(alpha*(1-alpha)/trialsOfChance)
	share := float64(happened) / trialsOfChance
	t.Logf("%s: %.3f", what, share)
	if share < least-slack || share > most+slack {
		t.Errorf("%s in %.3f of the trials, want %.2f to %.2f", what, share, least, most)
	}
}

// A design is an experiment on strategies whose times are log-normal.
type design struct {
	strategies, instances, seeds, repeats int
	factor                                float64 // by which all are slower than the first
	limit                                 float64 // in seconds, or 0
}

// draw gives each instance a hardness, each strategy a liking for each instance, each seed its luck and each run noise.
func (d design) draw(random *rand.Rand) (instances [][]cell, specs []strategy.Spec) {
	for s := range d.strategies {
		specs = append(specs, strategy.Spec(rune('a'+s)))
	}
	for i := range d.instances {
		hardness := random.NormFloat64()
		var cells []cell
		for s, spec := range specs {
			level := hardness
			if d.instances > 1 {
				level += random.NormFloat64() / 2
			}
			if s > 0 {
				level += math.Log(d.factor)
			}
			var c cell
			for seed := range d.seeds {
				luck := random.NormFloat64()
				for range d.repeats {
					r := timed(spec, math.Exp(level+luck+random.NormFloat64()/50))[0]
					r.InstanceIndex, r.Seed = i, uint64(seed)
					if d.limit > 0 && r.Seconds() > d.limit {
						r.Status = experiment.Timeout
					}
					c = append(c, r)
				}
			}
			cells = append(cells, c)
		}
		instances = append(instances, cells)
	}
	return instances, specs
}

func (d design) contrasts(random *rand.Rand) []contrast {
	instances, specs := d.draw(random)
	return contrastsOf(field{instances: instances}, specs, "a", wholeTime())
}

func TestTheIntervalOfAMedianCovers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{samplesForInterval, 9, 20, 100} {
		covered := 0
		for range trialsOfChance {
			s := make(measurements, n)
			for i := range s {
				s[i] = random.ExpFloat64()
			}
			slices.Sort(s)
			low, high := s.interval()
			if !finite(low) || !finite(high) {
				t.Fatalf("%d samples give the interval %v to %v", n, low, high)
			}
			if low <= math.Ln2 && math.Ln2 <= high {
				covered++
			}
		}
		wantShare(t, "the interval held the median", covered, 0.95, 0.96)
	}
}

func TestTheIntervalOfARatioCovers(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, d := range []design{{2, 5, 2, 1, 3, 0}, {2, 1, 4, 2, 3, 0}} {
		covered := 0
		for range trialsOfChance {
			if c := d.contrasts(random)[0]; c.low <= d.factor && d.factor <= c.high {
				covered++
			}
		}
		wantShare(t, "the interval held the ratio", covered, 0.95, 0.95)
	}
}

func TestEqualStrategiesAreRarelyCalledDifferent(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for what, d := range map[string]design{
		"instances":       {2, 6, 1, 1, 1, 0},
		"many seeds":      {2, 2, 5, 1, 1, 0},
		"many repeats":    {2, 1, 3, 4, 1, 0},
		"many strategies": {5, 4, 1, 1, 1, 0},
		"time-outs":       {2, 14, 1, 1, 1, 2},
	} {
		random, different := rand.New(rand.NewPCG(3, uint64(len(what)))), 0
		for range trialsOfChance {
			if slices.ContainsFunc(d.contrasts(random), func(c contrast) bool { return c.verdict() != "no difference shown" }) {
				different++
			}
		}
		wantShare(t, "with "+what+", a difference was seen", different, 0, alpha)
	}
	fastest := 0
	for range trialsOfChance {
		instances, _ := design{2, 1, runsForWin, 2, 1, 0}.draw(random)
		if slices.ContainsFunc(rank(instances[0]), func(l line) bool { return l.versus == "fastest" }) {
			fastest++
		}
	}
	wantShare(t, "one was called the fastest", fastest, 0, alpha)
}

func TestARealDifferenceIsSeen(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for want, d := range map[string]design{"worse": {2, 30, 1, 1, 20, 5}, "better": {2, 30, 1, 1, 0.2, 0}} {
		if got := d.contrasts(random)[0].verdict(); got != want {
			t.Errorf("with a factor of %v: got %s, want %s", d.factor, got, want)
		}
	}
}

// The first are the differences in Student's data on sleep, whose test is in every textbook.
func TestTestsGiveThePublishedValues(t *testing.T) {
	low, high, p := tTest([]float64{1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4})
	a, b, c, none := 0.01, 0.04, 0.03, math.NaN()
	holm([]*float64{&a, &b, &none, &c})
	got := []float64{low, high, p, signTest(9, 1), signTest(0, 6), a, b, c}
	want := []float64{0.700114, 2.459886, 0.002833, 22.0 / 1024, 2.0 / 64, 0.03, 0.06, 0.06}
	if !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) < 1e-6 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
