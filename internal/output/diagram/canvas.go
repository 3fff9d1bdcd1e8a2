// Package diagram draws boards as chess diagrams: as SVG, or on any other Canvas.
package diagram

import (
	"image/color"
	"math"
)

// A Point is measured in squares, from the top left.
type Point struct{ X, Y float64 }

// A Shape is filled by the non-zero rule, and then stroked. A colour that is left out is not drawn.
// The outlines of a shape with no fill stay open.
type Shape struct {
	Outlines     [][]Point
	Fill, Stroke color.NRGBA
	Width        float64
}

// A Part is a drawing with an origin of its own. A file holds one with a Name once, however often it is placed.
type Part struct {
	Name  string
	Paint func(Canvas)
}

// A Canvas takes a drawing.
type Canvas interface {
	Draw(Shape)
	// Write centres a line of text on a point.
	Write(at Point, size float64, text string)
	// CanWrite reports whether the font has every character of a text.
	CanWrite(text string) bool
	// Place draws a part with its origin at a point.
	Place(part *Part, at Point)
}

func rectangle(x, y, width, height float64) []Point {
	return []Point{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}
}

func circle(x, y, radius float64) []Point {
	const sides = 32
	points := make([]Point, sides+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		points[i] = Point{x + radius*cos, y + radius*sin}
	}
	return points
}
