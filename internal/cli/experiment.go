package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/machine"
	"github.com/nqueens/nqueens/internal/plot"
	"github.com/nqueens/nqueens/internal/table"
)

// What compare, sweep and report share.

func experimentFlags() []string {
	return append([]string{"strategy", "solver", tableFormat, "plot", "expect", "dir", "parallel", "jobs", "seed", "kernel"}, outputFlags()...)
}

// experiment returns one with the settings of the shared flags.
func (c *call) experiment() (*experiment.Experiment, error) {
	e := &experiment.Experiment{Settings: experiment.Settings{
		Solvers: c.solvers, Seeds: []uint64{c.seed}, Repeat: 1, Jobs: cmp.Or(c.jobs, 1), Kernel: strings.ToLower(c.kernel), Timeout: c.timeout,
	}}
	if err := (nqueens.Options{Solvers: e.Solvers, Jobs: e.Jobs}).Validate(); err != nil {
		return nil, err
	}
	for _, spec := range c.strategies {
		for _, s := range eachEncoding(strings.ToLower(strings.TrimSpace(spec))) {
			if err := (nqueens.Options{Strategy: s, Solvers: e.Solvers}).Validate(); err != nil {
				return nil, err
			}
			if s = cmp.Or(s, "auto"); !slices.Contains(e.Strategies, s) {
				e.Strategies = append(e.Strategies, s)
			}
		}
	}
	for _, solver := range e.Solvers {
		named := func(s nqueens.Strategy) bool { return strings.EqualFold(strings.Split(string(s), ":")[0], solver.Name) }
		if len(e.Strategies) > 0 && !slices.ContainsFunc(e.Strategies, named) {
			c.note("solver %s is not among the strategies; add -s %[1]s to run it", solver.Name)
		}
	}
	return e, nil
}

// eachEncoding expands the option *. Cubes would hide the encodings' differences, so it also means single.
func eachEncoding(spec string) (strategies []nqueens.Strategy) {
	words := strings.Split(spec, ":")
	star := slices.Index(words, "*")
	if star < 1 {
		return []nqueens.Strategy{nqueens.Strategy(spec)}
	}
	if !slices.Contains(words, "single") && !slices.Contains(words, "nosym") {
		words = append(words, "single")
	}
	for _, words[star] = range encodingNames() {
		strategies = append(strategies, nqueens.Strategy(strings.Join(words, ":")))
	}
	return strategies
}

// conduct runs what is missing of an experiment, and shows the result.
func (c *call) conduct(ctx context.Context, e *experiment.Experiment) error {
	show, err := c.presenter()
	if err != nil {
		return err
	}
	runs, err := e.Plan()
	if err == nil {
		err = c.expectAnswers(ctx, runs)
	}
	if err != nil {
		return err
	}
	header := e.Describe(experiment.Header{
		Version: version(), Command: c.line, CPU: machine.CPU(), Kernel: cmp.Or(e.Kernel, backtrack.Kernels()[0]),
	}, len(runs))

	save, closeStore := func(*experiment.Run) error { return nil }, func() error { return nil }
	if c.dir != "" {
		if err := c.refuseOutputsIn(c.dir); err != nil {
			return err
		}
		store, err := experiment.ResumeStore(ctx, c.dir, header, runs)
		if err != nil {
			return err
		}
		header, save, closeStore = store.Header, store.Save, store.Close
		c.noteDamage(store.Damaged)
		if done := len(finished(runs)); done > 0 {
			c.note("%s has %d of the %d runs", c.dir, done, len(runs))
		}
	}
	e.Progress = c.startProgress("running")
	err = cmp.Or(e.Run(ctx, runs, save), closeStore())
	runs = finished(runs)
	if len(runs) > 0 && (err == nil || errors.Is(err, context.Canceled)) {
		return show(&experiment.Result{Header: header, Disagreements: e.Judge(ctx, runs), Runs: runs})
	}
	return err
}

func finished(runs []experiment.Run) []experiment.Run {
	return slices.DeleteFunc(slices.Clone(runs), func(r experiment.Run) bool { return r.Status == "" })
}

func (c *call) expectAnswers(ctx context.Context, runs []experiment.Run) error {
	if c.expect == "" {
		return nil
	}
	return c.read(ctx, c.expect, func(r io.Reader) error {
		expected, err := experiment.ReadExpectations(r)
		if err != nil {
			return err
		}
		unmatched, err := expected.Apply(runs)
		if unmatched > 0 {
			c.note("%s has no answer for %s", c.expect, plural(unmatched, "instance"))
		}
		return err
	})
}

// presenter checks the flags for the table and the plot before any work is done, and returns what writes them.
func (c *call) presenter() (show func(*experiment.Result) error, err error) {
	f, err := table.Find(c.format)
	if err != nil {
		return nil, err
	}
	draw := func(*experiment.Result) error { return nil }
	if c.plot != "" {
		kind, err := plot.Format(c.plot)
		if err != nil {
			return nil, err
		}
		file, err := c.create(c.plot)
		if err != nil {
			return nil, err
		}
		draw = func(r *experiment.Result) error {
			// A plot that fails must not cost the table, which may have taken hours.
			if err := plot.Write(file, kind, r); err != nil {
				c.outputs = slices.DeleteFunc(c.outputs, func(out output) bool { return out.File == file })
				file.Discard()
				c.say("%s: %v", c.plot, err)
				return verdict(exitBadInput)
			}
			return nil
		}
	}
	return func(r *experiment.Result) error {
		c.bar.stop()
		if err := r.Write(c.stdout, f); err != nil && !isClosedPipe(err) {
			return err
		}
		drawing := draw(r)
		if len(r.Disagreements) > 0 {
			c.say("%s; the first is on %s", plural(len(r.Disagreements), "disagreement"), r.Disagreements[0])
		}
		switch {
		case len(r.Disagreements) > 0:
			return verdict(exitWrong)
		case r.Missing() > 0 && c.set.Name() == "report":
			c.say("the experiment is unfinished: %d of its %d runs are missing", r.Missing(), r.Planned)
			return verdict(exitStopped)
		case r.Missing() > 0 && c.dir != "":
			return fmt.Errorf("%w; %d of %d runs are saved, and the same command does the rest", context.Canceled, len(r.Runs), r.Planned)
		case r.Missing() > 0:
			return fmt.Errorf("%w after %d of %d runs; with --dir it could resume", context.Canceled, len(r.Runs), r.Planned)
		}
		return drawing
	}, nil
}
