package figure

import (
	"cmp"
	"image/color"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is a size, and the natural logarithms of its estimated solutions and of their interval.
type Point struct {
	N               int
	Mean, Low, High float64
}

// Growth draws, for each size, the α for which there are (n·e^-α)^n solutions. On plain boards it tends to a constant
// (Simkin, 2021), which Nobel, Agrawal and Boyd (2023) put at 1.9440. That is drawn only for the classic rule.
func Growth(to io.Writer, format string, points []Point, classic bool) error {
	const simkin = 1.944
	var data struct {
		plotter.XYs
		plotter.YErrors
	}
	for _, p := range points {
		n := float64(p.N)
		data.XYs = append(data.XYs, plotter.XY{X: n, Y: math.Log(n) - p.Mean/n})
		// An interval that reaches down to no solutions has no end here, so it is drawn as long as its other half.
		below, above := (p.High-p.Mean)/n, (p.Mean-p.Low)/n
		if math.IsInf(above, 0) {
			above = below
		}
		data.YErrors = append(data.YErrors, struct{ Low, High float64 }{below, above})
	}
	marks, errMarks := plotter.NewScatter(data)
	bars, errBars := plotter.NewYErrorBars(data)
	if err := cmp.Or(errMarks, errBars); err != nil {
		return err
	}
	blue, limit := color.RGBA{0, 114, 178, 255}, plotter.NewFunction(func(float64) float64 { return simkin })
	marks.GlyphStyle, bars.Color = draw.GlyphStyle{Color: blue, Radius: 2.5, Shape: draw.CircleGlyph{}}, blue
	limit.Dashes = []vg.Length{6, 3}

	p := NewPlot("", "board size n", "ln n − ln(solutions) / n")
	p.Add(newGrid())
	if classic {
		p.Add(limit)
	}
	p.Add(bars, marks)
	legend := NewLegend()
	legend.Add("estimate, with its 95% interval", marks)
	if classic {
		legend.Add("Simkin's constant, 1.944", limit)
		p.Y.Min, p.Y.Max = min(p.Y.Min, simkin), max(p.Y.Max, simkin)
	} else if len(points) == 0 {
		p.Y.Min, p.Y.Max = 1, 2
	}
	p.Y.Min, p.Y.Max = p.Y.Min-0.02, p.Y.Max+0.02
	p.Y.Tick.Marker = Ticks(p.Y.Min, p.Y.Max, 0.001, 8)
	if len(points) == 0 {
		p.X.Min, p.X.Max = 1, 1000
	}
	p.X.Min, p.X.Max, p.X.Scale = p.X.Min/1.15, p.X.Max*1.15, plot.LogScale{}
	ticks := Ticks(p.X.Min, p.X.Max, 1, 8)
	if p.X.Max > 8*p.X.Min {
		ticks = nil
		for i, at := 0, 1.0; at <= p.X.Max; i++ {
			ticks = append(ticks, plot.Tick{Value: at, Label: strconv.Itoa(int(at))})
			at *= []float64{2, 2.5, 2}[i%3]
		}
	}
	p.X.Tick.Marker = ticks
	const width, height = 480, 320
	below := legend.Size().Y + Margin
	return Write(to, format, width, height+below, func(page draw.Canvas) {
		p.Draw(WithinMargins(draw.Crop(page, 0, 0, below, 0)))
		legend.Draw(draw.Crop(page, (width-legend.Size().X)/2, 0, 0, -height))
	})
}
