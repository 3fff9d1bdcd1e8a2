package report

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/figure"
)

// timelines shows the boards found against time, in a panel for each instance. A strategy is shown by its median run.
func (f *graph) timelines(instances [][]cell) error {
	const mostPanels = 12
	if len(instances) > mostPanels {
		return fmt.Errorf("--metric boards draws a panel for each instance, up to %d; 'nqueens report --where' picks some", mostPanels)
	}
	f.caption = "The boards found against time, in the median run of each strategy."
	var legends []string
	stopped := false
	for _, cells := range instances {
		p := f.panel("time (s)", "boards found")
		if p.Title.Text = shortened(cells[0][0].Title()); cells[0][0].Sized {
			p.Title.Text = "n = " + p.Title.Text
		}
		for _, c := range cells {
			slices.SortFunc(c, func(a, b Run) int { // Runs that were stopped differ only in how far they got.
				x, _ := a.BoardsFound.Float64()
				y, _ := b.BoardsFound.Float64()
				return cmp.Or(cmp.Compare(y, x), cmp.Compare(a.Seconds(), b.Seconds()))
			})
			r, points := c[len(c)/2], plotter.XYs{}
			for _, at := range timelineOf(r) {
				points = append(points, plotter.XY{X: max(at[0], shortest), Y: at[1]})
			}
			if r.Agrees == experiment.Disputed {
				continue
			}
			if len(points) == 0 {
				f.label(string(r.Strategy) + ": no board")
				continue
			}
			if !slices.Contains(legends, string(r.Strategy)) {
				legends = append(legends, string(r.Strategy))
			}
			f.label(string(r.Strategy), f.line(p, points, styleOf(slices.Index(legends, string(r.Strategy))))...)
			if !r.Answered() {
				stopped = true
				p.Add(&plotter.Scatter{XYs: points[len(points)-1:], GlyphStyle: cross(color.Black)})
			}
		}
	}
	if legends == nil {
		return errors.New("no run has found a board to plot; an engine that counts without listing tells them only in whole pieces, so try --task all")
	}
	if stopped {
		f.label("stopped", crossKey())
	}
	f.shareAxes()
	for _, p := range f.panels {
		figure.Logarithmic(&p.X)
		p.X.Tick.Marker = fewerLabels(p.X, 8/min(f.columns, 2))
		figure.Logarithmic(&p.Y)
	}
	f.labelRowsOnce()
	return nil
}

// timelineOf gives a run that has none, such as a search for one board, just its end.
func timelineOf(r Run) [][2]float64 {
	if boards, _ := r.Result.Float64(); r.Timeline == "" && boards > 0 {
		return [][2]float64{{r.Seconds(), boards}}
	}
	return r.Timeline.Points()
}
