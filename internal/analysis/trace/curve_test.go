package trace

import (
	"slices"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/engine/event"
)

func TestLongCurveKeepsItsExtremes(t *testing.T) {
	c := &curve{width: 1}
	for step := 1; step <= 50_000; step++ {
		if err := c.Add(event.Event{Energy: 10 + map[int]int{777: 5, 30_001: -9}[step]}); err != nil {
			t.Fatal(err)
		}
	}
	points := c.points()
	if len(points) > 2*maxSpans+1 {
		t.Errorf("the curve has %d points", len(points))
	}
	for _, want := range []plotter.XY{{X: 777, Y: 15}, {X: 30_001, Y: 1}, {X: 50_000, Y: 10}} {
		if !slices.Contains(points, want) {
			t.Errorf("the curve lacks %v", want)
		}
	}
}
