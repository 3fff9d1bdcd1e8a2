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
	show, err := o.presenter(c, "")
	if err != nil {
		return err
	}
	var result *experiment.Result
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		store, err := experiment.OpenStore(ctx, path)
		if err != nil {
			return err
		}
		c.noteDamage(store.Damaged)
		if result = store.Result(ctx); len(result.Runs) == 0 {
			c.say("%s has no finished run yet", path)
			return verdict(exitStopped)
		}
	} else if err := c.read(ctx, path, func(r io.Reader) (err error) { result, err = experiment.ReadResult(r); return err }); err != nil {
		return err
	}
	return show(result)
}
