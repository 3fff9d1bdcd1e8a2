package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// cellsDrawn returns the colour and the label of each cell of a heat map, in rows from the top of the page.
func cellsDrawn(t *testing.T, p board.Problem, boards [][]uint64) (cells []testkit.Shape) {
	t.Helper()
	var svg strings.Builder
	if err := HeatMap(&svg, "svg", "title", p, boards); err != nil {
		t.Fatal(err)
	}
	drawing := testkit.ReadDrawing(t, svg.String())
	for _, s := range drawing {
		low, high := s.Bounds()
		isSquare := s.Closed && math.Abs((high.X-low.X)/(high.Y-low.Y)-1) < 0.02
		if !isSquare || s.Colour == "#FFFFFF" {
			continue
		}
		for _, label := range drawing {
			if s.Holds(label.Points[0]) {
				s.Text += label.Text
			}
		}
		cells = append(cells, s)
	}
	slices.SortStableFunc(cells, func(a, b testkit.Shape) int {
		if rise := int(b.Points[0].Y - a.Points[0].Y); rise != 0 {
			return rise
		}
		return int(a.Points[0].X - b.Points[0].X)
	})
	return cells
}

func brightness(t *testing.T, s testkit.Shape) float64 {
	t.Helper()
	rgb, err := strconv.ParseUint(strings.TrimPrefix(s.Colour, "#"), 16, 24)
	if err != nil {
		t.Fatal(err)
	}
	return 0.3*float64(rgb>>16) + 0.59*float64(rgb>>8&255) + 0.11*float64(rgb&255)
}

func labels(cells []testkit.Shape) (all []string) {
	for _, c := range cells {
		all = append(all, c.Text)
	}
	return all
}

func TestAHeatMapDrawsEachCountOnItsSquare(t *testing.T) {
	boards := [][]uint64{{0, 7, 2}, {5, 1, 8}, {3, 6, 4}}
	cells := cellsDrawn(t, board.Problem{N: 3}, boards)
	if got, want := labels(cells), strings.Fields("0 7 2 5 1 8 3 6 4"); !slices.Equal(got, want) {
		t.Fatalf("the cells read %q, want %q", got, want)
	}
	slices.SortFunc(cells, func(a, b testkit.Shape) int { return strings.Compare(a.Text, b.Text) })
	for i, more := range cells[1:] {
		if fewer := cells[i]; brightness(t, more) >= brightness(t, fewer) {
			t.Errorf("%s boards are %s, no darker than %s for %s", more.Text, more.Colour, fewer.Colour, fewer.Text)
		}
	}
}

func TestAHeatMapGreysWhatTheGivensSettle(t *testing.T) {
	p := board.Problem{N: 4, Queens: []board.Square{{Row: 0, Col: 1}}}
	cells := cellsDrawn(t, p, [][]uint64{{0, 1, 0, 0}, {0, 0, 0, 1}, {1, 0, 0, 0}, {0, 0, 1, 0}})
	want := []string{
		"", "Q", "", "",
		"", "", "", "1",
		"1", "", "0", "",
		"0", "", "1", "0",
	}
	if got := labels(cells); !slices.Equal(got, want) {
		t.Fatalf("the cells read %q, want %q", got, want)
	}
	for i, c := range cells {
		if isSettled := want[i] == "" || want[i] == "Q"; isSettled != (c.Colour == "#BEBEBE") {
			t.Errorf("square (%d,%d) is %s; only settled ones should be grey", i/4, i%4, c.Colour)
		}
	}
}

func TestAGrowthPlotDrawsEachEstimateWithItsInterval(t *testing.T) {
	// There are (n·e^-α)^n solutions, so a lower α means more.
	at := func(n, alpha float64) Point {
		mean := n * (math.Log(n) - alpha)
		return Point{N: int(n), Mean: mean, Low: mean - 0.02*n, High: mean + 0.01*n}
	}
	var svg strings.Builder
	if err := Growth(&svg, "svg", []Point{at(10, 1.65), at(100, 1.9)}, true); err != nil {
		t.Fatal(err)
	}
	drawing := testkit.ReadDrawing(t, svg.String())
	panels := drawing.Panels()
	if len(panels) != 1 {
		t.Fatalf("%d panels, want 1", len(panels))
	}
	p, estimates := panels[0], drawing.ColourOf("estimate, with its 95% interval")
	p.X.Log = true
	drawn := slices.Concat(p.Marks(estimates), p.Lines(estimates))
	for _, want := range []string{"10,1.65", "100,1.9", "10,1.64 10,1.67", "100,1.89 100,1.92"} {
		if !slices.Contains(drawn, want) {
			t.Errorf("nothing is drawn at %s, only at %q", want, drawn)
		}
	}
	if marks := p.Marks(estimates); len(marks) != 2 {
		t.Errorf("the plot has marks at %q for two estimates; the legend belongs outside it", marks)
	}
	isLimit := func(line string) bool { return strings.Count(line, ",1.94") > 2 }
	if !slices.ContainsFunc(p.Lines(drawing.ColourOf("Simkin's constant, 1.944")), isLimit) {
		t.Error("no line is drawn at Simkin's constant")
	}
}
