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

// A graph is panels in rows, with one legend.
type graph struct {
	panels          []*gonum.Plot
	legend          *figure.Legend
	labels, yLabels []string
	columns, marks  int
	// caption says how to read the graph, where it stands in a page.
	caption string
	// narrow keeps to the width of a phone: two panels in a row at most, and the legend below them.
	narrow bool
	// square makes the axes of a panel equally long.
	square bool
	// headroom is what each panel needs above its axes.
	headroom vg.Length
}

func newGraph(narrow bool) *graph {
	return &graph{legend: figure.NewLegend(), columns: 1, narrow: narrow}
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
	f.columns = min(len(f.panels), 3)
	if f.narrow || len(f.panels) == 4 {
		f.columns = min(f.columns, 2)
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
			ticks := slices.Clone(p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max))
			for i := range ticks {
				ticks[i].Label = only(!ticks[i].IsMinor(), " ") // With no label at all, it would lose its grid line.
			}
			p.Y.Tick.Marker = gonum.ConstantTicks(ticks)
		}
	}
}

// fewerLabels returns the ticks of an axis with so many numbers at most, which then do not touch.
func fewerLabels(axis gonum.Axis, most int) gonum.ConstantTicks {
	ticks := slices.Clone(axis.Tick.Marker.Ticks(axis.Min, axis.Max))
	var labelled []*gonum.Tick
	for i := range ticks {
		if !ticks[i].IsMinor() {
			labelled = append(labelled, &ticks[i])
		}
	}
	stride := (len(labelled) + most - 1) / most
	for i, tick := range labelled {
		if i%stride > 0 {
			tick.Label = " " // With no label at all, it would lose its grid line.
		}
	}
	return ticks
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

func (f *graph) rows() int { return (len(f.panels) + f.columns - 1) / f.columns }

// size returns the room for all the panels.
func (f *graph) size() vg.Point {
	rows, columns := vg.Length(f.rows()), vg.Length(f.columns)
	width := max(5.2, 2.6*columns) * vg.Inch
	if f.square {
		return vg.Point{X: width, Y: rows * (width/columns + figure.Margin)}
	}
	return vg.Point{X: width, Y: (1.8+1.9*rows)*vg.Inch + rows*f.headroom - 2*figure.Margin}
}

func (f *graph) write(to io.Writer, format string) error {
	const gap = figure.Margin
	panels, legend := f.size(), f.legend.Size()
	// The legend's offset is from the top left.
	whole, offset := vg.Point{X: panels.X + gap + legend.X, Y: max(panels.Y, legend.Y)}, vg.Point{X: panels.X + gap}
	if f.narrow {
		whole = vg.Point{X: max(panels.X, legend.X), Y: panels.Y + gap + legend.Y}
		offset = vg.Point{X: (whole.X - legend.X) / 2, Y: panels.Y + gap}
	}
	return figure.Write(to, format, whole.X+2*figure.Margin, whole.Y+2*figure.Margin, func(page draw.Canvas) {
		page = figure.WithinMargins(page)
		f.paint(draw.Crop(page, 0, panels.X-whole.X, whole.Y-panels.Y, 0))
		f.legend.Draw(draw.Crop(page, offset.X, 0, 0, -offset.Y))
	})
}

func (f *graph) paint(page draw.Canvas) {
	rows := f.rows()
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
	tiles := gonum.Align(grid, layout, draw.Crop(page, 2*figure.TextSize, 0, 0, 0))
	for i, p := range f.panels {
		tile := tiles[i/f.columns][i%f.columns]
		if f.square {
			data := p.DataCanvas(tile).Size()
			side := min(data.X, data.Y)
			tile = draw.Crop(tile, 0, side-data.X, data.Y-side, 0)
		}
		p.Draw(tile)
		if i%f.columns == 0 {
			upright := p.X.Label.TextStyle
			upright.Rotation, upright.XAlign, upright.YAlign = math.Pi/2, draw.XCenter, draw.YTop
			data := p.DataCanvas(tile)
			page.FillText(upright, vg.Point{X: page.Min.X, Y: data.Center().Y}, f.yLabels[i])
		}
	}
}
