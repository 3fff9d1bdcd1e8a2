package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/experiment/report"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// What compare, sweep and report share.

// showFlags say how a result is shown.
type showFlags struct {
	table table.Format
	plot  string
	view  report.View
}

func (s *showFlags) declare(f *flagSet) {
	f.tableFormat(&s.table)
	f.in(groupMain).StringVar(&s.plot, "plot", "", "draw the result in `FILE`, which ends in .svg, .png or .pdf")
	f.in(groupOutput).StringSliceVar(&s.view.Columns, "columns", nil, "show just the columns `A,B,...`, in that order")
	f.declareOutput()
	f.declareQuiet()
}

func (s *showFlags) declareView(f *flagSet) {
	f.in(groupOutput).choice(&s.view.Metric, "metric", "", "metric", report.Metrics(),
		"what the ranking, --baseline, --wide and --plot go by: the `NAME` of a numeric column of -f csv, "+
			"or boards for those found against time (default: seconds)")
	f.in(groupOutput).choice(&s.view.PlotKind, "plot-kind", "", "kind of plot", report.PlotKinds(),
		"the `KIND` of --plot: %s (default: growth for sizes, cactus for files)")
	f.in(groupOutput).BoolVar(&s.view.Wide, "wide", false, "one row for each instance, and one column for each strategy")
	f.in(groupOutput).StringVar(&s.view.Baseline, "baseline", "", "measure the other strategies against `SPEC`: a ratio, its interval and a test")
}

// experimentFlags are those of compare and sweep.
type experimentFlags struct {
	engine      engineFlags
	show        showFlags
	expect, dir string
	shard       shardValue
	parallel    int
	timeout     time.Duration
}

func (x *experimentFlags) declare(f *flagSet) {
	x.engine.declare(f)
	x.engine.declareForeign(f)
	f.in(groupChecking).StringVar(&x.expect, "expect", "", "check against the table of published answers in `FILE`")
	f.in(groupSaving).StringVar(&x.dir, "dir", "", dirUsage)
	f.in(groupSaving).Var(&x.shard, "shard", "do only share `I/K` of the runs, with I from 0; it needs --dir, and 'report' joins the shares")
	f.in(groupTuning).number(&x.parallel, "parallel", "", 1, strategy.MaxJobs,
		"do `P` runs at once (default: 1 in compare, all cores in sweep)")
	f.in(groupMain).Var((*duration)(&x.timeout), "timeout", "stop each run after `D`, such as 90s or 2h")
	x.show.declare(f)
}

// experiment returns one with the settings of the shared flags.
func (x experimentFlags) experiment(c *call) (*experiment.Experiment, error) {
	e := &experiment.Experiment{Dir: x.dir, Parallel: x.parallel, ChildArg: childCommand, Settings: experiment.Settings{
		Added: x.engine.added, Seeds: []uint64{x.engine.seed}, Repeat: 1, Jobs: cmp.Or(x.engine.jobs, 1), Kernel: x.engine.kernel, Timeout: x.timeout,
	}}
	e.Shard = experiment.Shard(x.shard)
	switch {
	case c.flags.Changed("dir") && x.dir == "":
		return nil, errors.New("--dir is empty, and so the runs would not be saved")
	case e.Shard.Count > 0 && x.dir == "":
		return nil, errors.New("--shard needs --dir RUN, to save its share in")
	}
	if _, err := x.engine.shared(c); err != nil {
		return nil, err
	}
	unused, err := e.SetStrategies(x.engine.strategies)
	c.noteUnused(unused)
	return e, err
}

// conduct runs what is missing of an experiment, and shows the result.
func (x experimentFlags) conduct(ctx context.Context, c *call, e *experiment.Experiment) error {
	if err := x.show.view.CheckPlot(e.Settings); err != nil {
		return err
	}
	if err := x.show.view.Check(x.show.table, e.Sweep != nil, e.Lineup); err != nil {
		return err
	}
	show, err := x.show.presenter(c)
	if err == nil && x.expect != "" {
		err = c.read(ctx, x.expect, func(in io.Reader) (err error) { e.Expected, err = experiment.ReadExpectations(in); return err })
	}
	if err == nil && x.dir != "" {
		err = c.guard.addStores(x.dir)
	}
	if err != nil {
		return err
	}
	r, err := e.Conduct(ctx, version(), c.line, experiment.Watch{Stage: c.startProgress, Note: c.note, Damage: c.noteDamage})
	if err != nil {
		return err
	}
	if r.Runs.Len() == 0 { // There are more shards than rounds of runs.
		c.note("shard %d/%d has no runs to do", e.Shard.Index, e.Shard.Count)
		return nil
	}
	status := show(r, func() error {
		if e.Remaining() == 0 {
			c.note("shard %d/%d is done; 'nqueens report %s' shows all the shares", e.Shard.Index, e.Shard.Count, x.dir)
			return nil
		}
		if x.dir != "" {
			return fmt.Errorf("%w; %d of %d runs are saved, and the same command does the rest", context.Canceled, r.Runs.Len(), r.Planned)
		}
		return fmt.Errorf("%w after %d of %d runs; with --dir it could resume", context.Canceled, r.Runs.Len(), r.Planned)
	})
	if errors.Is(status, verdict(exitWrong)) {
		// Files take their places now, since the search for boards may be long.
		if err := c.commitOutputs(); err != nil {
			return err
		}
		e.ShowBoards(ctx, c.say)
	}
	if err := e.NothingRan(); err != nil && status == nil {
		c.say("%v", err)
		return verdict(exitBadInput)
	}
	return status
}

// presenter checks the flag for the plot before any work is done, and returns what shows a result.
// What it means that runs are missing is left to the command.
func (s showFlags) presenter(c *call) (show func(r *experiment.Result, unfinished func() error) error, err error) {
	if s.view.Metric != "" && s.plot == "" && !s.view.Wide && s.view.Baseline == "" && !s.table.ForPeople {
		c.note("in -f %s, --metric changes only --baseline, --wide and --plot", s.table.Name)
	}
	if s.view.PlotKind != "" && s.plot == "" && s.table.Name != table.HTML {
		return nil, errors.New("--plot-kind needs --plot FILE or -f html")
	}
	file, kind, err := c.createPicture(s.plot)
	return func(r *experiment.Result, unfinished func() error) (status error) {
		c.bar.stop()
		if err := s.view.Write(c.stdout, s.table, r); err != nil && !isClosedPipe(err) {
			return err
		}
		if !s.table.ForPeople { // It has no place for notes.
			for _, note := range report.Unlike(r) {
				c.note("%s", note)
			}
		}
		if file != nil {
			// A plot that fails must not cost the table, which may have taken hours.
			if err := s.view.Plot(file, kind, r); err != nil {
				c.withdraw(file)
				c.say("%s: %v", s.plot, err)
				status = verdict(exitBadInput)
			}
		}
		if len(r.Disagreements) > 0 {
			c.say("%s; the first is on %s", text.Plural(len(r.Disagreements), "disagreement"), r.Disagreements[0])
			return verdict(exitWrong)
		}
		if r.Missing() > 0 {
			return unfinished()
		}
		return status
	}, err
}
