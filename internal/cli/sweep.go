package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/generate"
	"github.com/nqueens/nqueens/internal/instance"
	"github.com/nqueens/nqueens/internal/parallel"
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
	f.number(&o.samples, "samples", "", 1, 1e6, "`K` instances for each point (default: 100, or all the files)")
	o.experiment.declare(f)
}

func (o *sweepOptions) run(ctx context.Context, c *call) error {
	e, err := o.experiment.experiment(c)
	if err != nil {
		return err
	}
	if len(e.Strategies) == 0 {
		e.Strategies = []nqueens.Strategy{"auto"}
		for _, s := range e.Solvers {
			e.Strategies = append(e.Strategies, nqueens.Strategy(s.Name))
		}
	}
	// A run may take microseconds, so it gets no process of its own.
	e.Task, e.Measure, e.Parallel = experiment.Solve, experiment.Measure, cmp.Or(o.experiment.parallel, runtime.GOMAXPROCS(0))
	debug.SetGCPercent(300) // Each run leaves a whole engine behind.
	if len(c.args) == 0 {
		return errors.New("sweep needs a family (completion, blocked or diagonals) or instance files")
	}
	// A family's name wins over a folder's, unless there is no -n to generate with.
	_, noFile := os.Stat(c.args[0])
	if len(c.args) == 1 && (noFile != nil && !strings.ContainsAny(c.args[0], "./-") || o.family.n != "" && slices.Contains(generate.Families(), c.args[0])) {
		err = o.drawSamples(ctx, c, e)
	} else {
		err = o.readSamples(ctx, c, e)
	}
	if err != nil {
		return err
	}
	return o.experiment.conduct(ctx, c, e)
}

func (o *sweepOptions) drawSamples(ctx context.Context, c *call, e *experiment.Experiment) error {
	specs, err := o.family.specs(c, c.args[0])
	if err != nil {
		return err
	}
	if o.experiment.expect != "" {
		return errors.New("--expect needs the published files: generated instances are not the published ones")
	}
	if specs[0].M == generate.AllDiagonals {
		return errors.New("give the range of diagonals to exclude with -m")
	}
	samples, size := cmp.Or(o.samples, defaultSamples), int64(0)
	for _, s := range specs {
		size += int64(samples) * int64(s.M+givensPerRun)
	}
	if err := checkSweepSize(size); err != nil {
		return err
	}
	e.Sweep = &experiment.Sweep{Family: specs[0].Family, ByLeft: o.family.left != ""}
	e.Instances = make([]experiment.Instance, len(specs)*samples)
	c.startProgress("generating")
	indices := func(yield func(int) bool) {
		for i := 0; i < len(e.Instances) && yield(i); i++ {
			continue
		}
	}
	return parallel.Each(ctx, e.Parallel, indices, func(ctx context.Context, _, i int) (err error) {
		spec, id := specs[i/samples], i%samples+1
		e.Instances[i].Name = spec.Name(id)
		e.Instances[i].Problem, err = spec.Draw(ctx, e.Seeds[0], id)
		return err
	})
}

// givensPerRun is the memory of a run's record, in givens of 16 bytes.
const givensPerRun = 40

func checkSweepSize(size int64) error {
	const bytesPerGiven, most = 16, 2 << 30
	if size*bytesPerGiven > most {
		return fmt.Errorf("this sweep would hold %d MiB of instances and runs, and the limit is %d MiB", size*bytesPerGiven>>20, most>>20)
	}
	return nil
}

// readSamples sorts files into points by their size and their number of givens.
// With -m, a diagonals file is a sample at each of those points.
func (o *sweepOptions) readSamples(ctx context.Context, c *call, e *experiment.Experiment) error {
	var ranges [3][]int
	for i, text := range []string{o.family.n, o.family.m, o.family.left} {
		var err error
		if text != "" {
			if ranges[i], err = instance.ParseRange(text); err != nil {
				return err
			}
		}
	}
	sizes, amounts, lefts := ranges[0], ranges[1], ranges[2]
	within := func(values []int, v int) bool {
		_, found := slices.BinarySearch(values, v)
		return values == nil || found
	}
	set, err := c.instances(ctx, c.args, givenFlags{})
	if err != nil {
		return err
	}
	files := set.Instances
	if err := checkSweepSize(int64(len(files)) * int64(len(amounts)) * givensPerRun); err != nil {
		return err
	}

	e.Sweep = &experiment.Sweep{Family: familyOf(files[0]), ByLeft: lefts != nil}
	if e.Sweep.Family == generate.Diagonals && amounts == nil {
		return errors.New("give the range of diagonals to use with -m")
	}
	taken := map[[2]int]int{}
	take := func(in experiment.Instance) {
		point := [2]int{in.Problem.N, in.Problem.Givens()}
		if taken[point]++; within(amounts, in.Problem.Givens()) && (o.samples == 0 || taken[point] <= o.samples) {
			e.Instances = append(e.Instances, in)
		}
	}
	for _, in := range files {
		switch family := familyOf(in); {
		case family != e.Sweep.Family || family == "":
			return fmt.Errorf("%s: a sweep takes files of one family, each with one kind of givens", in.Name)
		case !within(sizes, in.Problem.N) || !within(lefts, in.Problem.Left()):
		case family != generate.Diagonals:
			take(experiment.Instance(in))
		default:
			for _, m := range amounts {
				p, err := instance.FirstDiagonals(in.Problem, m)
				if err != nil {
					return fmt.Errorf("%s: %w", in.Name, err)
				}
				take(experiment.Instance{Name: in.Name, Problem: p})
			}
		}
	}
	if len(e.Instances) == 0 {
		return errors.New("no file is within the ranges of -n, -m and --left")
	}
	slices.SortStableFunc(e.Instances, func(a, b experiment.Instance) int {
		return cmp.Or(a.Problem.N-b.Problem.N, a.Problem.Givens()-b.Problem.Givens())
	})
	return nil
}

// familyOf returns "" for an instance with no givens, or with several kinds.
func familyOf(in instance.Instance) string {
	switch all := in.Problem.Givens(); {
	case all == 0:
	case all == len(in.Problem.Queens):
		return generate.Completion
	case all == len(in.Problem.Blocked):
		return generate.Blocked
	case all == len(in.Problem.Diagonals):
		return generate.Diagonals
	}
	return ""
}
