package estimate

import (
	"errors"
	"fmt"
	"math"
	"math/big"
)

// A Result is an estimate of the solutions, and how it was made.
type Result struct {
	// Logs are natural logarithms, since the numbers pass any float64. None is below that of Met.
	// Unless the result is Known, Mean is not a number and High is +Inf.
	Logs Value
	// Exact is the number itself, if there was no need to estimate it.
	Exact *big.Int
	// Trials are probes or walks, and Hits those that reached a solution.
	Trials, Hits int
	// Met is how many distinct boards were seen, by any method and up to about a million.
	Met int
	// Effort repeats the trials. It has no Time.
	Effort
	// Tree has no Probes if over 64 queens are left.
	Tree Tree

	relativeError float64 // of the mean of the trials, as they see it
}

func exactly(total *big.Int) Result {
	count, _ := total.Float64()
	return Result{Logs: Value{count, count, count}.logs(), Exact: total}
}

// Known reports whether there is an estimate. To meet no solution is no evidence of none.
func (r Result) Known() bool { return r.Exact != nil || r.Hits > 0 }

// Doubtful reports whether a few trials have most of the weight, so that the interval has no high end.
func (r Result) Doubtful() bool { return math.IsInf(r.Logs.High, 1) }

// Doubt says why the result is not Known, or is Doubtful. Otherwise it is nil.
func (r Result) Doubt() error {
	trials := "probes"
	if r.Moves > 0 {
		trials = "walks"
	}
	switch {
	case r.Exact != nil:
		return nil
	case r.Trials == 0:
		return errors.New("the time is too short for an estimate")
	case r.Hits == 0:
		return fmt.Errorf("0 of %d %s reached a solution, too few to tell how many there are", r.Trials, trials)
	case r.Doubtful():
		return fmt.Errorf("%d of %d %s reached a solution, but those that carry weight are too few: "+
			"the estimate may be far off, and its interval has no high end", r.Hits, r.Trials, trials)
	}
	return nil
}

// atLeast raises the result to the number of boards that were met.
func (r Result) atLeast(met int) Result {
	r.Met = met
	floor := math.Log(float64(met))
	switch {
	case r.Exact != nil:
	case !r.Known():
		r.Logs = Value{math.NaN(), floor, math.Inf(1)}
	case r.Logs.High < floor-roundoff: // The interval is known to miss.
		r.Logs = Value{floor, floor, math.Inf(1)}
	default:
		r.Logs = Value{max(r.Logs.Mean, floor), max(r.Logs.Low, floor), max(r.Logs.High, floor)}
	}
	return r
}

// roundoff is the most by which two logarithms of one small count differ.
const roundoff = 1e-12

// Number returns the one for any of the Logs of a Known result, or for the Low of any.
func (r Result) Number(log float64) *big.Float {
	switch {
	case r.Exact != nil:
		return new(big.Float).SetInt(r.Exact)
	case log <= math.Log(float64(r.Met))+roundoff:
		return big.NewFloat(float64(r.Met))
	case math.IsInf(log, 1):
		return big.NewFloat(log)
	}
	whole, part := math.Modf(log / math.Ln2)
	return new(big.Float).SetMantExp(big.NewFloat(math.Exp2(part)), int(whole))
}
