package report

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

func timed(spec strategy.Spec, seconds ...float64) (c cell) {
	for _, s := range seconds {
		c = append(c, Run{Strategy: spec, Outcome: experiment.Outcome{Status: experiment.Sat, Result: "1", SolveSeconds: &s}})
		if s < 0 {
			c[len(c)-1].Status = experiment.Timeout
		}
	}
	return c
}

func TestUndecidedIsNeverUnsatisfiable(t *testing.T) {
	runs := timed("a", 1, 1, 1, 1, -1, -1, -1, -1, -1, -1)
	p := pointsOf(slices.Chunk([]Run(runs), 1))[0]
	if low, high := p.interval(); p.Unsat != 0 || p.Unknown != 6 || finite(p.share()) || high < 0.999 || math.Abs(low-0.168) > 0.001 {
		t.Errorf("%+v, from %v to %v", p, low, high)
	}
	if median := p.times.quantile(0.5); finite(median) {
		t.Errorf("the median is among the time-outs, but is given as %v", median)
	}
}

func TestNoiseDoesNotMakeTwoCrossings(t *testing.T) {
	c := curve{Axis: "m"}
	for m, sat := range []int{100, 80, 48, 52, 20, 0} {
		c.Points = append(c.Points, point{pointKey: pointKey{M: m}, Sat: sat, Unsat: 100 - sat})
	}
	if at, from, to := c.half(); math.Abs(at-2.5) > 0.01 || !(from < at && at < to) {
		t.Errorf("at %v, from %v to %v", at, from, to)
	}
}

func savedResults(t testing.TB) (results []string) {
	for _, name := range []string{"compare.json", "sweep.json"} {
		content, err := os.ReadFile(filepath.Join("..", "testdata", "version1", name))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, string(content))
	}
	return results
}

func TestAnEditedResultIsRefusedWithItsCause(t *testing.T) {
	saved := savedResults(t)[1]
	for _, c := range [][3]string{
		{`"n": 8`, `"n": "eight"`, "line 57: n cannot be a string"},
		{`"status": "sat"`, `"status": "fine"`, `unknown status "fine"`},
		{`"index": 1`, `"index": 0`, "two runs have the index 0"},
		{`"planned_runs": 4`, `"planned_runs": 3`, "4 runs, of 3 planned"},
		{`"format_version": 1`, `"format_version": 3`, "format version 3"},
		{`"parallel": 2`, `"parallel": "two"`, "parallel cannot be a string"},
		{`"cpu":`, `"cpu"`, "line 17: this is not a whole JSON result"},
		{saved[len(saved)/2:], "", "not a whole JSON result"},
		{saved, saved + saved, "not a JSON result"},
	} {
		if _, err := experiment.ReadResult(strings.NewReader(strings.Replace(saved, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func FuzzReadResult(f *testing.F) {
	for _, text := range savedResults(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := experiment.ReadResult(strings.NewReader(text))
		if err != nil {
			return
		}
		for _, name := range table.Names() {
			format, _ := table.Find(name)
			for _, v := range []View{{}, {Wide: true}, {Baseline: string(r.Lineup()[0])}} {
				if err := v.Write(io.Discard, format, r); err != nil {
					t.Errorf("it was read, but cannot be shown as %s: %v", name, err)
				}
			}
		}
	})
}

func TestResultsFromElsewhereAreSaidToBe(t *testing.T) {
	saved := savedResults(t)[0]
	here, errHere := experiment.ReadResult(strings.NewReader(saved))
	there, errThere := experiment.ReadResult(strings.NewReader(strings.NewReplacer(`"cpu": "`, `"cpu": "Another `, `"solve_seconds": 0.`, `"solve_seconds": 1.`).Replace(saved)))
	merged, err := experiment.Merge(here, there)
	if err = errors.Join(errHere, errThere, err); err != nil {
		t.Fatal(err)
	}
	if notes := Unlike(merged); len(Unlike(here)) > 0 || len(notes) != 1 || !strings.Contains(notes[0], "on Another") || merged.Runs.Len() <= here.Runs.Len() {
		t.Errorf("%d runs, and %q", merged.Runs.Len(), notes)
	}
}

func TestEachSolverGetsAPanel(t *testing.T) {
	for specs, want := range map[string]string{
		"sat:single sat:nosym cadical":                              "(sat:single sat:nosym cadical )",
		"sat:binary:single sat:mine z3:mine z3:binary:single batch": "sat(binary mine )z3(mine binary )others(batch )",
	} {
		var cells []cell
		for spec := range strings.FieldsSeq(specs) {
			cells = append(cells, timed(strategy.Spec(spec), 1))
		}
		got := ""
		for _, f := range facetsOf([][]cell{cells}) {
			got += f.title + "(" + strings.Join(text.Map(f.traces, func(t trace) string { return t.legend + " " }), "") + ")"
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
