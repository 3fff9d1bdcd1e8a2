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

func TestOddsAreInPlainNumbers(t *testing.T) {
	for temperature, want := range map[float64]string{
		0:     "it is too cold to go uphill",
		1e-9:  "it is too cold to go uphill",
		0.002: "at temperature 0.002 its chance is under 0.1%",
		0.25:  "at temperature 0.25 its chance is 1.8%",
		1:     "at temperature 1 its chance is 37%",
		500:   "at temperature 500 its chance is over 99%",
	} {
		if got := oddsAt(temperature, decay(1/temperature)); got != want {
			t.Errorf("one conflict more at temperature %v: %q, want %q", temperature, got, want)
		}
	}
}
