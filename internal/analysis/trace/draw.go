package trace

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/text"
)

// largestBoard is the greatest n that is ever drawn at a node.
const largestBoard = 12

// Sizes, in points.
const (
	margin, labelRoom, captionRoom, edgeRoom = 10, 48, 40, 26
	usualWidth, leastWidth                   = 760, 400
	largestSquare, leastSquare, gap          = 12, 5, 6
	disc                                     = 13 // for a node whose board does not fit
)

var (
	ink, faint     = color.Gray{Y: 25}, color.Gray{Y: 130}
	attacked, shut = color.Gray{Y: 215}, color.Gray{Y: 95}
	endInk         = [...]color.Color{goesOn: faint, deadEnd: color.RGBA{213, 94, 0, 255}, solution: color.RGBA{0, 158, 115, 255}}
)

// A level is where the nodes of one depth are drawn.
type level struct {
	nodes     []*node
	top, size vg.Length // from the top of the page
}

// Draw writes the tree in a format of package picture.
func (t *Tree) Draw(to io.Writer, format string) error {
	n := vg.Length(t.problem.N)
	pitch := max(min(usualWidth/vg.Length(t.leaves), n*largestSquare+2*gap), disc+2)
	side := min(max(pitch-gap, n*leastSquare), n*largestSquare)
	var levels []level
	height := vg.Length(margin)
	for _, nodes := range t.levels() {
		l := level{nodes, height, side}
		for i := 1; i < len(nodes); i++ {
			if vg.Length(nodes[i].x-nodes[i-1].x)*pitch < side+gap/2 {
				l.size = disc
			}
		}
		if t.problem.N > largestBoard {
			l.size = disc
		}
		levels, height = append(levels, l), height+l.size+edgeRoom
	}
	span := vg.Length(t.leaves-1) * pitch
	width := max(labelRoom+span+side+2*margin, leastWidth)
	return figure.Write(to, format, width, height+captionRoom, func(page draw.Canvas) {
		p := painter{t, page, levels, pitch, (labelRoom + width - span) / 2, t.problem.RuledOut()}
		p.paint()
	})
}

type painter struct {
	*Tree
	page        draw.Canvas
	levels      []level
	pitch, left vg.Length
	ruledOut    func(board.Square) bool
}

func (p painter) box(v *node) vg.Rectangle {
	l := p.levels[len(v.queens)]
	corner := vg.Point{X: p.left + vg.Length(v.x)*p.pitch - l.size/2, Y: p.page.Max.Y - l.top - l.size}
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: l.size, Y: l.size})}
}

func centre(r vg.Rectangle) vg.Point { return r.Min.Add(r.Size().Scale(0.5)) }

func (p painter) write(at vg.Point, align draw.XAlignment, size vg.Length, words string) {
	p.page.FillText(draw.TextStyle{Color: ink, Font: font.From(plot.DefaultFont, size), XAlign: align, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}, at, words)
}

func (p painter) paint() {
	line, other := "row", "column"
	if p.byColumn {
		line, other = other, line
	}
	for depth, l := range p.levels[1:] {
		p.write(vg.Point{X: margin, Y: centre(p.box(l.nodes[0])).Y}, draw.XLeft, 10, fmt.Sprint(line, " ", depth))
	}
	var ends [len(endInk)]int
	for _, v := range p.nodes {
		ends[v.end]++
		p.node(v)
	}
	at := vg.Point{X: margin + 4, Y: captionRoom - margin}
	for _, end := range []ending{deadEnd, solution} {
		p.badge(at, end)
		p.write(at.Add(vg.Point{X: 9}), draw.XLeft, 10, text.Plural(ends[end], [...]string{deadEnd: "dead end", solution: "solution"}[end]))
		at.X += 90
	}
	order := ", visited from left to right"
	if p.Cut {
		order = " so far; the search goes on"
	}
	p.write(at, draw.XLeft, 10, text.Plural(len(p.nodes), "node")+order)
	caption := "Shaded squares are attacked."
	if len(p.problem.Blocked)+len(p.problem.Diagonals) > 0 {
		caption = "Shaded squares are attacked, and dark ones ruled out."
	}
	if slices.ContainsFunc(p.levels, func(l level) bool { return l.size == disc }) {
		caption += fmt.Sprintf(" Where a board does not fit, the number is the %s of its last queen.", other)
	}
	p.write(vg.Point{X: margin, Y: margin + 3}, draw.XLeft, 10, caption)
}

func (p painter) node(v *node) {
	box := p.box(v)
	middle := centre(box)
	if v.parent != nil {
		above, edge := p.box(v.parent), draw.LineStyle{Color: faint, Width: 0.6}
		if v.isSolved() {
			edge = draw.LineStyle{Color: endInk[solution], Width: 1.6}
		}
		p.page.StrokeLine2(edge, centre(above).X, above.Min.Y, middle.X, box.Max.Y)
	}
	outline := box.Path()
	if p.levels[len(v.queens)].size != disc {
		p.board(v, box)
	} else {
		outline = circle(middle, disc/2)
		if last := len(v.queens) - 1; last >= 0 {
			choice := v.queens[last].Col
			if p.byColumn {
				choice = v.queens[last].Row
			}
			p.write(middle.Add(vg.Point{Y: 0.8}), draw.XCenter, 8, fmt.Sprint(choice))
		}
	}
	p.page.SetLineStyle(draw.LineStyle{Color: endInk[v.end], Width: 0.7 + vg.Length(min(v.end, 1))})
	p.page.Stroke(outline)
	p.badge(vg.Point{X: middle.X, Y: box.Min.Y - 7}, v.end)
}

func (v *node) isSolved() bool {
	return v.end == solution || slices.ContainsFunc(v.children, (*node).isSolved)
}

func circle(at vg.Point, radius vg.Length) (path vg.Path) {
	path.Move(at.Add(vg.Point{X: radius}))
	path.Arc(at, radius, 0, 2*math.Pi)
	path.Close()
	return path
}

func (p painter) board(v *node, box vg.Rectangle) {
	n, queens := p.problem.N, slices.Concat(p.problem.Queens, v.queens)
	side := box.Size().X / vg.Length(n)
	for i := range n * n {
		s := board.Square{Row: i / n, Col: i % n}
		corner := box.Min.Add(vg.Point{X: vg.Length(s.Col) * side, Y: vg.Length(n-1-s.Row) * side})
		square := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})}
		switch {
		case slices.Contains(queens, s):
			p.page.SetColor(ink)
			p.page.Fill(circle(centre(square), side*0.38))
		case p.ruledOut(s):
			p.page.SetColor(shut)
			p.page.Fill(square.Path())
		case v.end != solution && slices.ContainsFunc(queens, s.Attacks):
			p.page.SetColor(attacked)
			p.page.Fill(square.Path())
		}
	}
	for i := 1; i < n; i++ {
		at, rule := box.Min.Add(vg.Point{X: side, Y: side}.Scale(vg.Length(i))), draw.LineStyle{Color: color.Gray{Y: 165}, Width: 0.3}
		p.page.StrokeLine2(rule, at.X, box.Min.Y, at.X, box.Max.Y)
		p.page.StrokeLine2(rule, box.Min.X, at.Y, box.Max.X, at.Y)
	}
}

// badge is a cross or a tick, so that the ends are told apart in grey too.
func (p painter) badge(at vg.Point, end ending) {
	style := draw.LineStyle{Color: endInk[end], Width: 1.5}
	to := func(x, y vg.Length) vg.Point { return at.Add(vg.Point{X: x, Y: y}) }
	switch end {
	case deadEnd:
		p.page.StrokeLines(style, []vg.Point{to(-3, -3), to(3, 3)}, []vg.Point{to(-3, 3), to(3, -3)})
	case solution:
		p.page.StrokeLines(style, []vg.Point{to(-4, 0), to(-1, -3), to(4, 3.5)})
	}
}
