package cli

import (
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// progress shows a bar on a terminal once work has gone on for a second.
// A nil *progress shows nothing.
type progress struct {
	label   string
	started time.Time
	done    atomic.Uint64 // the bits of a float64 from 0 to 1
	timer   *time.Timer

	mu   sync.Mutex // guards the rest
	pass time.Time  // when done last started from, and where
	from float64
	hide func()
	over bool
}

// startProgress returns the function that moves the bar. Any output takes the bar away.
func (c *call) startProgress(label string) func(done float64) {
	c.bar.stop()
	if c.flags.quiet || !isTerminal(c.stderr) {
		return func(float64) {}
	}
	p := &progress{label: label, started: time.Now()}
	p.timer = time.AfterFunc(time.Second, func() { p.show(c.stderr) })
	c.bar = p
	return p.set
}

func (p *progress) share() float64 { return math.Float64frombits(p.done.Load()) }

func (p *progress) set(done float64) {
	if before := math.Float64frombits(p.done.Swap(math.Float64bits(done))); before == 0 || done < before {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.pass, p.from = time.Now(), done
	}
}

func (p *progress) status(decor.Statistics) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := time.Since(p.started).Round(time.Second).String()
	if done := p.share(); done > p.from {
		left := time.Since(p.pass).Seconds() * (1 - done) / (done - p.from)
		status = fmt.Sprintf("%.0f%%  %s, about %s left", math.Floor(100*done), status, roughly(left))
	}
	return status
}

func (p *progress) show(terminal io.Writer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.over {
		return
	}
	const steps = 1000
	filler := mpb.BarStyle().Build()
	fill := mpb.BarFillerFunc(func(w io.Writer, s decor.Statistics) error {
		s.Total, s.Current = steps, int64(steps*p.share())
		return filler.Fill(w, s)
	})
	container := mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(30))
	bar, err := container.Add(0, fill, mpb.PrependDecorators(decor.Name(p.label)), mpb.AppendDecorators(decor.Any(p.status)))
	if err != nil { // The work goes on without a bar.
		return
	}
	p.hide = func() {
		bar.Abort(true)
		container.Wait()
	}
}

func (p *progress) stop() {
	if p == nil {
		return
	}
	p.timer.Stop()
	p.mu.Lock()
	hide := p.hide
	p.hide, p.over = nil, true
	p.mu.Unlock()
	if hide != nil {
		hide()
	}
}

// roughly writes seconds in the largest unit that suits them.
func roughly(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365.25 * 86400
	switch {
	case seconds < 2*minute:
		return fmt.Sprintf("%.3g s", seconds)
	case seconds < 2*hour:
		return fmt.Sprintf("%.3g min", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.3g hours", seconds/hour)
	case seconds < 2*year:
		return fmt.Sprintf("%.3g days", seconds/day)
	}
	return fmt.Sprintf("%.3g years", seconds/year)
}
