package report

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// alpha is the share of intervals that may miss, and of tests that may see a difference where there is none.
const alpha = 0.05

// Below these sizes, no outcome would be rarer than alpha.
const (
	samplesForInterval = 6 // of a median; also the pairs for a sign test
	runsForWin         = 4 // on each side
)

// winMargin is the least ratio of two times that counts as a difference.
const winMargin = 1.05

// measurements are sorted. +Inf stands for a run with no answer.
type measurements []float64

// quantile returns the least measurement that is not below that share of them.
func (s measurements) quantile(share float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return s[max(int(math.Ceil(share*float64(len(s))-1e-9))-1, 0)]
}

// median returns the middle measurement, or the mean of the two in the middle, or NaN if there are none.
func (s measurements) median() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return (s[(len(s)-1)/2] + s[len(s)/2]) / 2
}

func (s measurements) sample() *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(s), &benchmath.DefaultThresholds)
}

// interval returns a 95% interval for the median, from the order statistics. It needs [samplesForInterval].
func (s measurements) interval() (low, high float64) {
	summary := benchmath.AssumeNothing.Summary(s.sample(), 1-alpha)
	return summary.Lo, summary.Hi
}

// beats reports whether s is less than other beyond chance, by the test of Mann and Whitney, and by a margin.
func (s measurements) beats(other measurements) bool {
	if s.median()*winMargin >= other.median() {
		return false
	}
	return benchmath.AssumeNothing.Compare(s.sample(), other.sample()).P < alpha
}

// tTest returns Student's 95% interval for the mean, and the two-sided p-value for a mean of 0.
// All three are NaN if the values do not vary, since they then say nothing of their spread.
func tTest(values []float64) (low, high, p float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	if len(values) < 2 || deviation < 1e-12 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	n := float64(len(values))
	t := distuv.StudentsT{Sigma: stat.StdErr(deviation, n), Nu: n - 1}
	half := t.Quantile(1 - alpha/2)
	return mean - half, mean + half, 2 * t.Survival(math.Abs(mean))
}

// signTest returns the two-sided p-value for wins and losses being equally likely.
func signTest(wins, losses int) float64 {
	if wins == losses {
		return 1
	}
	return min(2*distuv.Binomial{N: float64(wins + losses), P: 0.5}.CDF(float64(min(wins, losses))), 1)
}

// holm corrects p-values in place for their number, by Holm's method. A NaN is no test.
func holm(values []*float64) {
	tests := slices.DeleteFunc(slices.Clone(values), func(p *float64) bool { return math.IsNaN(*p) })
	slices.SortFunc(tests, func(a, b *float64) int { return cmp.Compare(*a, *b) })
	greatest := 0.0
	for i, p := range tests {
		greatest = max(greatest, *p*float64(len(tests)-i))
		*p = min(greatest, 1)
	}
}
