package report

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

type style struct {
	line draw.LineStyle
	mark draw.GlyphStyle
}

// styleOf gives each of eight curves its own mark and dashes, which tell them
// apart in grey, and a colour that people with colour blindness tell apart too.
func styleOf(i int) style {
	colors := []color.RGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {0, 0, 0, 255},
		{204, 121, 167, 255}, {200, 138, 0, 255}, {60, 160, 215, 255}, {110, 110, 110, 255},
	}
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.SquareGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{},
		draw.BoxGlyph{}, draw.TriangleGlyph{}, draw.PlusGlyph{}, diamond{},
	}
	dashes := [][]vg.Length{nil, {6, 2}, {1.5, 2}, {7, 2, 1.5, 2}, {3, 3}, {11, 3}, {5, 2, 1.5, 2, 1.5, 2}, {1.5, 4}}
	c := colors[i%8]
	return style{
		draw.LineStyle{Color: c, Width: 1.2, Dashes: dashes[(i+i/8)%8]},
		draw.GlyphStyle{Color: c, Radius: 3, Shape: shapes[(i+i/8*3)%8]},
	}
}

// unanswered marks a run that gave no answer: a cross, and above it the curve's own mark, at a height in a pile.
func (s style) unanswered(height int) style {
	return style{draw.LineStyle{Color: s.line.Color}, draw.GlyphStyle{Radius: pileStep * vg.Length(height+2), Shape: flagged{s.mark, height}}}
}

const pileStep = 8

func cross() draw.GlyphStyle {
	return draw.GlyphStyle{Color: color.Black, Radius: 4, Shape: draw.CrossGlyph{}}
}

type flagged struct {
	mark   draw.GlyphStyle
	height int
}

func (f flagged) DrawGlyph(c *draw.Canvas, _ draw.GlyphStyle, at vg.Point) {
	c.DrawGlyphNoClip(cross(), at)
	c.DrawGlyphNoClip(f.mark, at.Add(vg.Point{Y: pileStep * vg.Length(f.height+1)}))
}

// guide is for a line that marks a level.
func guide() draw.LineStyle {
	return draw.LineStyle{Color: color.Gray{Y: 90}, Width: 0.6, Dashes: []vg.Length{2, 2}}
}

type diamond struct{}

func (diamond) DrawGlyph(c *draw.Canvas, s draw.GlyphStyle, at vg.Point) {
	r := s.Radius * 1.2
	c.FillPolygon(s.Color, []vg.Point{at.Add(vg.Point{X: r}), at.Add(vg.Point{Y: r}), at.Add(vg.Point{X: -r}), at.Add(vg.Point{Y: -r})})
}
