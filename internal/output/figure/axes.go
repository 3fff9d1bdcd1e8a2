package figure

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// The sizes that all plots share, in points.
const (
	TextSize = 11
	Margin   = 8
)

// NewPlot returns an empty plot with a title and the labels of its axes.
func NewPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font.Size, p.Title.Padding = title, TextSize+1, Margin
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font.Size, axis.Label.Padding = TextSize+1, 4
		axis.Tick.Label.Font.Size = TextSize
	}
	return p
}

// NewPanel returns a plot with a grid, and with tighter labels, to stand among others.
func NewPanel(x string) *plot.Plot {
	p := NewPlot("", x, "")
	p.Title.Padding, p.X.Label.Padding = Margin/2, 0
	p.Add(newGrid())
	return p
}

func newGrid() *plotter.Grid {
	grid, faint := plotter.NewGrid(), color.Gray{Y: 228}
	grid.Vertical.Color, grid.Horizontal.Color = faint, faint
	return grid
}

// WithinMargins returns the part of a page that a plot may use.
func WithinMargins(page draw.Canvas) draw.Canvas {
	return draw.Crop(page, Margin, -Margin, Margin, -Margin)
}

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

// Logarithmic gives an axis whole powers of ten, once its data is in.
func Logarithmic(a *plot.Axis) {
	if a.Min > a.Max {
		a.Min, a.Max = 1, 10
	}
	low := int(math.Floor(math.Log10(a.Min)))
	high := max(int(math.Ceil(math.Log10(a.Max))), low+1)
	var ticks plot.ConstantTicks
	for power := low; power <= high; power++ {
		ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: strconv.FormatFloat(math.Pow10(power), 'f', -1, 64)})
		for digit := 2.0; digit < 10 && power < high; digit++ {
			ticks = append(ticks, plot.Tick{Value: digit * math.Pow10(power)})
		}
	}
	a.Scale, a.Tick.Marker, a.Min, a.Max = plot.LogScale{}, ticks, math.Pow10(low), math.Pow10(high)
}
