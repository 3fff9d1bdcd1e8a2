package trace

import (
	"fmt"
	"io"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// maxSpans is more than a picture has columns of dots.
const maxSpans = 2048

// A curve is the energy against the steps. Of a long search it keeps the extremes of each span of steps, so that no peak is lost.
type curve struct {
	title string
	spans []span
	width int // of a span, in steps
	last  plotter.XY
	steps int
}

type span struct{ low, high plotter.XY }

func (s span) with(later span) span {
	if later.low.Y < s.low.Y {
		s.low = later.low
	}
	if later.high.Y > s.high.Y {
		s.high = later.high
	}
	return s
}

func newCurve(r *strategy.Recipe) *curve {
	return &curve{title: fmt.Sprintf("%s at n=%d", r.Spec, r.Problem.N), width: 1}
}

func (c *curve) Add(e event.Event) error {
	if c.steps == maxSpans*c.width {
		for i := range maxSpans / 2 {
			c.spans[i] = c.spans[2*i].with(c.spans[2*i+1])
		}
		c.spans, c.width = c.spans[:maxSpans/2], 2*c.width
	}
	i := c.steps / c.width
	c.steps++
	c.last = plotter.XY{X: float64(c.steps), Y: float64(e.Energy)}
	if step := (span{c.last, c.last}); i == len(c.spans) {
		c.spans = append(c.spans, step)
	} else {
		c.spans[i] = c.spans[i].with(step)
	}
	return nil
}

func (c *curve) points() (points plotter.XYs) {
	for _, s := range c.spans {
		if s.low.X < s.high.X {
			points = append(points, s.low, s.high)
		} else {
			points = append(points, s.high, s.low)
		}
	}
	return append(points, c.last)
}

func (c *curve) Draw(to io.Writer, format string, end Ending) error {
	const width, height = 560, 320
	line, err := plotter.NewLine(c.points())
	if err != nil {
		return err
	}
	line.Color, line.StepStyle = guessInk, plotter.PostStep
	p := figure.NewPanel("step")
	p.Title.Text = fmt.Sprintf("%s: %s after %s", c.title, end, text.Plural(c.steps, "step"))
	p.Y.Label.Text = "energy: conflicts on the board"
	p.Add(line)
	p.X.Min, p.X.Max = 0, max(p.X.Max, 1)*1.03 // The last label needs room.
	p.Y.Min, p.Y.Max = 0, max(p.Y.Max, 1)
	p.X.Tick.Marker, p.Y.Tick.Marker = figure.Ticks(0, p.X.Max, 1, 8), figure.Ticks(0, p.Y.Max, 1, 8)
	return figure.Write(to, format, width, height, func(page draw.Canvas) { p.Draw(figure.WithinMargins(page)) })
}
