package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// mostCells is the most along a side. A larger board is shown in blocks, which also evens out the noise of samples.
const mostCells = 100

// A cell is a block of squares. Those that the givens settle stay out of its mean, and so off the scale.
type cell struct {
	boards, squares float64
	hasQueen        bool
}

type heatMap struct {
	n, edge int // edge is the fewest squares along a cell
	cells   [][]cell
	colors  palette.ColorMap
}

// HeatMap draws how many boards have a queen on each square.
func HeatMap(to io.Writer, format, title string, p board.Problem, boards [][]uint64) error {
	h := newHeatMap(p, boards)
	if !p.Rule.Classic() {
		title += "\n" + p.Rule.String()
	}
	main, key := NewPlot(title, "column", "row"), NewPlot("", "", "")
	main.Add(h)
	main.X.Min, main.X.Max, main.Y.Min, main.Y.Max = -0.5, float64(p.N)-0.5, -0.5, float64(p.N)-0.5
	lines := Ticks(0, float64(p.N-1), 1, 16)
	main.X.Tick.Marker, main.Y.Tick.Marker, main.Y.Scale = lines, lines, plot.InvertedScale{Normalizer: plot.LinearScale{}}
	main.X.Padding, main.Y.Padding = 0, 0
	leastStep := 1.0
	if key.Y.Label.Text = "boards with a queen on the square"; h.edge > 1 {
		leastStep = 1e-6 // A mean need not be whole.
		key.Y.Label.Text += fmt.Sprintf(", as a mean over blocks of about %d×%[1]d", h.edge)
	}
	key.Add(colorBar{h.colors})
	key.Y.Min, key.Y.Max = 0, h.colors.Max()
	key.HideX()
	key.Y.Tick.Marker = Ticks(0, h.colors.Max(), leastStep, 8)

	const side, keyWidth = 380, 22
	return Write(to, format, side+170+vg.Length(7*len(strconv.Itoa(int(h.colors.Max())))), side+90, func(page draw.Canvas) {
		page = WithinMargins(page)
		// Labels take their room first, so that the board comes out square.
		data := main.DataCanvas(page)
		frame := draw.Crop(page, 0, data.Size().Y-data.Size().X, 0, 0)
		main.Draw(frame)
		rest := draw.Crop(page, frame.Size().X+2*Margin, 0, data.Min.Y-page.Min.Y, data.Max.Y-page.Max.Y)
		key.Draw(draw.Crop(rest, 0, keyWidth-key.DataCanvas(rest).Size().X, 0, 0))
	})
}

func newHeatMap(p board.Problem, boards [][]uint64) heatMap {
	h := heatMap{n: p.N, edge: (p.N + mostCells - 1) / mostCells}
	h.cells = make([][]cell, p.N/h.edge)
	for i := range h.cells {
		h.cells[i] = make([]cell, len(h.cells))
	}
	at := func(s board.Square) *cell { return &h.cells[s.Row*len(h.cells)/p.N][s.Col*len(h.cells)/p.N] }
	for _, q := range p.Queens {
		at(q).hasQueen = true
	}
	g := remainder.Of(p)
	for i, row := range g.Rows {
		for j, col := range g.Cols {
			if c := at(g.Square(i, j)); g.IsOpen(i, j) {
				c.boards, c.squares = c.boards+float64(boards[row][col]), c.squares+1
			}
		}
	}
	top := 0.0
	for _, row := range h.cells {
		for _, c := range row {
			top = max(top, c.boards/max(c.squares, 1))
		}
	}
	// It darkens evenly, and so reads in grey and with colour blindness.
	dark, _ := moreland.NewLuminance([]color.Color{color.RGBA{45, 15, 75, 255}, color.RGBA{185, 55, 85, 255}, color.RGBA{250, 160, 70, 255}, color.RGBA{255, 252, 225, 255}})
	h.colors = palette.Reverse(dark)
	h.colors.SetMin(0)
	h.colors.SetMax(cmp.Or(top, 1) * (1 + 1e-9))
	return h
}

// Plot draws the cells, with their numbers where those fit.
func (h heatMap) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	border := func(i int) float64 { return float64((i*h.n+len(h.cells)-1)/len(h.cells)) - 0.5 }
	style := p.X.Tick.Label
	style.XAlign, style.YAlign = text.XCenter, text.YCenter
	width := x(border(1)) - x(border(0))
	numbered := h.edge == 1 && style.Width(strconv.Itoa(int(h.colors.Max()))+"0") < width
	for i, row := range h.cells {
		for j, cell := range row {
			var fill color.Color = color.Gray{Y: 190}
			label, mean := "", cell.boards/max(cell.squares, 1)
			if cell.squares > 0 {
				fill, _ = h.colors.At(mean) // It is on the scale.
			}
			if cell.hasQueen {
				label = "Q"
			} else if numbered && cell.squares > 0 {
				label = strconv.Itoa(int(mean))
			}
			// Cells overlap a little, or a viewer would show seams between them.
			const overlap = 0.3
			box := vg.Rectangle{Min: vg.Point{X: x(border(j)), Y: y(border(i+1)) - overlap}, Max: vg.Point{X: x(border(j+1)) + overlap, Y: y(border(i))}}
			c.SetColor(fill)
			c.Fill(box.Path())
			ink := style
			if ink.Font.Size = min(ink.Font.Size, width); mean > 0.55*h.colors.Max() {
				ink.Color = color.White
			}
			c.FillText(ink, box.Min.Add(box.Max).Scale(0.5), label)
		}
	}
}

// A colorBar is drawn in strips, since some viewers drop the image that gonum's own puts into an SVG.
type colorBar struct{ colors palette.ColorMap }

func (b colorBar) Plot(c draw.Canvas, _ *plot.Plot) {
	const strips = 100
	for i := range strips {
		strip := c.Rectangle // Each covers the upper part of the last, so that there are no seams.
		strip.Min.Y += c.Size().Y * vg.Length(i) / strips
		fill, _ := b.colors.At(b.colors.Max() * (float64(i) + 0.5) / strips)
		c.SetColor(fill)
		c.Fill(strip.Path())
	}
}
