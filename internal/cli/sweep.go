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
		flags:     append([]string{"size", "givens", "left", "keep", "samples"}, experimentFlags()...),
		timesRuns: true,
		run:       sweep,
	}
}

func sweep(ctx context.Context, c *call) error {
	e, err := c.experiment()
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
	e.Task, e.Measure, e.Parallel = experiment.Solve, experiment.Measure, cmp.Or(c.parallel, runtime.GOMAXPROCS(0))
	debug.SetGCPercent(300) // Each run leaves a whole engine behind.
	if len(c.args) == 0 {
		return errors.New("sweep needs a family (completion, blocked or diagonals) or instance files")
	}
	// A family's name wins over a folder's, unless there is no -n to generate with.
	_, noFile := os.Stat(c.args[0])
	if len(c.args) == 1 && (noFile != nil && !strings.ContainsAny(c.args[0], "./-") || c.n != "" && slices.Contains(generate.Families(), c.args[0])) {
		err = c.drawSamples(ctx, e)
	} else {
		err = c.readSamples(ctx, e)
	}
	if err != nil {
		return err
	}
	return c.conduct(ctx, e)
}

func (c *call) drawSamples(ctx context.Context, e *experiment.Experiment) error {
	specs, err := c.specs(c.args[0])
	if err != nil {
		return err
	}
	if c.expect != "" {
		return errors.New("--expect needs the published files: generated instances are not the published ones")
	}
	if specs[0].M == generate.AllDiagonals {
		return errors.New("give the range of diagonals to exclude with -m")
	}
	samples, size := cmp.Or(c.samples, defaultSamples), int64(0)
	for _, s := range specs {
		size += int64(samples) * int64(s.M+givensPerRun)
	}
	if err := checkSweepSize(size); err != nil {
		return err
	}
	e.Sweep = &experiment.Sweep{Family: specs[0].Family, ByLeft: c.left != ""}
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
		e.Instances[i].Problem, err = spec.Draw(ctx, c.seed, id)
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
func (c *call) readSamples(ctx context.Context, e *experiment.Experiment) error {
	var ranges [3][]int
	for i, text := range []string{c.n, c.m, c.left} {
		var err error
		if text != "" {
			if ranges[i], err = parseRange(text); err != nil {
				return err
			}
		}
	}
	sizes, amounts, lefts := ranges[0], ranges[1], ranges[2]
	within := func(values []int, v int) bool {
		_, found := slices.BinarySearch(values, v)
		return values == nil || found
	}
	c.m = "" // It is a range here, and not the one number that other commands apply to a file.
	files, _, err := c.instances(ctx)
	if err == nil {
		err = checkSweepSize(int64(len(files)) * int64(len(amounts)) * givensPerRun)
	}
	if err != nil {
		return err
	}

	e.Sweep = &experiment.Sweep{Family: familyOf(files[0]), ByLeft: lefts != nil}
	if e.Sweep.Family == generate.Diagonals && amounts == nil {
		return errors.New("give the range of diagonals to use with -m")
	}
	taken := map[[2]int]int{}
	take := func(in experiment.Instance) {
		point := [2]int{in.Problem.N, in.Problem.Givens()}
		if taken[point]++; within(amounts, in.Problem.Givens()) && (c.samples == 0 || taken[point] <= c.samples) {
			e.Instances = append(e.Instances, in)
		}
	}
	for _, in := range files {
		switch family := familyOf(in); {
		case family != e.Sweep.Family || family == "":
			return fmt.Errorf("%s: a sweep takes files of one family, each with one kind of givens", in.Name)
		case !within(sizes, in.Problem.N) || !within(lefts, in.Problem.Left()):
		case family != generate.Diagonals:
			take(in)
		default:
			for _, m := range amounts {
				p, err := firstDiagonals(in.Problem, m)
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
func familyOf(in experiment.Instance) string {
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
