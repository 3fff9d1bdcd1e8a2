package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/analysis/random/estimate"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/output/figure"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

func estimateCommand() command {
	return command{
		name: "estimate", args: "PROBLEM...", summary: "estimate what a count would find, and how long it would take",
		details: "The solutions come from Knuth's random probes or from annealing, whichever does better on the problem.\n" +
			"Probes also give the nodes of a plain row-by-row search, for up to 64 queens left to place.",
		examples: []string{"estimate 12 --probes 100000", "estimate 40 --time 1s", "estimate 14 -s sat -f csv", "estimate 40..70:15 --moves 5000000 --plot growth.svg"},
		options:  &estimateOptions{probes: estimate.DefaultProbes},
	}
}

type estimateOptions struct {
	engine        engineFlags
	givens        givenFlags
	table         table.Format
	probes, moves int
	time          time.Duration
	plot          string
}

func (e *estimateOptions) declare(f *flagSet) {
	f.in(groupMain).Var((*duration)(&e.time), "time",
		"work for at most `D` on each problem, such as 10s or 1h (default: a fixed amount, of some seconds)")
	f.in(groupTuning).number(&e.probes, "probes", "", 100, estimate.MostProbes, "use random probes, and `K` of them")
	f.in(groupTuning).number(&e.moves, "moves", "", 1000, min(estimate.MostMoves, math.MaxInt),
		"use annealing, with `M` moves in all")
	f.in(groupOutput).StringVar(&e.plot, "plot", "",
		"draw the solutions against n in `FILE`, which ends in .svg, .png or .pdf")
	e.engine.declare(f)
	f.tableFormat(&e.table)
	e.givens.declare(f)
	f.declareWork()
}

func (e *estimateOptions) run(ctx context.Context, c *call) error {
	effort := estimate.Effort{Moves: int64(e.moves), Time: e.time}
	if c.flags.Changed("probes") {
		effort.Probes = e.probes
	}
	o, err := e.engine.options(c)
	if err = cmp.Or(err, effort.Validate()); err != nil {
		return err
	}
	set, err := c.instances(ctx, c.args, e.givens)
	if err != nil {
		return err
	}
	all := make([]estimated, len(set.Instances))
	for i, in := range set.Instances {
		all[i].Instance = in
		if all[i].job, err = estimate.NewJob(in.Problem, effort, o); err != nil {
			return set.Named(in, err)
		}
		if isCountable(in.Problem) && in.Problem.Left() <= remainder.MaxMask {
			all[i].recipe, err = strategy.Choose(in.Problem, o, strategy.Count)
		} else if o.Strategy != "" {
			c.note("%s: no strategy counts it in pieces, so there is no time for %s", in.Name, o.Strategy)
		}
		if err != nil {
			return set.Named(in, err)
		}
		if r := all[i].recipe; r != nil && !r.HasPiecesToTime() && !r.Can.Has(strategy.CountsWhole) {
			c.note("%s: %s counts it whole, so there are no pieces to time", in.Name, r.Spec)
			all[i].recipe = nil
		}
	}
	file, kind, err := c.createPicture(e.plot)
	if err != nil {
		return err
	}
	for i, in := range set.Instances {
		err := all[i].fill(ctx, c)
		if errors.Is(err, context.DeadlineExceeded) {
			err = fmt.Errorf("%w\n--time sets how long an estimate takes", err)
		}
		if err != nil {
			return set.Named(in, err)
		}
		if doubt := all[i].doubt(); doubt != nil {
			if file != nil {
				doubt = fmt.Errorf("%w; the plot leaves it out", doubt)
			}
			c.note("%v", set.Named(in, doubt))
		}
	}
	if file != nil {
		if err := figure.Growth(file, kind, pointsOf(all), !slices.ContainsFunc(all, hasOtherRule)); err != nil {
			return err
		}
	}
	c.bar.stop()
	return e.table.Write(c.stdout, estimatesTable(all, set.Several, e.table.ForPeople))
}

func hasOtherRule(e estimated) bool { return !e.Problem.Rule.Classic() }

func isCountable(p board.Problem) bool {
	_, err := strategy.Choose(p, strategy.Options{}, strategy.Count)
	return err == nil
}

func (e *estimated) fill(ctx context.Context, c *call) (err error) {
	in, job := e.Instance, e.job
	progress, start := c.startProgress("estimating "+table.Printable(in.Name)), time.Now()
	if e.recipe != nil {
		timing, budget := ctx, time.Second
		if job.Time > 0 { // The timing may have half of it.
			var cancel context.CancelFunc
			timing, cancel = context.WithTimeout(ctx, job.Time/2)
			defer cancel()
			budget = min(budget, job.Time/(3*estimate.Patience))
		}
		if e.seconds, err = estimate.Seconds(timing, e.recipe, job.Seed, budget); timing.Err() != nil && ctx.Err() == nil {
			c.note("%s: --time is too short to time pieces of the count", in.Name)
			e.recipe, progress = nil, c.startProgress("estimating "+table.Printable(in.Name))
		} else if err != nil {
			return err
		}
	}
	if job.Time > 0 {
		job.Time = max(job.Time-time.Since(start), time.Nanosecond) // A Time of 0 would be no limit.
	}
	job.Progress = progress
	e.Result, err = job.Solutions(ctx)
	return err
}
