package cli

import (
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// progress shows a bar on a terminal once work has gone on for a second.
// A nil *progress shows nothing.
type progress struct {
	label    string
	terminal *os.File
	started  time.Time

	mu         sync.Mutex  // guards the rest
	timer      *time.Timer // nil once it has stopped
	pass       time.Time   // when done last started from, and where
	from, done float64
	width      int // of the line that is shown
}

// startProgress returns the function that moves the bar. Any output takes the bar away.
func (c *call) startProgress(label string) func(done float64) {
	c.bar.stop()
	if c.flags.quiet || !isTerminal(c.stderr) {
		return func(float64) {}
	}
	p := &progress{label: label, terminal: c.stderr.(*os.File), started: time.Now()}
	p.mu.Lock()
	defer p.mu.Unlock()
	c.bar, p.timer = p, time.AfterFunc(time.Second, p.draw)
	return p.set
}

func (p *progress) set(done float64) {
	if !p.mu.TryLock() { // Work does not wait for a terminal, which may be paused.
		return
	}
	defer p.mu.Unlock()
	if p.done == 0 || done < p.done {
		p.pass, p.from = time.Now(), done
	}
	p.done = done
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	status := time.Since(p.started).Round(time.Second).String()
	if p.done > p.from {
		left := time.Since(p.pass).Seconds() * (1 - p.done) / (p.done - p.from)
		status = fmt.Sprintf("%.0f%%  %s, about %s left", math.Floor(100*p.done), status, roughly(left))
	}
	const steps = 28
	line := fmt.Sprintf("%s [%-*s] %s", p.label, steps, strings.Repeat("=", max(int(steps*p.done), 0)), status)
	line = runewidth.FillRight(line, p.width)
	if columns, _, _ := term.GetSize(int(p.terminal.Fd())); columns > 0 { // A line that wraps cannot be drawn over.
		line = runewidth.Truncate(line, columns-1, "")
	}
	p.width = runewidth.StringWidth(line)
	_, _ = fmt.Fprint(p.terminal, "\r", line, "\r")
	p.timer.Reset(200 * time.Millisecond)
}

func (p *progress) stop() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.terminal, "\r%*s\r", p.width, "")
	}
	p.timer, p.width = nil, 0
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
