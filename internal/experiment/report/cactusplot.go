package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// cactus shows how many instances a strategy answers within a cost for each. A curve ends with its last answer.
func (c chart) cactus() {
	f := c.graph
	f.caption = "The instances that each strategy answered, from its cheapest to its dearest. Lower and longer is better."
	for _, facet := range c.facets(func(runs cell) bool { return !math.IsNaN(c.cost(runs)) }) {
		instances := where(c.instances, func(cells []cell) bool { return cells[0][0].Goal == facet.goal() })
		p := f.panel(fmt.Sprintf("instances answered, of %d", len(instances)), c.label)
		p.Title.Text = shortened(facet.title)
		if best := c.virtualBest(instances); best != nil {
			p.Add(best)
			f.label("virtual best", best)
		}
		for _, t := range facet.traces {
			points := ascending(text.Map(t.cells, c.cost))
			name := t.legend
			if len(t.cells) < len(instances) {
				name += fmt.Sprintf(" (ran %d of %d)", len(t.cells), len(instances))
			}
			if len(points) == 0 {
				f.label(name + ": no answer")
				continue
			}
			f.label(name, f.line(p, points, t.style)...)
		}
		p.X.Min, p.X.Max = 0, float64(len(instances))
	}
	c.finishAxes()
}

// virtualBest returns the curve of taking the best strategy for each instance, or nil if there is no choice.
func (c chart) virtualBest(instances [][]cell) *plotter.Line {
	var least []float64
	answering := map[strategy.Spec]bool{}
	for _, cells := range instances {
		best := math.Inf(1)
		for _, runs := range cells {
			if cost := c.cost(runs); finite(cost) {
				best, answering[runs[0].Strategy] = min(best, cost), true
			}
		}
		least = append(least, best)
	}
	if len(answering) < 2 {
		return nil
	}
	// It is broad and pale, so that a strategy which runs along it stays in sight.
	return &plotter.Line{XYs: ascending(least), LineStyle: draw.LineStyle{Color: color.Gray{Y: 200}, Width: 5}}
}

// ascending numbers the finite costs from the least.
func ascending(costs []float64) (points plotter.XYs) {
	for i, cost := range slices.Sorted(slices.Values(where(costs, finite))) {
		points = append(points, plotter.XY{X: float64(i + 1), Y: cost})
	}
	return points
}
