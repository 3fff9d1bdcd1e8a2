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

func cross() draw.GlyphStyle {
	return draw.GlyphStyle{Color: color.Black, Radius: 4, Shape: draw.CrossGlyph{}}
}

// flags mark runs that gave no answer: a cross, and above it the curve's own mark, at a height in a pile.
type flags struct {
	plotter.XYs
	mark draw.GlyphStyle
	rise vg.Length
}

func (f *graph) flag(p *gonum.Plot, points plotter.XYs, s style, height int) {
	const pileStep = 8
	if f.marks += len(points); len(points) > 0 {
		p.Add(flags{points, s.mark, pileStep * vg.Length(height+1)})
	}
}

func (f flags) Plot(c draw.Canvas, p *gonum.Plot) {
	x, y := p.Transforms(&c)
	for _, at := range f.XYs {
		c.DrawGlyphNoClip(cross(), vg.Point{X: x(at.X), Y: y(at.Y)})
		c.DrawGlyphNoClip(f.mark, vg.Point{X: x(at.X), Y: y(at.Y) + f.rise})
	}
}

func (f flags) DataRange() (left, right, bottom, top float64) { return plotter.XYRange(f) }

func (f flags) GlyphBoxes(p *gonum.Plot) (boxes []gonum.GlyphBox) {
	room := cross().Rectangle()
	room.Max.Y += f.rise
	for _, at := range f.XYs {
		boxes = append(boxes, gonum.GlyphBox{X: p.X.Norm(at.X), Y: p.Y.Norm(at.Y), Rectangle: room})
	}
	return boxes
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
