package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Legend stands in a frame, away from the axes, so that its marks are not taken for data.
type Legend struct{ plot.Legend }

// NewLegend returns one with no entries.
func NewLegend() *Legend {
	l := plot.NewLegend()
	l.TextStyle.Font.Size, l.Top, l.Left = TextSize, true, true
	l.ThumbnailWidth, l.Padding = 34, 3
	return &Legend{l}
}

// Size returns the room that the frame takes.
func (l *Legend) Size() vg.Point {
	const widerFont = 1.3 // A viewer of SVG that lacks our font takes another.
	entries := l.Rectangle(draw.Canvas{}).Size()
	return vg.Point{X: widerFont*entries.X + Margin, Y: entries.Y + Margin}
}

// Draw puts the frame at the top left of a canvas.
func (l *Legend) Draw(c draw.Canvas) {
	size := l.Size()
	frame := draw.Crop(c, 0, size.X-c.Size().X, c.Size().Y-size.Y, 0)
	frame.SetLineStyle(draw.LineStyle{Color: color.Gray{Y: 170}, Width: 0.6})
	frame.Stroke(frame.Path())
	l.Legend.Draw(draw.Crop(frame, Margin/2, 0, 0, -Margin/2))
}
