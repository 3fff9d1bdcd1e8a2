package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/run"
	"github.com/nqueens/nqueens/internal/safefile"
	"github.com/nqueens/nqueens/internal/slurm"
)

func submitCommand() command {
	return command{
		name: "submit", args: "PROBLEM", summary: "run a count as a Slurm job array",
		details: "It needs --dir and --shards. What follows -- goes to sbatch. A last job writes the answer to RUN/" + slurm.TotalName + ".\n" +
			"Run again, it submits only the shards that are missing and not queued.",
		examples: []string{"submit 22 --dir run22 --shards 100 --dry-run -- --time=2:00:00 --cpus-per-task=8"},
		flags:    slices.Concat([]string{"dir", "shards", "dry-run", "strategy", "solver", "unique", "jobs", "seed", "kernel"}, problemFlags(), outputFlags()),
		run:      submit,
	}
}

func submit(ctx context.Context, c *call) error {
	var sbatch []string
	if dash := c.set.ArgsLenAtDash(); dash >= 0 {
		c.args, sbatch = c.args[:dash], c.args[dash:]
	}
	if c.dir == "" || c.shards == 0 {
		return errors.New("submit needs --dir RUN, on a file system that the nodes share, and --shards K")
	}
	kernel := c.kernel
	c.kernel = "" // It is for the nodes.
	o, err := c.options()
	if err != nil {
		return err
	}
	p, err := c.problem(ctx)
	if err != nil {
		return err
	}
	if err := cmp.Or(nqueens.Countable(p, o), c.refuseOutputsIn(c.dir)); err != nil {
		return err
	}
	o.Kernel = kernel
	job, err := c.describeJob(p, o, sbatch)
	if err != nil {
		return err
	}

	// The queue is read before the logs, so that a shard which ends in between is seen in one of them.
	size, errSize := slurm.ArraySize(ctx)
	queue, errQueue := job.Queue(ctx)
	open := run.Claim
	if c.dryRun { // It must work with no cluster at hand.
		open, size = run.Peek, cmp.Or(size, slurm.DefaultArraySize)
	} else if err := cmp.Or(errSize, errQueue); err != nil {
		return err
	}
	r, err := open(c.dir, p, c.unique)
	if err == nil {
		err = c.load(ctx, r)
	}
	if err != nil {
		return err
	}
	status, err := r.Merge(ctx, c.shards)
	if err != nil {
		return err
	}
	if err := c.settleTotal(status.Total); err != nil || status.Total != nil {
		return err
	}
	wanted := slices.DeleteFunc(slices.Clone(status.Missing), func(shard int) bool { return queue.Shards[shard] })
	if queued := len(status.Missing) - len(wanted); queued > 0 {
		c.note("already queued: %d of the %s missing", queued, plural(len(status.Missing), "shard"))
	}
	arrays := slurm.Arrays(wanted, size)
	if c.dryRun {
		return c.showScript(job, arrays)
	}
	if err := r.Divide(c.shards); err != nil {
		return err
	}
	return c.submitArrays(ctx, job, arrays, queue)
}

// settleTotal keeps the file of the total true to the logs, which may have changed since a merge job wrote it.
func (c *call) settleTotal(total *big.Int) (err error) {
	path := filepath.Join(c.dir, slurm.TotalName)
	if total != nil {
		c.note("nothing to submit: every task is done, and the total is %v", total)
	}
	switch {
	case c.dryRun:
		return nil
	case total != nil:
		return safefile.Write(path, fmt.Appendln(nil, total))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (c *call) describeJob(p board.Problem, o nqueens.Options, sbatch []string) (slurm.Job, error) {
	program, errProgram := os.Executable()
	dir, errDir := resolve(c.dir)
	if err := cmp.Or(errProgram, errDir); err != nil {
		return slurm.Job{}, err
	}
	if strings.Contains(program, "go-build") && !c.dryRun {
		return slurm.Job{}, errors.New("'go run' leaves no program for the nodes to run; install nqueens on a file system that they share")
	}
	count := []string{strconv.Itoa(p.N)}
	if !p.Plain() { // The user's file may be gone or changed by the time that a job starts.
		count[0] = filepath.Join(dir, run.ManifestName)
	}
	if o.Unique {
		count = append(count, "--unique")
	}
	for _, flag := range [][2]string{{"--strategy", string(o.Strategy)}, {"--kernel", o.Kernel}} {
		if flag[1] != "" {
			count = append(count, flag[:]...)
		}
	}
	if o.Seed != 0 {
		count = append(count, "--seed", strconv.FormatUint(o.Seed, 10))
	}
	for _, solver := range o.Solvers {
		count = append(count, "--solver", solver.Name+"="+slurm.Quote(solver.Command...))
	}
	job := slurm.Job{Dir: dir, Program: program, Count: count, Threads: o.Jobs, Shards: c.shards, Sbatch: sbatch}
	return job, job.Validate()
}

func (c *call) showScript(job slurm.Job, arrays []slurm.Array) error {
	if len(arrays) == 0 {
		return nil
	}
	if len(arrays) > 1 {
		c.note("this is the first of %d arrays, which differ only in their shards", len(arrays))
	}
	if len(job.Sbatch) > 0 {
		c.note("sbatch would also get: %s", slurm.Quote(job.Sbatch...))
	}
	return c.print("%s", job.Script(arrays[0]))
}

func (c *call) submitArrays(ctx context.Context, job slurm.Job, arrays []slurm.Array, queue slurm.Queue) (err error) {
	// The jobs are listed last, so that a closed pipe cannot end the work halfway.
	var listing strings.Builder
	defer func() { err = cmp.Or(err, c.print("%s", &listing)) }()
	for _, a := range arrays {
		id, err := job.Submit(ctx, a)
		if err != nil {
			return err
		}
		fmt.Fprintf(&listing, "job %s\tshards %s\n", id, run.Ranges(a.Shards()))
		queue.Arrays = append(queue.Arrays, id)
	}
	if len(arrays) == 0 && queue.Merge {
		return nil
	}
	id, err := job.SubmitMerge(ctx, queue.Arrays)
	if err != nil {
		return err
	}
	fmt.Fprintf(&listing, "job %s\tmerge\n", id)
	c.note("the total will be in %s; 'nqueens merge' shows the progress", filepath.Join(c.dir, slurm.TotalName))
	return nil
}
