package counting

import (
	"math"
	"testing"
)

func TestLog(t *testing.T) {
	for x := 1e-80; x < 1e80; x *= 1.37 {
		if math.Abs(log(x)-math.Log(x)) > 1e-6 {
			t.Errorf("log(%g) = %g", x, log(x))
		}
	}
}
