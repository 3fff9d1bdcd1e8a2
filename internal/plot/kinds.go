package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/experiment"
)

// shortest stands in for a time too short to measure, which a log axis cannot show.
const shortest = 1e-6

// curves groups the cells by strategy, and by task if there are several, whose times do not compare.
func curves(r *experiment.Result) (names []string, cells map[string][]experiment.Cell) {
	tasks := slices.ContainsFunc(r.Runs, func(run experiment.Run) bool { return run.Task != r.Runs[0].Task })
	cells = map[string][]experiment.Cell{}
	for _, c := range slices.Concat(experiment.Cells(r.Runs)...) {
		name := string(c[0].Strategy)
		if tasks {
			name += ", " + string(c[0].Task)
		}
		if cells[name] == nil {
			names = append(names, name)
		}
		cells[name] = append(cells[name], c)
	}
	return names, cells
}

func timedOut(c experiment.Cell) bool {
	return slices.ContainsFunc(c, func(r experiment.Run) bool { return r.Status == experiment.Timeout })
}

func timeLabel(r *experiment.Result) string {
	task := r.Runs[0].Task
	if slices.ContainsFunc(r.Runs, func(run experiment.Run) bool { return run.Task != task }) {
		return "time (s)"
	}
	return "time to " + map[experiment.Task]string{experiment.Solve: "solve", experiment.All: "list all boards", experiment.Count: "count"}[task] + " (s)"
}

// growth shows the median time against n, with a bar from the fastest run to the slowest.
func (f *figure) growth(r *experiment.Result) {
	p := f.panel("board size n", timeLabel(r))
	// Strategies often time out at one size, and their marks are then piled up.
	piles := map[float64]int{}
	stacked := func(timeouts plotter.XYs) (height int) {
		for _, at := range timeouts {
			height = max(height, piles[at.X])
		}
		for _, at := range timeouts {
			piles[at.X] = height + 1
		}
		return height
	}
	names, cells := curves(r)
	for i, name := range names {
		var medians, lows, timeouts plotter.XYs
		var highs []float64
		slices.SortStableFunc(cells[name], func(a, b experiment.Cell) int { return a[0].N - b[0].N })
		for _, c := range cells[name] {
			n, times := float64(c[0].N), c.Times()
			if timedOut(c) {
				timeouts = append(timeouts, plotter.XY{X: n, Y: max(r.Settings.Timeout.Seconds(), shortest)})
			}
			if median := times.Median(); !math.IsInf(median, 0) {
				medians = append(medians, plotter.XY{X: n, Y: max(median, shortest)})
			}
			if slowest := times.Quantile(1); len(times) > 1 && !math.IsInf(slowest, 0) {
				lows, highs = append(lows, plotter.XY{X: n, Y: max(times[0], shortest)}), append(highs, max(slowest, shortest))
			}
		}
		f.ranges(p, lows, highs, styleOf(i))
		f.label(name, f.line(p, medians, styleOf(i))...)
		f.line(p, timeouts, styleOf(i).unanswered(stacked(timeouts)))
	}
	f.timeLimit(p, r)
	logarithmic(p)
}

// cactus shows how many instances each strategy answers within a time for each.
func (f *figure) cactus(r *experiment.Result) {
	p := f.panel(fmt.Sprintf("instances answered, of %d", len(experiment.Cells(r.Runs))), timeLabel(r))
	names, cells := curves(r)
	for i, name := range names {
		var points plotter.XYs
		for _, c := range cells[name] {
			if median := c.Times().Median(); !math.IsInf(median, 0) {
				points = append(points, plotter.XY{Y: max(median, shortest)})
			}
		}
		slices.SortFunc(points, func(a, b plotter.XY) int { return cmp.Compare(a.Y, b.Y) })
		for j := range points {
			points[j].X = float64(j + 1)
		}
		f.label(name, f.line(p, points, styleOf(i))...)
		if len(points) < len(cells[name]) && slices.ContainsFunc(cells[name], timedOut) {
			f.line(p, plotter.XYs{{X: float64(len(points) + 1), Y: max(r.Settings.Timeout.Seconds(), shortest)}}, styleOf(i).unanswered(0))
		}
	}
	p.X.Min, p.X.Max = 0, float64(len(experiment.Cells(r.Runs)))
	f.timeLimit(p, r)
	logarithmic(p)
}

func (f *figure) timeLimit(p *gonum.Plot, r *experiment.Result) {
	if timedOut(r.Runs) {
		level(p, max(r.Settings.Timeout.Seconds(), shortest))
		f.label("time-out at "+r.Settings.Timeout.String(), &plotter.Scatter{GlyphStyle: cross()})
	}
}

func level(p *gonum.Plot, y float64) {
	p.Add(&plotter.Line{XYs: plotter.XYs{{X: p.X.Min, Y: y}, {X: p.X.Max, Y: y}}, LineStyle: guide()})
}

// sweep shows the satisfiable share with its interval, and below it the effort, which peaks where the share falls.
func (f *figure) sweep(r *experiment.Result) {
	all := r.Curves()
	unit := all[0].EffortUnit()
	effortOf, least := experiment.Point.Effort, 1.0
	if unit == "" || slices.ContainsFunc(all, func(c experiment.Curve) bool { return c.EffortUnit() != unit }) {
		unit, effortOf, least = "time (s)", experiment.Point.Times, shortest
	}
	axis := "board size n"
	if all[0].Axis == "m" {
		axis = cmp.Or(map[string]string{
			"completion": "queens placed", "blocked": "squares blocked", "diagonals": "diagonals excluded",
		}[r.Settings.Sweep.Family], "givens") + " m"
	}
	top, bottom := f.panel("", "satisfiable share, 95% interval"), f.panel(axis, "median "+unit+", bar to 90%")
	var halves []float64
	for i, c := range all {
		var shares, lows, medians, unanswered plotter.XYs
		var highs, uppers []float64
		for _, p := range c.Points {
			low, high := p.Interval()
			lows, highs = append(lows, plotter.XY{X: c.X(p), Y: low}), append(highs, high)
			if !math.IsNaN(p.Share()) {
				shares = append(shares, plotter.XY{X: c.X(p), Y: p.Share()})
			}
			if p.Unknown > 0 {
				unanswered = append(unanswered, plotter.XY{X: c.X(p), Y: float64(p.Unknown) / float64(len(p.Runs))})
			}
			if effort := effortOf(p); !math.IsInf(effort.Quantile(0.5), 0) {
				upper := effort.Quantile(0.9)
				if math.IsInf(upper, 0) { // It is among the time-outs, and gets no bar.
					upper = effort.Quantile(0.5)
				}
				medians, uppers = append(medians, plotter.XY{X: c.X(p), Y: max(effort.Quantile(0.5), least)}), append(uppers, max(upper, least))
			}
		}
		name := c.Fixed
		if slices.ContainsFunc(all, func(other experiment.Curve) bool { return other.Points[0].Strategy != c.Points[0].Strategy }) {
			name += ", " + string(c.Points[0].Strategy)
		}
		f.ranges(top, lows, highs, styleOf(i))
		f.label(name, f.line(top, shares, styleOf(i))...)
		f.line(top, unanswered, styleOf(i).unanswered(0))
		f.ranges(bottom, medians, uppers, styleOf(i))
		f.line(bottom, medians, styleOf(i))
		if half, _, _ := c.Half(); !math.IsNaN(half) {
			halves = append(halves, half)
		}
	}
	if slices.ContainsFunc(r.Runs, func(r experiment.Run) bool { return !r.Answered() }) {
		f.label("share with no answer", &plotter.Scatter{GlyphStyle: cross()})
	}
	level(top, 0.5)
	top.Y.Min, top.Y.Max = 0, 1
	logarithmic(bottom)
	for _, half := range halves {
		for _, p := range f.panels {
			p.Add(&plotter.Line{XYs: plotter.XYs{{X: half, Y: p.Y.Min}, {X: half, Y: p.Y.Max}}, LineStyle: guide()})
		}
		f.label("half are satisfiable", &plotter.Line{LineStyle: guide()})
	}
}
