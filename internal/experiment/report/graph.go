package report

import (
	"io"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/output/table"
)

// A graph is panels in rows, with one legend beside them.
type graph struct {
	panels          []*gonum.Plot
	legend          gonum.Legend
	labels, yLabels []string
	columns, marks  int
}

func (f *graph) panel(x, y string) *gonum.Plot {
	p := figure.NewPanel(x)
	// gonum makes room for a log axis's label in the wrong place, so we draw that label ourselves.
	f.yLabels = append(f.yLabels, y)
	p.X.Tick.Marker = gonum.TickerFunc(func(low, high float64) []gonum.Tick {
		return figure.Ticks(low, high, 1, 12/min(f.columns, 2))
	})
	f.panels = append(f.panels, p)
	return p
}

// shareAxes gives all panels the same ranges, and sets them side by side so that heights compare.
func (f *graph) shareAxes() {
	if f.columns = min(len(f.panels), 3); len(f.panels) == 4 {
		f.columns = 2
	}
	for _, p := range f.panels {
		for _, other := range f.panels {
			p.X.Min, p.X.Max = min(p.X.Min, other.X.Min), max(p.X.Max, other.X.Max)
			p.Y.Min, p.Y.Max = min(p.Y.Min, other.Y.Min), max(p.Y.Max, other.Y.Max)
		}
	}
}

// labelRowsOnce leaves the numbers of a shared y axis to the first panel of each row.
func (f *graph) labelRowsOnce() {
	for i, p := range f.panels {
		if i%f.columns > 0 && p.Y.Min < p.Y.Max {
			ticks := p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max)
			for i := range ticks {
				ticks[i].Label = only(!ticks[i].IsMinor(), " ") // With no label at all, it would lose its grid line.
			}
			p.Y.Tick.Marker = gonum.ConstantTicks(ticks)
		}
	}
}

// line adds a curve, and returns what stands for it in the legend.
func (f *graph) line(p *gonum.Plot, points plotter.XYs, s style) []gonum.Thumbnailer {
	line, marks := &plotter.Line{XYs: points, LineStyle: s.line}, &plotter.Scatter{GlyphStyle: s.mark}
	if f.marks += len(points); len(points) > 0 {
		// Marks would hide a long curve, so it has only some.
		const mostMarks = 25
		stride := (len(points) + mostMarks - 1) / mostMarks
		for i := (len(points) - 1) % stride; i < len(points); i += stride {
			marks.XYs = append(marks.XYs, points[i])
		}
		p.Add(line, marks)
	}
	return []gonum.Thumbnailer{line, marks}
}

func segment(p *gonum.Plot, x0, y0, x1, y1 float64, s draw.LineStyle) {
	p.Add(&plotter.Line{XYs: plotter.XYs{{X: x0, Y: y0}, {X: x1, Y: y1}}, LineStyle: s})
}

func bar(p *gonum.Plot, x, low, high float64, s style) {
	segment(p, x, low, x, high, draw.LineStyle{Color: s.line.Color, Width: 0.7})
}

func shortened(text string) string {
	const longest = 40
	if text = table.Printable(text); len([]rune(text)) > longest {
		return string([]rune(text)[:longest]) + "..."
	}
	return text
}

func (f *graph) label(text string, thumbnails ...gonum.Thumbnailer) {
	if text = shortened(text); !slices.Contains(f.labels, text) {
		f.labels = append(f.labels, text)
		f.legend.Add(text, thumbnails...)
	}
}

func (f *graph) write(to io.Writer, format string) error {
	rows := (len(f.panels) + f.columns - 1) / f.columns
	plotWidth := max(5.2, 2.6*vg.Length(f.columns)) * vg.Inch
	f.legend.TextStyle.Font.Size, f.legend.Top, f.legend.Left = figure.TextSize, true, true
	f.legend.ThumbnailWidth, f.legend.Padding = 34, 3
	legend := f.legend.Rectangle(draw.Canvas{}).Size()
	const widerFont = 1.25 // A viewer of SVG that lacks our font takes another.
	width := plotWidth + widerFont*legend.X + 3*figure.Margin
	height := max(vg.Length(1.8+1.9*float64(rows))*vg.Inch, legend.Y+2*figure.Margin)

	return figure.Write(to, format, width, height, func(page draw.Canvas) {
		f.paint(figure.WithinMargins(page), rows, plotWidth)
	})
}

func (f *graph) paint(page draw.Canvas, rows int, plotWidth vg.Length) {
	grid := make([][]*gonum.Plot, rows)
	for i := range rows * f.columns {
		var p *gonum.Plot
		if i < len(f.panels) {
			p = f.panels[i]
			p.X.Min, p.X.Max = f.panels[0].X.Min, f.panels[0].X.Max
		}
		grid[i/f.columns] = append(grid[i/f.columns], p)
	}
	layout := draw.Tiles{Rows: rows, Cols: f.columns, PadX: figure.Margin, PadY: figure.Margin}
	tiles := gonum.Align(grid, layout, draw.Crop(page, 2*figure.TextSize, plotWidth-page.Size().X, 0, 0))
	for i, p := range f.panels {
		tile := tiles[i/f.columns][i%f.columns]
		if p.Draw(tile); i%f.columns == 0 {
			upright := p.X.Label.TextStyle
			upright.Rotation, upright.XAlign, upright.YAlign = math.Pi/2, draw.XCenter, draw.YTop
			data := p.DataCanvas(tile)
			page.FillText(upright, vg.Point{X: page.Min.X, Y: data.Center().Y}, f.yLabels[i])
		}
	}
	f.legend.Draw(draw.Crop(page, plotWidth+figure.Margin, 0, 0, 0))
}
