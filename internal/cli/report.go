package cli

import (
	"context"
	"io"
	"os"

	"github.com/nqueens/nqueens/internal/experiment"
)

func reportCommand() command {
	return command{
		name: "report", args: "RUN|FILE", summary: "show a saved experiment again, in any format or as a plot",
		details:  "It takes the --dir of a compare or a sweep, or their output in -f json, and runs nothing.",
		examples: []string{"report luck -f latex", "report luck --plot luck.pdf"},
		options:  new(reportOptions),
	}
}

type reportOptions struct{ showFlags }

func (o *reportOptions) run(ctx context.Context, c *call) error {
	path, err := c.oneOf(c.args)
	if err != nil {
		return err
	}
	show, err := o.presenter(c)
	if err != nil {
		return err
	}
	var r *experiment.Result
	if info, missing := os.Stat(path); missing == nil && info.IsDir() {
		r, err = experiment.ReadDir(ctx, path, c.noteDamage)
	} else {
		err = c.read(ctx, path, func(in io.Reader) (err error) { r, err = experiment.ReadResult(in); return err })
	}
	if err != nil {
		return err
	}
	if r.Runs.Len() == 0 {
		c.say("%s has no finished run yet", path)
		return verdict(exitStopped)
	}
	return show(r, func() error {
		c.say("the experiment is unfinished: %d of its %d runs are missing", r.Missing(), r.Planned)
		return verdict(exitStopped)
	})
}
