package report

import (
	"image/color"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A strip is a grey band above the axes. Runs with no answer stand there, since they have no height.
type strip struct {
	title string
	lanes []lane
}

// A lane has the places at which one curve has such runs, in order.
type lane struct {
	// names are what it may be called. It gets the first for which there is room.
	names  []string
	color  color.Color
	places []float64
}

const (
	laneHeight = 10
	stripGap   = 7 // from the axes
	overhang   = 4 // for a cross at the first or the last place
	// widerFont leaves room for the font that a browser takes if it lacks ours.
	widerFont = 1.3
)

func (b strip) height() vg.Length { return stripGap + laneHeight*vg.Length(len(b.lanes)+1) }

func (b strip) Plot(c draw.Canvas, p *gonum.Plot) {
	x, _ := p.Transforms(&c)
	top := c.Max.Y + b.height()
	box := vg.Rectangle{
		Min: vg.Point{X: c.Min.X - overhang, Y: c.Max.Y + stripGap - 1},
		Max: vg.Point{X: c.Max.X + overhang, Y: top},
	}
	c.SetColor(color.Gray{Y: 238})
	c.Fill(box.Path())
	text := smallText(p)
	c.FillText(text, vg.Point{X: c.Min.X, Y: top - laneHeight/2}, b.title+":")
	for i, l := range b.lanes {
		y := top - laneHeight*(vg.Length(i)+1.5)
		var crosses []vg.Length
		for _, n := range l.places {
			c.DrawGlyphNoClip(cross(l.color), vg.Point{X: x(n), Y: y})
			crosses = append(crosses, x(n))
		}
		text.Color = l.color
		for _, name := range l.names {
			if start, found := roomBeside(crosses, text.Width(name)*widerFont, c.Rectangle); found {
				c.FillText(text, vg.Point{X: start, Y: y}, name)
				break
			}
		}
	}
}

// roomBeside returns where a name can start: before the first cross, or else after one.
func roomBeside(crosses []vg.Length, width vg.Length, within vg.Rectangle) (start vg.Length, found bool) {
	const space = 7
	if start := crosses[0] - space - width; start >= within.Min.X {
		return start, true
	}
	for i, next := range append(slices.Clone(crosses[1:]), within.Max.X+space) {
		if crosses[i]+width+2*space <= next {
			return crosses[i] + space, true
		}
	}
	return 0, false
}

func (b strip) DataRange() (left, right, bottom, top float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for _, l := range b.lanes {
		left, right = min(left, slices.Min(l.places)), max(right, slices.Max(l.places))
	}
	return left, right, math.Inf(1), math.Inf(-1)
}

// headroom keeps a panel's title above the highest strip.
type headroom vg.Length

func (headroom) Plot(draw.Canvas, *gonum.Plot) {}

func (h headroom) GlyphBoxes(*gonum.Plot) []gonum.GlyphBox {
	return []gonum.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: overhang, Y: vg.Length(h)}}}}
}

// addStrip puts a strip above a panel, if it has a lane.
func (f *graph) addStrip(p *gonum.Plot, b strip) {
	if len(b.lanes) > 0 {
		p.Add(b, headroom(b.height()))
		f.headroom = max(f.headroom, b.height())
		f.marks += len(b.lanes)
	}
}
