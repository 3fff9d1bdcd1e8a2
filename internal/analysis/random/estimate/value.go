package estimate

import "math"

// A Value is an estimate and its 95% interval. If the interval is in doubt, High is +Inf.
type Value struct{ Mean, Low, High float64 }

func (v Value) logs() Value { return Value{math.Log(v.Mean), math.Log(v.Low), math.Log(v.High)} }

// By Markov's inequality, an unbiased estimate is markovFactor times too high with a chance of at most 2.5%,
// whatever its distribution. Nothing limits how far too low it is.
const markovFactor = 40

// doubted returns all that can be said from an unbiased mean whose variance is not to be trusted.
func doubted(mean float64) Value { return Value{mean, mean / markovFactor, math.Inf(1)} }

// fewestEffective is how many samples of equal weight some walks or timings must be worth, for a trusted interval.
const fewestEffective = 6

// A tally gathers independent unbiased samples.
type tally struct{ count, sum, squares float64 }

func (t *tally) add(x float64) { t.merge(tally{1, x, x * x}) }

func (t *tally) merge(other tally) {
	*t = tally{t.count + other.count, t.sum + other.sum, t.squares + other.squares}
}

func (t tally) mean() float64 { return t.sum / t.count }

func (t tally) variance() float64 { return max(t.squares-t.sum*t.mean(), 0) / max(t.count-1, 1) }

// relativeError is the standard error of the mean, as a share of it.
func (t tally) relativeError() float64 { return math.Sqrt(t.variance()/t.count) / t.mean() }

// value has the interval of the normal approximation, unless the samples are worth fewer than enough of equal weight.
func (t tally) value(enough float64) Value {
	mean, deviation := t.mean(), math.Sqrt(t.variance()/t.count)
	if t.relativeError() > 1/math.Sqrt(enough) {
		return doubted(mean)
	}
	return Value{mean, mean - 1.96*deviation, mean + 1.96*deviation}
}
