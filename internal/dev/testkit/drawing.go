package testkit

import (
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A Point is a place on a page, from its bottom left.
type Point struct{ X, Y float64 }

// A Shape is a path or a text of a drawing.
type Shape struct {
	Points []Point // of a text, the start of its baseline
	Colour string  // of a path, as #RRGGBB
	Closed bool
	Text   string
}

// Bounds returns the corners of the least box that holds the points.
func (s Shape) Bounds() (low, high Point) {
	low, high = s.Points[0], s.Points[0]
	for _, p := range s.Points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

// Holds reports whether a point is within the bounds.
func (s Shape) Holds(p Point) bool {
	low, high := s.Bounds()
	return low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y
}

// A Drawing is the shapes of a plot, in the order in which they were painted.
type Drawing []Shape

// ReadDrawing reads the SVG that gonum writes, so that a test can look at a plot as its reader would.
func ReadDrawing(t testing.TB, svg string) (d Drawing) {
	t.Helper()
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatalf("the drawing has a bad coordinate: %v", err)
		}
		return value
	}
	element := regexp.MustCompile(`<path d="([^"]+)"([^>]*)>|<text x="([^"]+)" y="([^"]+)"[^>]*>([^<]+)<`)
	stepEnd := regexp.MustCompile(`[MLA](?:[^MLAZ]* )?([^MLAZ ,]+),([^MLAZ ,]+)`)
	colour := regexp.MustCompile(`#[0-9A-F]{6}`)
	for _, match := range element.FindAllStringSubmatch(svg, -1) {
		path, style, x, y, text := match[1], match[2], match[3], match[4], match[5]
		if path == "" {
			d = append(d, Shape{Points: []Point{{number(x), -number(y)}}, Text: html.UnescapeString(text)})
			continue
		}
		shape := Shape{Colour: colour.FindString(style), Closed: strings.HasSuffix(path, "Z")}
		for _, end := range stepEnd.FindAllStringSubmatch(path, -1) {
			shape.Points = append(shape.Points, Point{number(end[1]), number(end[2])})
		}
		d = append(d, shape)
	}
	return d
}

// ColourOf returns the colour that the legend shows beside a label, or "".
func (d Drawing) ColourOf(label string) string {
	for i, s := range slices.Backward(d) { // The legend is painted last.
		if s.Text == label && i > 0 {
			return d[i-1].Colour
		}
	}
	return ""
}

// A Panel is a plot with a grid. It gives what is drawn in the units of its axes, to three digits.
type Panel struct {
	Drawing
	X, Y Axis
}

// Panels returns the plots that have a grid. One with no numbers on its y axis shares that of the one before.
func (d Drawing) Panels() (panels []Panel) {
	const white = "#FFFFFF"
	for i, background := range d {
		if background.Colour != white {
			continue
		}
		var p Panel
		for _, s := range d[i+1:] {
			if s.Colour == white {
				break
			}
			if background.Holds(s.Points[0]) {
				p.Drawing = append(p.Drawing, s)
			}
		}
		p.readAxes()
		if len(p.Y.ticks) == 0 && len(panels) > 0 {
			p.Y = panels[len(panels)-1].Y
		}
		if len(p.X.ticks) > 0 {
			panels = append(panels, p)
		}
	}
	return panels
}

// readAxes pairs each line of the grid with the number that stands at its start.
func (p *Panel) readAxes() {
	const grid, reach, slack = "#E4E4E4", 40, 14
	for _, line := range p.Drawing {
		if line.Colour != grid {
			continue
		}
		start := line.Points[0]
		isUpright := start.X == line.Points[1].X
		for _, label := range p.Drawing {
			value, err := strconv.ParseFloat(label.Text, 64)
			if err != nil {
				continue
			}
			left, below := start.X-label.Points[0].X, start.Y-label.Points[0].Y
			if isUpright && 0 < left && left < slack && slack < below && below < reach {
				p.X.ticks = append(p.X.ticks, tick{start.X, value})
			} else if !isUpright && left > slack && 0 < below && below < slack/2 {
				p.Y.ticks = append(p.Y.ticks, tick{start.Y, value})
			}
		}
	}
}

// Lines returns the open paths of a colour, each as "x,y x,y …".
func (p Panel) Lines(colour string) (lines []string) {
	for _, s := range p.Drawing {
		if s.Colour != colour || s.Closed {
			continue
		}
		var points []string
		for _, at := range s.Points {
			points = append(points, p.read(at))
		}
		lines = append(lines, strings.Join(points, " "))
	}
	return lines
}

// Marks returns the centres of the closed paths of a colour, each as "x,y".
func (p Panel) Marks(colour string) (marks []string) {
	for _, s := range p.Drawing {
		if s.Colour == colour && s.Closed {
			low, high := s.Bounds()
			marks = append(marks, p.read(Point{(low.X + high.X) / 2, (low.Y + high.Y) / 2}))
		}
	}
	return marks
}

// Crosses returns the centres of the crosses of a colour, each as "x,y".
func (p Panel) Crosses(colour string) (crosses []string) {
	for _, s := range p.Drawing {
		if s.Colour != colour || len(s.Points) != 2 {
			continue
		}
		from, to := s.Points[0], s.Points[1]
		if width := to.X - from.X; width > 0 && math.Abs(to.Y-from.Y-width) < 0.1 {
			crosses = append(crosses, p.read(Point{(from.X + to.X) / 2, (from.Y + to.Y) / 2}))
		}
	}
	return crosses
}

func (p Panel) read(at Point) string {
	return fmt.Sprintf("%.3g,%.3g", p.X.value(at.X), p.Y.value(at.Y))
}

// An Axis turns places into values. A test says whether it expects a logarithmic one.
type Axis struct {
	Log   bool
	ticks []tick
}

type tick struct{ place, value float64 }

func (a Axis) value(place float64) float64 {
	if len(a.ticks) < 2 {
		return math.NaN()
	}
	first, last := a.ticks[0], a.ticks[len(a.ticks)-1]
	share := (place - first.place) / (last.place - first.place)
	if a.Log {
		return first.value * math.Pow(last.value/first.value, share)
	}
	return first.value + share*(last.value-first.value)
}
