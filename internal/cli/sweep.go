package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/instance/generate"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

const defaultSamples = 100

func sweepCommand() command {
	return command{
		name: "sweep", args: "FAMILY|FILE...", summary: "find where random instances stop having solutions",
		details: familyHelp + "\nHere -n, -m and --left take ranges. In place of a family it takes files, directories or archives.",
		examples: []string{
			"sweep diagonals -n 10 -m 1..12 --samples 200", "sweep completion -n 12..30:2 --left 10 --plot completion.png",
		},
		options: new(sweepOptions),
	}
}

type sweepOptions struct {
	experiment experimentFlags
	family     familyFlags
	samples    int
}

func (o *sweepOptions) declare(f *flagSet) {
	o.family.declare(f)
	f.in(groupMain).number(&o.samples, "samples", "", 1, 1e6,
		"`K` instances for each point (default: 100, or all the files)")
	o.experiment.declare(f)
}

func (o *sweepOptions) run(ctx context.Context, c *call) error {
	e, err := o.experiment.experiment(c)
	if err != nil {
		return err
	}
	if len(c.args) == 0 {
		return errors.New("sweep needs a family (completion, blocked or diagonals) or instance files")
	}
	// A family's name wins over a folder's, unless there is no -n to generate with.
	_, noFile := os.Stat(c.args[0])
	if len(c.args) == 1 && (noFile != nil && !strings.ContainsAny(c.args[0], "./-") || o.family.n != "" && slices.Contains(generate.Families(), c.args[0])) {
		err = o.drawSamples(c, e)
	} else {
		err = o.readSamples(ctx, c, e)
	}
	if err != nil {
		return err
	}
	return o.experiment.conduct(ctx, c, e)
}

func (o *sweepOptions) drawSamples(c *call, e *experiment.Experiment) error {
	if family, _ := suggest.Name("family", c.args[0], generate.Families()...); family == generate.Regions {
		return errors.New("regions cannot be swept, since every generated puzzle has one solution; " +
			"write some with generate regions --out DIR, and give them to compare")
	}
	specs, err := o.family.specs(c, c.args[0])
	if err != nil {
		return err
	}
	if o.experiment.expect != "" {
		return errors.New("--expect needs the published files: generated instances are not the published ones")
	}
	return e.Draw(specs, cmp.Or(o.samples, defaultSamples), o.family.left != "")
}

func (o *sweepOptions) readSamples(ctx context.Context, c *call, e *experiment.Experiment) (err error) {
	var ranges [3][]int
	for i, typed := range []string{o.family.n, o.family.m, o.family.left} {
		if typed != "" && err == nil {
			ranges[i], err = instance.ParseRange(typed)
		}
	}
	if err != nil {
		return err
	}
	set, err := c.instances(ctx, c.args, givenFlags{Givens: o.family.rule})
	if err != nil {
		return err
	}
	return e.Sort(set.Instances, experiment.Ranges{N: ranges[0], M: ranges[1], Left: ranges[2]}, o.samples)
}
