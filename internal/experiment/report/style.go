package report

import (
	"image/color"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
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

// cross marks a run that gave no answer. No measurement has that shape.
func cross(c color.Color) draw.GlyphStyle {
	return draw.GlyphStyle{Color: c, Radius: 3, Shape: boldCross{}}
}

type boldCross struct{}

func (boldCross) DrawGlyph(c *draw.Canvas, s draw.GlyphStyle, at vg.Point) {
	line, r := draw.LineStyle{Color: s.Color, Width: 1.1}, s.Radius
	c.StrokeLine2(line, at.X-r, at.Y-r, at.X+r, at.Y+r)
	c.StrokeLine2(line, at.X-r, at.Y+r, at.X+r, at.Y-r)
}

// crossKey stands in the legend for crosses of any colour.
func crossKey() *plotter.Scatter { return &plotter.Scatter{GlyphStyle: cross(color.Black)} }

// smallText is for words within a panel.
func smallText(p *gonum.Plot) draw.TextStyle {
	text := p.X.Tick.Label
	text.Font.Size, text.XAlign, text.YAlign = 9, draw.XLeft, draw.YCenter
	return text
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
