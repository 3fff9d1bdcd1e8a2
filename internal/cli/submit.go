package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/checkpoint/slurm"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

func submitCommand() command {
	return command{
		name: "submit", args: "PROBLEM", summary: "run a count as a Slurm job array",
		details: "It needs --dir and --shards. What follows -- goes to sbatch. A last job writes the answer to RUN/" + slurm.TotalName + ".\n" +
			"Run again, it submits only the shards that are missing and not queued.",
		examples: []string{"submit 22 --dir run22 --shards 100 --dry-run -- --time=2:00:00 --cpus-per-task=8"},
		options:  new(submitOptions),
	}
}

type submitOptions struct {
	engine         engineFlags
	givens         givenFlags
	dir, tasks     string
	shards         int
	unique, dryRun bool
}

func (s *submitOptions) declare(f *flagSet) {
	f.in(groupMain).StringVar(&s.dir, "dir", "", dirUsage)
	f.in(groupMain).number(&s.shards, "shards", "", 1, checkpoint.MaxShards, "divide the count among `K` jobs")
	f.numbering(&s.tasks)
	f.in(groupMain).BoolVar(&s.dryRun, "dry-run", false, "print the script, and neither write nor submit anything")
	f.in(groupMain).BoolVar(&s.unique, "unique", false, uniqueUsage)
	s.engine.declare(f)
	s.givens.declare(f)
	f.declareWork()
}

func (s *submitOptions) describe(ctx context.Context, c *call) (p board.Problem, o strategy.Options, job slurm.Job, err error) {
	if s.dir == "" || s.shards == 0 {
		return p, o, job, errors.New("submit needs --dir RUN, on a file system that the nodes share, and --shards K")
	}
	ours := len(c.args)
	if dash := c.flags.ArgsLenAtDash(); dash >= 0 {
		ours = dash
	}
	// The nodes may have a kernel that this machine lacks.
	o, err = engineFlags{s.engine.strategies, s.engine.added, s.engine.jobs, s.engine.seed, ""}.options(c)
	if err == nil {
		p, err = c.problem(ctx, c.args[:ours], s.givens)
	}
	if err != nil {
		return p, o, job, err
	}
	_, refusal := strategy.Choose(p, o, strategy.Count)
	dir, errDir := resolve(s.dir)
	o.Unique = s.unique
	onNodes := o
	onNodes.Kernel = s.engine.kernel
	job, err = slurm.NewJob(dir, p, onNodes, s.shards, c.args[ours:])
	return p, o, job, cmp.Or(refusal, c.guard.addStores(s.dir), errDir, err)
}

func (s *submitOptions) run(ctx context.Context, c *call) error {
	p, o, job, err := s.describe(ctx, c)
	if err != nil {
		return err
	}
	cluster, err := job.Ask(ctx)
	open := checkpoint.Claim
	if s.dryRun { // It must work with no cluster at hand.
		open = checkpoint.Peek
	} else if err != nil {
		return err
	}
	saved, err := c.openRun(ctx, open, s.dir, p, o, s.tasks)
	if err != nil {
		return err
	}
	// The script of a dry run may be what makes the directory.
	job.Count = append(job.Count, "--tasks", string(saved.Numbering))
	status, err := saved.Merge(ctx, s.shards)
	if err != nil {
		return err
	}
	arrays, queued := cluster.Wanted(status.Missing)
	if status.Total != nil {
		c.note("nothing to submit: every task is done, and the total is %v", status.Total)
	} else if queued > 0 {
		c.note("already queued: %d of the %s missing", queued, text.Plural(len(status.Missing), "shard"))
	}
	if len(arrays) > 0 {
		for _, warning := range job.Warnings() {
			c.say("%s", warning)
		}
	}
	if s.dryRun {
		return c.showScript(job, arrays)
	}
	if err := job.SetTotal(status.Total); err != nil || status.Total != nil {
		return err
	}
	if err := saved.Divide(s.shards); err != nil {
		return err
	}
	jobs, err := job.Submit(ctx, cluster, arrays)
	return cmp.Or(err, s.showJobs(c, jobs))
}

func (s *submitOptions) showJobs(c *call, jobs []slurm.Submitted) error {
	return c.print("%s", strings.Join(text.Map(jobs, func(job slurm.Submitted) string {
		if job.Shards != nil {
			return fmt.Sprintf("job %s\tshards %s\n", job.ID, checkpoint.Ranges(job.Shards))
		}
		c.note("the total will be in %s; 'nqueens merge' shows the progress", filepath.Join(s.dir, slurm.TotalName))
		return fmt.Sprintf("job %s\tmerge\n", job.ID)
	}), ""))
}

func (c *call) showScript(job slurm.Job, arrays []slurm.Array) error {
	if len(arrays) == 0 {
		return nil
	}
	if len(arrays) > 1 {
		c.note("this is the first of %d arrays, which differ only in their shards", len(arrays))
	}
	if len(job.Sbatch) > 0 {
		c.note("sbatch would also get: %s", text.ShellQuote(job.Sbatch...))
	}
	return c.print("%s", job.Script(arrays[0]))
}
