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
	captionLine                              = 13
	usualWidth, leastWidth                   = 760, 400
	largestSquare, leastSquare, gap          = 12, 5, 6
	smallDisc, largeDisc                     = 13, 22 // for a node whose board does not fit: with one number, or two
)

var (
	ink, faint     = color.Gray{Y: 25}, color.Gray{Y: 130}
	attacked, shut = color.Gray{Y: 215}, color.Gray{Y: 95}
	guessInk       = color.RGBA{0, 114, 178, 255}
	endInk         = [...]color.Color{goesOn: faint, deadEnd: color.RGBA{213, 94, 0, 255}, solution: color.RGBA{0, 158, 115, 255}}
)

// A level is where the nodes of one depth are drawn.
type level struct {
	nodes     []*node
	top, size vg.Length // from the top of the page
	hasDiscs  bool
}

// Draw writes the tree in a format of package figure.
func (t *tree) Draw(to io.Writer, format string, end Ending) error {
	if end == NoSolution {
		t.current.leave()
	}
	n, disc := vg.Length(t.problem.N), vg.Length(largeDisc)
	if t.line != "" {
		disc = smallDisc
	}
	pitch := max(min(usualWidth/vg.Length(t.leaves), n*largestSquare+2*gap), disc+2)
	side := min(max(pitch-gap, n*leastSquare), n*largestSquare)
	var levels []level
	height := vg.Length(margin)
	for _, nodes := range t.levels() {
		l := level{nodes, height, side, t.problem.N > largestBoard}
		for i := 1; i < len(nodes); i++ {
			if vg.Length(nodes[i].x-nodes[i-1].x)*pitch < side+gap/2 {
				l.hasDiscs = true
			}
		}
		if l.hasDiscs {
			l.size = disc
		}
		levels, height = append(levels, l), height+l.size+edgeRoom
	}
	span := vg.Length(t.leaves-1) * pitch
	width := max(labelRoom+span+side+2*margin, leastWidth)
	captions := t.captions(levels)
	return figure.Write(to, format, width, height+captionRoom+vg.Length(len(captions)-1)*captionLine, func(page draw.Canvas) {
		p := painter{t, page, levels, pitch, (labelRoom + width - span) / 2, t.problem.RuledOut()}
		p.paint(captions, end)
	})
}

type painter struct {
	*tree
	page        draw.Canvas
	levels      []level
	pitch, left vg.Length
	ruledOut    func(board.Square) bool
}

func (p painter) box(v *node) vg.Rectangle {
	l := p.levels[v.depth]
	corner := vg.Point{X: p.left + vg.Length(v.x)*p.pitch - l.size/2, Y: p.page.Max.Y - l.top - l.size}
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: l.size, Y: l.size})}
}

func centre(r vg.Rectangle) vg.Point { return r.Min.Add(r.Size().Scale(0.5)) }

func (p painter) write(at vg.Point, align draw.XAlignment, size vg.Length, words string) {
	p.page.FillText(draw.TextStyle{Color: ink, Font: font.From(plot.DefaultFont, size), XAlign: align, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}, at, words)
}

// captions explain what the levels show, in one line for a textbook program.
func (t *tree) captions(levels []level) (captions []string) {
	hasBoards := slices.ContainsFunc(levels, func(l level) bool { return !l.hasDiscs })
	hasDiscs := slices.ContainsFunc(levels, func(l level) bool { return l.hasDiscs })
	shading := "Shaded squares are attacked."
	if t.line == "" || len(t.problem.Blocked)+len(t.problem.Diagonals) > 0 {
		shading = "Shaded squares are attacked, and dark ones ruled out."
	}
	if t.line != "" {
		if hasDiscs {
			other := map[string]string{"row": "column", "column": "row"}[t.line]
			shading += fmt.Sprintf(" Where a board does not fit, the number is the %s of its last queen.", other)
		}
		return []string{shading}
	}
	if hasBoards {
		captions = append(captions, shading, "A blue queen is the node's guess, and a ring a queen that it forces.")
	}
	if hasDiscs {
		captions = append(captions, "Where a board does not fit, the numbers are the row and column of its first step.")
	}
	if slices.ContainsFunc(t.nodes, func(v *node) bool { return v.isForced }) {
		captions = append(captions, "A dashed edge leads to what is forced once the guesses have been tried.")
	}
	return captions
}

func (p painter) paint(captions []string, end Ending) {
	for depth, l := range p.levels[1:] {
		label := fmt.Sprint(p.line, " ", depth)
		if p.line == "" {
			label = fmt.Sprint("depth ", depth+1)
		}
		p.write(vg.Point{X: margin, Y: centre(p.box(l.nodes[0])).Y}, draw.XLeft, 10, label)
	}
	var ends [len(endInk)]int
	for _, v := range p.nodes {
		ends[v.end]++
		p.node(v)
	}
	at := vg.Point{X: margin + 4, Y: captionRoom - margin + vg.Length(len(captions)-1)*captionLine}
	for _, end := range []ending{deadEnd, solution} {
		p.badge(at, end)
		p.write(at.Add(vg.Point{X: 9}), draw.XLeft, 10, text.Plural(ends[end], [...]string{deadEnd: "dead end", solution: "solution"}[end]))
		at.X += 90
	}
	order := ", visited from left to right"
	if end == GoesOn {
		order = " so far; the search goes on"
	}
	p.write(at, draw.XLeft, 10, text.Plural(len(p.nodes), "node")+order)
	for i, caption := range captions {
		p.write(vg.Point{X: margin, Y: margin + 3 + vg.Length(len(captions)-1-i)*captionLine}, draw.XLeft, 10, caption)
	}
}

func (p painter) node(v *node) {
	box := p.box(v)
	middle := centre(box)
	if v.parent != nil {
		above, edge := p.box(v.parent), draw.LineStyle{Color: faint, Width: 0.6}
		if v.isSolved() {
			edge = draw.LineStyle{Color: endInk[solution], Width: 1.6}
		}
		if v.isForced {
			edge.Dashes = []vg.Length{3, 2}
		}
		p.page.StrokeLine2(edge, centre(above).X, above.Min.Y, middle.X, box.Max.Y)
	}
	outline := box.Path()
	if l := p.levels[v.depth]; !l.hasDiscs {
		p.board(v, box)
	} else {
		outline = circle(middle, (l.size-1)/2)
		p.write(middle.Add(vg.Point{Y: 0.8}), draw.XCenter, 8, v.label)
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
	n, isAttacked := p.problem.N, attackedBy(p.problem, v.queens)
	side := box.Size().X / vg.Length(n)
	for i := range n * n {
		s := board.Square{Row: i / n, Col: i % n}
		corner := box.Min.Add(vg.Point{X: vg.Length(s.Col) * side, Y: vg.Length(n-1-s.Row) * side})
		square := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})}
		switch {
		case slices.Contains(v.queens, s):
			p.queen(v, s, centre(square), side*0.38)
		case p.ruledOut(s), v.end != solution && !isAttacked(s) && slices.Contains(v.ruledOut, s):
			p.page.SetColor(shut)
			p.page.Fill(square.Path())
		case v.end != solution && isAttacked(s):
			p.page.SetColor(attacked)
			p.page.Fill(square.Path())
		}
	}
	for i := 1; i < n; i++ {
		at, rule := box.Min.Add(vg.Point{X: side, Y: side}.Scale(vg.Length(i))), draw.LineStyle{Color: color.Gray{Y: 165}, Width: 0.3}
		p.page.StrokeLine2(rule, at.X, box.Min.Y, at.X, box.Max.Y)
		p.page.StrokeLine2(rule, box.Min.X, at.Y, box.Max.X, at.Y)
	}
	if p.problem.Rule.Regions != nil {
		p.borders(box)
	}
}

func (p painter) queen(v *node, s board.Square, at vg.Point, radius vg.Length) {
	isNew := p.line == "" && slices.Index(v.queens, s) >= v.inherited
	switch {
	case isNew && slices.Contains(v.guess, s):
		p.page.SetColor(guessInk)
	case isNew:
		p.page.SetLineStyle(draw.LineStyle{Color: ink, Width: radius * 0.4})
		p.page.Stroke(circle(at, radius*0.75))
		return
	default:
		p.page.SetColor(ink)
	}
	p.page.Fill(circle(at, radius))
}

// borders draws those between regions.
func (p painter) borders(box vg.Rectangle) {
	n, regionOf := p.problem.N, p.problem.Rule.Regions.Of
	side, style := box.Size().X/vg.Length(n), draw.LineStyle{Color: ink, Width: 0.7}
	for i := range n * n {
		s := board.Square{Row: i / n, Col: i % n}
		left, top := box.Min.X+vg.Length(s.Col)*side, box.Max.Y-vg.Length(s.Row)*side
		if s.Row > 0 && regionOf(s) != regionOf(board.Square{Row: s.Row - 1, Col: s.Col}) {
			p.page.StrokeLine2(style, left, top, left+side, top)
		}
		if s.Col > 0 && regionOf(s) != regionOf(board.Square{Row: s.Row, Col: s.Col - 1}) {
			p.page.StrokeLine2(style, left, top, left, top-side)
		}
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
