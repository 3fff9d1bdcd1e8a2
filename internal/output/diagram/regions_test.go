package diagram

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
)

// A recorder keeps what is drawn, but not where parts are placed.
type recorder struct {
	shapes []Shape
	texts  []string
}

func (r *recorder) Draw(s Shape)                          { r.shapes = append(r.shapes, s) }
func (r *recorder) Write(_ Point, _ float64, text string) { r.texts = append(r.texts, text) }
func (r *recorder) CanWrite(string) bool                  { return true }
func (r *recorder) Place(*Part, Point)                    {}

// middles returns the middle of each edge that is stroked in a colour.
func (r *recorder) middles(stroke color.NRGBA) (points []Point) {
	for _, s := range r.shapes {
		for _, edge := range s.Outlines {
			if s.Stroke == stroke {
				points = append(points, Point{(edge[0].X + edge[1].X) / 2, (edge[0].Y + edge[1].Y) / 2})
			}
		}
	}
	return points
}

func regionsOf(t *testing.T, rows ...string) *board.Regions {
	t.Helper()
	var names [][]string
	for _, row := range rows {
		names = append(names, strings.Fields(row))
	}
	regions, err := board.NewRegions(names)
	if err != nil {
		t.Fatal(err)
	}
	return regions
}

func TestRegionsHaveFillsBordersAndANameInEachPiece(t *testing.T) {
	regions := regionsOf(t, "A A B", "C B B", "C C A")
	var drawn recorder
	paintRegions(&drawn, regions)
	if want := []string{"A", "B", "C", "A"}; !slices.Equal(drawn.texts, want) {
		t.Errorf("the names are %q, want %q", drawn.texts, want)
	}
	fills := map[Point]color.NRGBA{}
	for _, s := range drawn.shapes {
		for _, outline := range s.Outlines {
			if s.Fill.A > 0 {
				fills[outline[0]] = s.Fill
			}
		}
	}
	eachSquare(3, func(s board.Square) {
		if got, want := fills[cornerOf(s)], RegionColours(regions)[regions.Of(s)]; got != want {
			t.Errorf("%v is filled with %v, want %v", s, got, want)
		}
	})
	edges := drawn.middles(black)
	inner := []Point{{2, .5}, {.5, 1}, {1.5, 1}, {1, 1.5}, {1.5, 2}, {2.5, 2}, {2, 2.5}}
	for _, want := range inner {
		if !slices.Contains(edges, want) {
			t.Errorf("no border passes %v", want)
		}
	}
	if want := len(inner) + 4*3; len(edges) != want {
		t.Errorf("%d edges are thick, want %d", len(edges), want)
	}
}

func TestOnlyARegionWithTwoQueensIsOutlined(t *testing.T) {
	var drawn recorder
	paintCrowded(&drawn, regionsOf(t, "A A", "B B"), []board.Square{{}, {Col: 1}, {Row: 1}})
	want := []Point{{.5, 0}, {.5, 1}, {0, .5}, {1.5, 0}, {2, .5}, {1.5, 1}}
	if got := drawn.middles(red); !slices.Equal(got, want) {
		t.Errorf("the outline passes %v, want %v", got, want)
	}
}

func TestRegionColoursAreLightAndDistinct(t *testing.T) {
	for _, n := range []int{1, 9, 18, MostTerminalColours, MostTerminalColours + 1, board.MaxRegions} {
		numbers := make([]int, n*n)
		for i := range numbers {
			numbers[i] = i % n
		}
		regions, err := board.NumberedRegions(n, numbers)
		if err != nil {
			t.Fatal(err)
		}
		colours := RegionColours(regions)
		for i, c := range colours {
			if slices.Index(colours, c) != i {
				t.Errorf("n=%d: %v is used twice", n, c)
			}
			if greyLevel(c) < 160 {
				t.Errorf("n=%d: %v is dark", n, c)
			}
		}
	}
}

func TestColouredSquaresGetTheirColours(t *testing.T) {
	got := RegionColours(regionsOf(t, "🟦 A ⬜\ufe0f", "A A A", "A A A"))
	if blue := got[0]; blue.B <= blue.R || blue.B <= blue.G {
		t.Errorf("blue is %v", blue)
	}
	if got[2] != white {
		t.Errorf("white is %v", got[2])
	}
}

func TestLabels(t *testing.T) {
	for name, want := range map[string]string{"é": "é", "Ж": "Ж", "🟥": "red", "甲": "#1", "\x1b[2J": "#1", "a-very-long-name": "#1"} {
		if got := RegionLabel(regionsOf(t, name), 0, new(svg).CanWrite); got != want {
			t.Errorf("%q has the label %q, want %q", name, got, want)
		}
	}
}
