package report

import (
	"cmp"
	"fmt"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/strategy"
)

// shortest stands in for a time too short to measure, which a log axis cannot show.
const shortest = 1e-6

// byStrategy groups the cells by strategy, and by goal, since the times for several do not compare.
func byStrategy(instances [][]cell) [][]cell {
	return groupBy(slices.Concat(instances...), func(c cell) string { return legendOf(c[0], false) })
}

func legendOf(r Run, oneGoal bool) string {
	if oneGoal {
		return string(r.Strategy)
	}
	return fmt.Sprint(r.Strategy, ", ", r.Goal)
}

func timedOut(c cell) bool {
	return slices.ContainsFunc(c, func(r Run) bool { return r.Status == experiment.Timeout })
}

func timeLabel(distinct []Run) string {
	if !oneGoal(distinct) {
		return "time (s)"
	}
	return "time to " + map[strategy.Goal]string{strategy.Solve: "solve", strategy.List: "list all boards", strategy.Count: "count"}[distinct[0].Goal] + " (s)"
}

// growth shows the median time against n, with a bar from the fastest run to the slowest.
func (f *figure) growth(r *Result, distinct []Run) {
	p := f.panel("board size n", timeLabel(distinct))
	// Strategies often time out at one size, and their marks are then piled up.
	piles := map[float64]int{}
	for i, cells := range byStrategy(cellsOf(r)) {
		var medians, timeouts plotter.XYs
		height := 0
		slices.SortStableFunc(cells, func(a, b cell) int { return a[0].N - b[0].N })
		for _, c := range cells {
			n, times := float64(c[0].N), c.times()
			if timedOut(c) {
				timeouts, height = append(timeouts, plotter.XY{X: n, Y: max(r.Settings.Timeout.Seconds(), shortest)}), max(height, piles[n])
			}
			if median := times.median(); finite(median) {
				medians = append(medians, plotter.XY{X: n, Y: max(median, shortest)})
			}
			if slowest := times.quantile(1); len(times) > 1 && finite(slowest) {
				bar(p, n, max(times[0], shortest), max(slowest, shortest), styleOf(i))
			}
		}
		f.label(legendOf(cells[0][0], oneGoal(distinct)), f.line(p, medians, styleOf(i))...)
		f.line(p, timeouts, styleOf(i).unanswered(height))
		for _, at := range timeouts {
			piles[at.X] = height + 1
		}
	}
	f.timeLimit(p, r, distinct)
	logarithmic(p)
}

// cactus shows how many instances each strategy answers within a time for each.
func (f *figure) cactus(r *Result, distinct []Run) {
	instances := cellsOf(r)
	p := f.panel(fmt.Sprintf("instances answered, of %d", len(instances)), timeLabel(distinct))
	for i, cells := range byStrategy(instances) {
		var points plotter.XYs
		for _, c := range cells {
			if median := c.times().median(); finite(median) {
				points = append(points, plotter.XY{Y: max(median, shortest)})
			}
		}
		slices.SortFunc(points, func(a, b plotter.XY) int { return cmp.Compare(a.Y, b.Y) })
		for j := range points {
			points[j].X = float64(j + 1)
		}
		f.label(legendOf(cells[0][0], oneGoal(distinct)), f.line(p, points, styleOf(i))...)
		if len(points) < len(cells) && slices.ContainsFunc(cells, timedOut) {
			f.line(p, plotter.XYs{{X: float64(len(points) + 1), Y: max(r.Settings.Timeout.Seconds(), shortest)}}, styleOf(i).unanswered(0))
		}
	}
	p.X.Min, p.X.Max = 0, float64(len(instances))
	f.timeLimit(p, r, distinct)
	logarithmic(p)
}

func (f *figure) timeLimit(p *gonum.Plot, r *Result, distinct []Run) {
	if timedOut(distinct) {
		level(p, max(r.Settings.Timeout.Seconds(), shortest))
		f.label("time-out at "+r.Settings.Timeout.String(), &plotter.Scatter{GlyphStyle: cross()})
	}
}

func level(p *gonum.Plot, y float64) { segment(p, p.X.Min, y, p.X.Max, y, guide()) }

// sweep shows the satisfiable share with its interval, and below it the effort, which peaks where the share falls.
func (f *figure) sweep(r *Result, distinct []Run) {
	all := curvesOf(r)
	unit := all[0].effortUnit()
	effortOf, least := func(p point) measurements { return p.effort }, 1.0
	if unit == "" || slices.ContainsFunc(all, func(c curve) bool { return c.effortUnit() != unit }) {
		unit, effortOf, least = "time (s)", func(p point) measurements { return p.times }, shortest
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
		var shares, medians, unanswered plotter.XYs
		for _, p := range c.Points {
			low, high := p.interval()
			bar(top, c.x(p), low, high, styleOf(i))
			if finite(p.share()) {
				shares = append(shares, plotter.XY{X: c.x(p), Y: p.share()})
			}
			if p.Unknown > 0 {
				unanswered = append(unanswered, plotter.XY{X: c.x(p), Y: float64(p.Unknown) / float64(p.samples())})
			}
			median, upper := max(effortOf(p).quantile(0.5), least), max(effortOf(p).quantile(0.9), least)
			if finite(median) {
				medians = append(medians, plotter.XY{X: c.x(p), Y: median})
			}
			if finite(upper) { // Among the time-outs, it gets no bar.
				bar(bottom, c.x(p), median, upper, styleOf(i))
			}
		}
		name := c.Fixed
		if slices.ContainsFunc(all, func(other curve) bool { return other.Points[0].Strategy != c.Points[0].Strategy }) {
			name += ", " + string(c.Points[0].Strategy)
		}
		f.label(name, f.line(top, shares, styleOf(i))...)
		f.line(top, unanswered, styleOf(i).unanswered(0))
		f.line(bottom, medians, styleOf(i))
		if half, _, _ := c.half(); finite(half) {
			halves = append(halves, half)
		}
	}
	if slices.ContainsFunc(distinct, func(r Run) bool { return !r.Answered() }) {
		f.label("share with no answer", &plotter.Scatter{GlyphStyle: cross()})
	}
	level(top, 0.5)
	top.Y.Min, top.Y.Max = 0, 1
	logarithmic(bottom)
	for _, half := range halves {
		for _, p := range f.panels {
			segment(p, half, p.Y.Min, half, p.Y.Max, guide())
		}
		f.label("half are satisfiable", &plotter.Line{LineStyle: guide()})
	}
}
