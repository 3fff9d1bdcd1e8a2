package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/experiment/report"
)

func reportCommand() command {
	return command{
		name: "report", args: "RUN|FILE...", summary: "show saved experiments again, in any format or as a plot",
		details: "It takes the --dir of a compare or a sweep, or their output in -f json, and runs nothing.\n" +
			"Several are shown as one, and their answers are checked against each other.",
		examples: []string{"report luck -f latex", "report luck --plot luck.pdf", "report luck --where 'strategy=sat*' --wide --metric conflicts"},
		options:  new(reportOptions),
	}
}

type reportOptions struct {
	show  showFlags
	where []string
}

func (o *reportOptions) declare(f *flagSet) {
	f.in(groupMain).StringArrayVar(&o.where, "where", nil,
		"keep the runs that match `COLUMN=PATTERN`, with * for any text; repeats on one column are alternatives")
	o.show.declareView(f)
	o.show.declare(f)
}

func (o *reportOptions) run(ctx context.Context, c *call) error {
	wanted, err := report.Where(o.where)
	paths := c.args
	if len(paths) == 0 && err == nil {
		paths = []string{""}
		paths[0], err = c.oneOf(nil)
	}
	if err != nil {
		return err
	}
	show, err := o.show.presenter(c)
	if err != nil {
		return err
	}
	r, err := c.results(ctx, paths)
	if err != nil {
		return err
	}
	if r.Runs.Len() == 0 {
		c.say("%s has no finished run yet", strings.Join(paths, ", "))
		return verdict(exitStopped)
	}
	if o.where != nil {
		r.Where = append(r.Where, o.where...)
		if r.Keep(wanted); r.Runs.Len() == 0 {
			return errors.New("no run matches --where; -f csv shows what the columns hold")
		}
	}
	if err := o.show.view.Check(o.show.table, r.Settings.Sweep != nil, r.Lineup); err != nil {
		return err
	}
	return show(r, func() error {
		c.say("the experiment is unfinished: %d of its %d runs are missing", r.Missing(), r.Planned)
		if shards := r.UnfinishedShards; shards != nil {
			c.say("of its %d shards, these have runs to do: %s", r.Shards, checkpoint.Ranges(shards))
		}
		return verdict(exitStopped)
	})
}

func (c *call) results(ctx context.Context, paths []string) (_ *experiment.Result, err error) {
	if err := c.guard.addStores(paths...); err != nil {
		return nil, err
	}
	results := make([]*experiment.Result, len(paths))
	for i, path := range paths {
		if info, missing := os.Stat(path); missing == nil && info.IsDir() {
			results[i], err = experiment.ReadDir(ctx, path, c.noteDamage)
		} else {
			err = c.read(ctx, path, func(in io.Reader) (err error) { results[i], err = experiment.ReadResult(in); return err })
		}
		if err != nil {
			return nil, err
		}
	}
	return experiment.Merge(results...)
}
