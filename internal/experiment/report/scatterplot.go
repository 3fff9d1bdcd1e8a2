package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A duel is a strategy against the baseline at one task.
type duel struct {
	strategy strategy.Spec
	goal     strategy.Goal
	// costs has a point for each instance that both ran, with the baseline as X. No answer is +Inf.
	costs plotter.XYs
}

// scatter has a panel for each strategy against the baseline, which by default is the first.
func (c chart) scatter(baseline strategy.Spec) error {
	baseline = cmp.Or(baseline, c.instances[0][0][0].Strategy)
	duels := c.duels(baseline)
	if len(duels) == 0 {
		return fmt.Errorf("there is nothing to plot: on no instance do %s and another strategy both have a figure for %s",
			baseline, c.metric.Name)
	}
	f := c.graph
	f.square = true
	f.caption = fmt.Sprintf("Each strategy against %s. Below the diagonal, it did better than that.", baseline)
	axis, zero := scatterAxis(duels)
	severalGoals := slices.ContainsFunc(duels, func(d duel) bool { return d.goal != duels[0].goal })
	dot, failure := draw.GlyphStyle{Color: styleOf(0).mark.Color, Radius: 2.2, Shape: draw.CircleGlyph{}}, c.failureName()
	f.label("an instance", &plotter.Scatter{GlyphStyle: dot})
	diagonal := draw.LineStyle{Color: color.Gray{Y: 120}, Width: 0.7}
	f.label("equal", &plotter.Line{LineStyle: diagonal})
	for _, d := range duels {
		p := f.panel(shortened(string(baseline)), c.label)
		p.Title.Text = shortened(string(d.strategy)) + only(severalGoals, ", task "+string(d.goal))
		segment(p, axis.Min, axis.Min, axis.Max, axis.Max, diagonal)
		answered, unanswered := &plotter.Scatter{GlyphStyle: dot}, borders{name: failure}
		for _, at := range d.costs {
			at.X, at.Y = max(at.X, zero), max(at.Y, zero)
			if finite(at.X) && finite(at.Y) {
				answered.XYs = append(answered.XYs, at)
			} else {
				unanswered.points = append(unanswered.points, at)
			}
		}
		f.marks += len(d.costs)
		p.Add(answered)
		if failure != "" {
			p.Add(unanswered)
			f.label(failure, crossKey())
		}
	}
	f.shareAxes()
	for _, p := range f.panels {
		p.X.Min, p.X.Max, p.X.Scale, p.X.Tick.Marker = axis.Min, axis.Max, axis.Scale, fewerLabels(axis, 8/min(f.columns, 2))
		p.Y.Min, p.Y.Max, p.Y.Scale, p.Y.Tick.Marker = axis.Min, axis.Max, axis.Scale, axis.Tick.Marker
	}
	f.labelRowsOnce()
	return nil
}

func (c chart) duels(baseline strategy.Spec) (duels []duel) {
	for _, cells := range c.instances {
		base := slices.IndexFunc(cells, func(runs cell) bool { return runs[0].Strategy == baseline })
		for i, runs := range cells {
			if base < 0 || i == base {
				continue
			}
			at := plotter.XY{X: c.cost(cells[base]), Y: c.cost(runs)}
			if math.IsNaN(at.X) || math.IsNaN(at.Y) {
				continue
			}
			j := slices.IndexFunc(duels, func(d duel) bool { return d.strategy == runs[0].Strategy && d.goal == runs[0].Goal })
			if j < 0 {
				j, duels = len(duels), append(duels, duel{strategy: runs[0].Strategy, goal: runs[0].Goal})
			}
			duels[j].costs = append(duels[j].costs, at)
		}
	}
	return duels
}

// failureName says why costs are infinite, or is "" if none is.
func (c chart) failureName() string {
	failed := where(slices.Concat(c.instances...), func(runs cell) bool { return math.IsInf(c.cost(runs), 1) })
	failures := failuresOf(failed...)
	if len(failures) > 1 {
		return "no answer"
	}
	return strings.Join(failures, "")
}

// scatterAxis returns a logarithmic axis for all the costs, and where on it a count of 0 stands: a decade below the rest.
func scatterAxis(duels []duel) (axis gonum.Axis, zero float64) {
	axis.Min, axis.Max = math.Inf(1), math.Inf(-1)
	hasZero := false
	for _, d := range duels {
		for _, at := range d.costs {
			for _, cost := range where([]float64{at.X, at.Y}, finite) {
				if cost == 0 {
					hasZero = true
				} else {
					axis.Min, axis.Max = min(axis.Min, cost), max(axis.Max, cost)
				}
			}
		}
	}
	figure.Logarithmic(&axis)
	if hasZero {
		zero = axis.Min / 10
		ticks := axis.Tick.Marker.Ticks(axis.Min, axis.Max)
		axis.Min, axis.Tick.Marker = zero, append(gonum.ConstantTicks{{Value: zero, Label: "0"}}, ticks...)
	}
	return axis, zero
}

// borders are two named lines beyond the ends of the axes, for the points that have an infinite cost.
type borders struct {
	name   string
	points plotter.XYs
}

const borderGap = 9 // from the axes to a line, and from there to its name

func (b borders) Plot(c draw.Canvas, p *gonum.Plot) {
	corner := c.Max.Add(vg.Point{X: borderGap, Y: borderGap})
	c.StrokeLine2(guide(), c.Min.X, corner.Y, corner.X, corner.Y)
	c.StrokeLine2(guide(), corner.X, c.Min.Y, corner.X, corner.Y)
	text := smallText(p)
	text.XAlign = draw.XCenter
	c.FillText(text, vg.Point{X: c.Center().X, Y: corner.Y + borderGap}, b.name)
	text.Rotation = -math.Pi / 2
	c.FillText(text, vg.Point{X: corner.X + borderGap, Y: c.Center().Y}, b.name)
	x, y := p.Transforms(&c)
	for _, point := range b.points {
		at := corner
		if finite(point.X) {
			at.X = x(point.X)
		}
		if finite(point.Y) {
			at.Y = y(point.Y)
		}
		c.DrawGlyphNoClip(cross(color.Black), at)
	}
}

func (borders) GlyphBoxes(*gonum.Plot) []gonum.GlyphBox {
	const room = 2.6 * borderGap
	return []gonum.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: room, Y: room}}}}
}
