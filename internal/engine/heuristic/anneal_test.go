package heuristic

import (
	"math"
	"testing"
)

func TestDecayIsTheExponential(t *testing.T) {
	for _, x := range []float64{0, 1e-6, 0.1, 1, 2.5, 20, 1e9, math.Inf(1)} {
		if got, want := decay(x), math.Exp(-x); !(math.Abs(got-want) < 1e-7) {
			t.Errorf("decay(%v) = %v, want %v", x, got, want)
		}
	}
}
