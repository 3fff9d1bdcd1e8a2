//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/nqueens/nqueens/internal/experiment/report"
)

// A lab builds programs and inputs in a scratch directory, and times them.
type lab struct {
	dir     string
	rounds  int
	failure error
	data    string
	// Peers that the user has built.
	millionQueens, kluev, colorSplit string
	// slow has the costs of work that is too long to be done twice.
	slow map[string]cost
}

type command []string

// A side prepares the commands whose times are added up for one side of a ratio.
type side func() ([]command, error)

// A benchmark is one row of the results.
type benchmark struct {
	group, name, against string
	ours, theirs         side
	// parts stand in for both: ours is the slowest of them, and theirs the mean.
	parts []side
	// rivals stand in for theirs, which is the quickest of them to answer. Ours may take three times that, and 100 ms.
	rivals []side
	// speedup is the least that theirs ÷ ours should be, and memory the most bytes that ours should take.
	speedup float64
	memory  int64
	// sameOutput says that both sides print the same, which is then checked.
	sameOutput bool
	// scale, if set, turns the times of two samples into those of the whole work.
	scale func(ours, theirs *cost) error
}

// unavailable says why a case cannot be measured on this machine.
type unavailable string

func (u unavailable) Error() string { return string(u) }

type cost struct {
	time   time.Duration
	memory int64
	output string // its first and last bytes
	notes  string // standard error
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l *lab) measure(b benchmark) []string {
	if b.rivals != nil {
		return l.measureAgainstRivals(b)
	}
	costs, err := l.race(append(b.parts, b.ours, b.theirs)...)
	if err == nil && b.parts != nil {
		var slowest, mean cost
		for _, c := range costs {
			slowest.time, mean.time = max(slowest.time, c.time), mean.time+c.time/time.Duration(len(costs))
		}
		costs = []cost{slowest, mean}
	}
	if err == nil && b.sameOutput && costs[0].output != costs[1].output {
		err = fmt.Errorf("the outputs differ: %q and %q", costs[0].output, costs[1].output)
	}
	if err == nil && b.scale != nil {
		err = b.scale(&costs[0], &costs[1])
	}
	var targets, results []string
	if b.speedup > 0 {
		targets = append(targets, ratio(b.speedup))
	}
	if b.memory > 0 {
		targets = append(targets, megabytes(b.memory))
	}
	row := []string{b.name, b.against, "", "", "", strings.Join(targets, ", ")}
	if err != nil {
		if _, ok := errors.AsType[unavailable](err); !ok {
			l.failure = errors.Join(l.failure, fmt.Errorf("%s: %w", b.name, err))
		}
		row[4] = "not measured: " + err.Error()
		return row
	}
	met := b.memory == 0 || costs[0].memory <= b.memory
	for i, c := range costs {
		row[2+i] = report.Duration(c.time.Seconds())
	}
	if len(costs) > 1 {
		speedup := costs[1].time.Seconds() / costs[0].time.Seconds()
		results, met = append(results, ratio(speedup)), met && speedup >= b.speedup
	}
	if b.memory > 0 {
		results = append(results, megabytes(costs[0].memory))
	}
	if row[4] = strings.Join(results, ", "); !met {
		row[5] += " (missed)"
	}
	return row
}

func ratio(speedup float64) string {
	if speedup < 1 {
		return fmt.Sprintf("%.3gx the time", 1/speedup)
	}
	return fmt.Sprintf("%.3gx as fast", speedup)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }

// race lets the sides take turns, and returns each one's least time and most memory.
func (l *lab) race(sides ...side) ([]cost, error) {
	var work [][]command
	for _, s := range sides {
		if s != nil {
			commands, err := s()
			if err != nil {
				return nil, err
			}
			work = append(work, commands)
		}
	}
	best := make([]cost, len(work))
	for round := range l.rounds {
		for i, commands := range work {
			c, err := l.runOrRecall(commands)
			if err != nil {
				return nil, err
			}
			if c.memory = max(c.memory, best[i].memory); round > 0 {
				c.time = min(c.time, best[i].time)
			}
			best[i] = c
		}
	}
	return best, nil
}

// runOrRecall does work of over a minute only once, whatever the rounds and however many rows show it.
func (l *lab) runOrRecall(commands []command) (c cost, err error) {
	key := fmt.Sprint(commands)
	c, known := l.slow[key]
	if !known {
		if c, err = l.run(commands...); c.time > time.Minute {
			l.slow[key] = c
		}
	}
	return c, err
}

// run runs the commands one after another, each with a time limit.
func (l *lab) run(commands ...command) (total cost, err error) {
	const limit = time.Hour
	output, err := os.Create(l.path("output"))
	if err != nil {
		return total, err
	}
	defer func() { _ = output.Close() }()
	for _, c := range commands {
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		var stderr bytes.Buffer
		process := exec.CommandContext(ctx, c[0], c[1:]...)
		process.Stdout, process.Stderr = output, &stderr
		start := time.Now()
		err := process.Run()
		total.time += time.Since(start)
		cancel()
		if errors.Is(err, exec.ErrNotFound) {
			return total, unavailable(c[0] + " is not installed")
		}
		// SAT solvers answer with 10, 20 or 30, and we say "no solution" with 1.
		answers := []int{0, 10, 20, 30}
		if c[0] == l.path("nqueens") {
			answers = []int{0, 1}
		}
		if !slices.Contains(answers, process.ProcessState.ExitCode()) {
			return total, fmt.Errorf("%v: %w: %s", c, err, stderr.String())
		}
		total.memory, total.notes = max(total.memory, peakMemory(process.ProcessState)), stderr.String()
	}
	total.output = ends(output)
	return total, nil
}

func ends(file *os.File) string {
	size, _ := file.Seek(0, io.SeekEnd)
	first, last := make([]byte, min(size, 200)), make([]byte, min(size, 200))
	_, _ = file.ReadAt(first, 0)
	_, _ = file.ReadAt(last, size-int64(len(last)))
	return fmt.Sprintf("%s...%s (%d bytes)", first, last, size)
}

func peakMemory(state *os.ProcessState) int64 {
	usage, _ := state.SysUsage().(*syscall.Rusage)
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}
