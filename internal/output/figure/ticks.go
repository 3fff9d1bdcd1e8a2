package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// Ticks returns up to about so many, whose distance is the least step times 1, 2 or 5 and a power of ten.
func Ticks(low, high, step float64, most int) (ticks plot.ConstantTicks) {
	for i := 0; (high-low)/step > float64(most); i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	decimals := max(int(math.Ceil(-math.Log10(step)-1e-9)), 0)
	for i := math.Ceil(low / step); i*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: strconv.FormatFloat(i*step+0, 'f', decimals, 64)}) // The sum turns -0 into 0.
	}
	return ticks
}
