package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/machine"
	"github.com/nqueens/nqueens/internal/plot"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/table"
	"github.com/nqueens/nqueens/internal/text"
)

// What compare, sweep and report share.

// showFlags say how a result is shown.
type showFlags struct {
	table table.Format
	plot  string
}

func (s *showFlags) declare(f *flagSet) {
	f.tableFormat(&s.table)
	f.StringVar(&s.plot, "plot", "", "draw the result in `FILE`, which ends in .svg, .png or .pdf")
	f.declareOutput()
	f.declareQuiet()
}

// experimentFlags are those of compare and sweep.
type experimentFlags struct {
	engine      engineFlags
	show        showFlags
	expect, dir string
	parallel    int
	timeout     time.Duration
}

func (x *experimentFlags) declare(f *flagSet) {
	x.engine.declare(f)
	f.StringVar(&x.expect, "expect", "", "check against the table of published answers in `FILE`")
	f.StringVar(&x.dir, "dir", "", dirUsage)
	f.number(&x.parallel, "parallel", "", 1, strategy.MaxJobs, "do `P` runs at once (default: 1 in compare, all cores in sweep)")
	f.Var((*duration)(&x.timeout), "timeout", "stop each run after `D`, such as 90s or 2h")
	x.show.declare(f)
}

// experiment returns one with the settings of the shared flags.
func (x experimentFlags) experiment(c *call) (*experiment.Experiment, error) {
	e := &experiment.Experiment{Settings: experiment.Settings{
		Seeds: []uint64{x.engine.seed}, Repeat: 1, Jobs: cmp.Or(x.engine.jobs, 1), Kernel: x.engine.kernel, Timeout: x.timeout,
	}}
	for _, s := range x.engine.solvers {
		e.Solvers = append(e.Solvers, nqueens.Solver(s))
	}
	if _, err := x.engine.shared(c); err != nil {
		return nil, err
	}
	for _, spec := range x.engine.strategies {
		for _, each := range strategy.EachEncoding(strategy.Spec(spec)) {
			s := nqueens.Strategy(each)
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

// conduct runs what is missing of an experiment, and shows the result.
func (x experimentFlags) conduct(ctx context.Context, c *call, e *experiment.Experiment) error {
	show, err := x.show.presenter(c, x.dir)
	if err != nil {
		return err
	}
	runs, err := e.Plan()
	if err == nil {
		err = x.expectAnswers(ctx, c, runs)
	}
	if err != nil {
		return err
	}
	header := e.Describe(experiment.Header{
		Version: version(), Command: c.line, CPU: machine.CPU(), Kernel: cmp.Or(e.Kernel, backtrack.Kernels()[0]),
	}, len(runs))

	save, closeStore := func(*experiment.Run) error { return nil }, func() error { return nil }
	if x.dir != "" {
		if err := c.refuseOutputsIn(x.dir); err != nil {
			return err
		}
		store, err := experiment.ResumeStore(ctx, x.dir, header, runs)
		if err != nil {
			return err
		}
		header, save, closeStore = store.Header, store.Save, store.Close
		c.noteDamage(store.Damaged)
		if done := len(finished(runs)); done > 0 {
			c.note("%s has %d of the %d runs", x.dir, done, len(runs))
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

func (x experimentFlags) expectAnswers(ctx context.Context, c *call, runs []experiment.Run) error {
	if x.expect == "" {
		return nil
	}
	return c.read(ctx, x.expect, func(r io.Reader) error {
		expected, err := experiment.ReadExpectations(r)
		if err != nil {
			return err
		}
		unmatched, err := expected.Apply(runs)
		if unmatched > 0 {
			c.note("%s has no answer for %s", x.expect, text.Plural(unmatched, "instance"))
		}
		return err
	})
}

// presenter checks the flags for the table and the plot before any work is done, and returns what writes them.
func (s showFlags) presenter(c *call, dir string) (show func(*experiment.Result) error, err error) {
	draw := func(*experiment.Result) error { return nil }
	if s.plot != "" {
		kind, err := plot.Format(s.plot)
		if err != nil {
			return nil, err
		}
		file, err := c.create(s.plot)
		if err != nil {
			return nil, err
		}
		draw = func(r *experiment.Result) error {
			// A plot that fails must not cost the table, which may have taken hours.
			if err := plot.Write(file, kind, r); err != nil {
				c.outputs = slices.DeleteFunc(c.outputs, func(out output) bool { return out.File == file })
				file.Discard()
				c.say("%s: %v", s.plot, err)
				return verdict(exitBadInput)
			}
			return nil
		}
	}
	return func(r *experiment.Result) error {
		c.bar.stop()
		if err := r.Write(c.stdout, s.table); err != nil && !isClosedPipe(err) {
			return err
		}
		drawing := draw(r)
		if len(r.Disagreements) > 0 {
			c.say("%s; the first is on %s", text.Plural(len(r.Disagreements), "disagreement"), r.Disagreements[0])
		}
		switch {
		case len(r.Disagreements) > 0:
			return verdict(exitWrong)
		case r.Missing() > 0 && c.flags.Name() == "report":
			c.say("the experiment is unfinished: %d of its %d runs are missing", r.Missing(), r.Planned)
			return verdict(exitStopped)
		case r.Missing() > 0 && dir != "":
			return fmt.Errorf("%w; %d of %d runs are saved, and the same command does the rest", context.Canceled, len(r.Runs), r.Planned)
		case r.Missing() > 0:
			return fmt.Errorf("%w after %d of %d runs; with --dir it could resume", context.Canceled, len(r.Runs), r.Planned)
		}
		return drawing
	}, nil
}
