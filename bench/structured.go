//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/experiment/report"
	"github.com/nqueens/nqueens/internal/instance/generate"
)

func (l *lab) cliffCases() (cases []benchmark) {
	files, _ := filepath.Glob(filepath.Join("testdata", "hard", "*.json"))
	for _, file := range files {
		commands := []string{"solve", "all --limit 1"}
		if name := filepath.Base(file); name == "lastrows64.json" || name == "pigeon32.json" {
			commands = append(commands, "solve --explain")
		}
		for _, words := range commands {
			b := benchmark{name: words + " " + filepath.Base(file), against: "plain count 16", ours: l.ours(words, file, "-j1"), theirs: l.plain("count 16"), speedup: 5}
			if strings.HasSuffix(words, "explain") {
				b.speedup = 1
			}
			cases = append(cases, b)
		}
	}
	return inGroup("cliffs", cases)
}

func (l *lab) structuredCases() (cases []benchmark) {
	for _, n := range []int{20, 32, 48, 64, 100, 300, 1000, 2000} {
		for _, shape := range generate.Shapes() {
			for seed := range uint64(2) {
				name := fmt.Sprintf("%s-%d-%d", shape.Name, n, seed)
				problem := func() ([]string, error) {
					var text bytes.Buffer
					if err := format.WriteProblem(&text, shape.Draw(n, seed), "json"); err != nil {
						return nil, err
					}
					return []string{l.path(name)}, os.WriteFile(l.path(name), text.Bytes(), 0o600)
				}
				b := benchmark{name: "auto on " + name, against: "the best strategy", ours: l.oursOn(problem, "solve")}
				for _, rival := range []string{"local", "weights", "tightest", "sat", "batch"} {
					b.rivals = append(b.rivals, l.oursOn(problem, "solve -s "+rival))
				}
				cases = append(cases, b)
			}
		}
	}
	return inGroup("structured", cases)
}

// measureAgainstRivals gives each rival only a little longer than the best time so far.
func (l *lab) measureAgainstRivals(b benchmark) []string {
	const limit, grace = 8 * time.Second, 100 * time.Millisecond
	within := func(s side, limit time.Duration) time.Duration {
		costs, err := l.race(func() ([]command, error) {
			commands, err := s()
			if err == nil {
				commands[0] = append(commands[0], "--timeout", limit.String())
			}
			return commands, err
		})
		if err != nil { // It has timed out, given up or refused.
			return never
		}
		return costs[0].time
	}
	ours, best := within(b.ours, limit), never
	for _, rival := range b.rivals {
		best = min(best, within(rival, min(ours, best, limit/3)*3/2))
	}
	row := []string{b.name, b.against, "no answer", "none as quick", "", "3x the time, plus 100 ms"}
	if ours < never {
		row[2] = report.Duration(ours.Seconds())
	}
	if best < never {
		row[3], row[4] = report.Duration(best.Seconds()), ratio(best.Seconds()/ours.Seconds())
	}
	if ours > 3*best+grace {
		row[5] += " (missed)"
	}
	return row
}

const never = 1000 * time.Hour
