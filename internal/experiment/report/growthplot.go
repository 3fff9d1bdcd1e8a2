package report

import (
	"image/color"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// growth shows the median against n, with a bar from the least to the greatest.
func (c chart) growth() {
	f := c.graph
	f.caption = "Medians against the board size. A bar goes from the least to the greatest."
	shows := func(runs cell) bool {
		return finite(c.cost(runs)) || timedOut(runs) && !c.lacking[runs[0].Strategy]
	}
	for _, facet := range c.facets(shows) {
		p := f.panel("board size n", c.label)
		p.Title.Text = shortened(facet.title)
		var band timeoutBand
		for _, t := range facet.traces {
			if timeouts := c.growthCurve(p, t); timeouts != nil {
				band = append(band, lane{shortened(t.legend), t.style.mark.Color, timeouts})
				f.marks += len(timeouts)
			}
		}
		if band != nil {
			p.Add(band)
			f.headroom = max(f.headroom, band.height())
		}
	}
	if f.headroom > 0 {
		f.label("timed out", crossKey())
		for _, p := range f.panels {
			p.Add(headroom(f.headroom))
		}
	}
	c.finishAxes()
}

// growthCurve draws a strategy, and returns the sizes at which it timed out.
func (c chart) growthCurve(p *gonum.Plot, t trace) (timeouts []float64) {
	slices.SortStableFunc(t.cells, func(a, b cell) int { return a[0].N - b[0].N })
	var medians plotter.XYs
	for _, cells := range groupBy(t.cells, func(runs cell) int { return runs[0].N }) {
		n, values := float64(cells[0][0].N), c.ofOneSize(cells)
		if slices.ContainsFunc(cells, timedOut) {
			timeouts = append(timeouts, n)
		}
		if median := values.median(); finite(median) {
			medians = append(medians, plotter.XY{X: n, Y: c.drawable(median)})
		}
		if len(values) > 1 && finite(values[len(values)-1]) {
			bar(p, n, c.drawable(values[0]), c.drawable(values[len(values)-1]), t.style)
		}
	}
	c.graph.label(t.legend, c.graph.line(p, medians, t.style)...)
	return timeouts
}

// ofOneSize returns the runs of a single instance, or the median of each of several.
func (c chart) ofOneSize(cells []cell) (values measurements) {
	if len(cells) == 1 {
		return c.metric.over(cells[0])
	}
	for _, runs := range cells {
		if cost := c.cost(runs); !math.IsNaN(cost) {
			values = append(values, cost)
		}
	}
	slices.Sort(values)
	return values
}

// A timeoutBand is a grey strip above the axes. Time-outs stand there, since they have no height.
type timeoutBand []lane

// A lane has the sizes at which one strategy timed out, in order.
type lane struct {
	name  string
	color color.Color
	sizes []float64
}

const (
	laneHeight = 10
	bandGap    = 7 // from the axes
	overhang   = 4 // for a cross at the first or the last size
)

func (b timeoutBand) height() vg.Length { return bandGap + laneHeight*vg.Length(len(b)+1) }

func (b timeoutBand) Plot(c draw.Canvas, p *gonum.Plot) {
	x, _ := p.Transforms(&c)
	top := c.Max.Y + b.height()
	strip := vg.Rectangle{
		Min: vg.Point{X: c.Min.X - overhang, Y: c.Max.Y + bandGap - 1},
		Max: vg.Point{X: c.Max.X + overhang, Y: top},
	}
	c.SetColor(color.Gray{Y: 238})
	c.Fill(strip.Path())
	text := smallText(p)
	c.FillText(text, vg.Point{X: c.Min.X, Y: top - laneHeight/2}, "timed out:")
	for i, l := range b {
		y := top - laneHeight*(vg.Length(i)+1.5)
		var crosses []vg.Length
		for _, n := range l.sizes {
			c.DrawGlyphNoClip(cross(l.color), vg.Point{X: x(n), Y: y})
			crosses = append(crosses, x(n))
		}
		text.Color = l.color
		if start, found := roomBeside(crosses, text.Width(l.name), c.Rectangle); found {
			c.FillText(text, vg.Point{X: start, Y: y}, l.name)
		}
	}
}

// roomBeside returns where a name can start: before the first cross, or else after one.
func roomBeside(crosses []vg.Length, width vg.Length, within vg.Rectangle) (start vg.Length, found bool) {
	const space = 7
	if start := crosses[0] - space - width; start >= within.Min.X {
		return start, true
	}
	for i, next := range append(slices.Clone(crosses[1:]), within.Max.X+space) {
		if crosses[i]+width+2*space <= next {
			return crosses[i] + space, true
		}
	}
	return 0, false
}

func (b timeoutBand) DataRange() (left, right, bottom, top float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for _, l := range b {
		left, right = min(left, slices.Min(l.sizes)), max(right, slices.Max(l.sizes))
	}
	return left, right, math.Inf(1), math.Inf(-1)
}

// headroom keeps a panel's title above the highest band.
type headroom vg.Length

func (headroom) Plot(draw.Canvas, *gonum.Plot) {}

func (h headroom) GlyphBoxes(*gonum.Plot) []gonum.GlyphBox {
	return []gonum.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: overhang, Y: vg.Length(h)}}}}
}
