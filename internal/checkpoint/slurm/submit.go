package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/store/safefile"
	"github.com/nqueens/nqueens/internal/text"
)

// NewJob describes a count for this program to run on the nodes. The directory is an absolute path.
func NewJob(dir string, p board.Problem, o strategy.Options, shards int, sbatch []string) (Job, error) {
	program, err := os.Executable()
	count := []string{strconv.Itoa(p.N)}
	if !p.Plain() { // The user's file may be gone or changed by the time that a job starts.
		count[0] = filepath.Join(dir, checkpoint.ManifestName)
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
		count = append(count, "--solver", solver.Name+"="+text.ShellQuote(solver.Command...))
	}
	j := Job{Dir: dir, Program: program, Count: count, Threads: o.Jobs, Shards: shards, Sbatch: sbatch}
	return j, cmp.Or(err, j.validate())
}

// A Cluster is what Slurm says before anything is submitted.
type Cluster struct {
	arraySize int
	queue     Queue
}

// Ask must come before the logs are read, so that a shard which ends in between is seen in one of the two.
// With an error it returns an idle cluster with Slurm's defaults, which will do for a dry run.
func (j Job) Ask(ctx context.Context) (Cluster, error) {
	size, errSize := j.arraySize(ctx)
	queue, errQueue := j.queue(ctx)
	return Cluster{cmp.Or(size, defaultArraySize), queue}, cmp.Or(errSize, errQueue)
}

// Wanted returns the arrays for the missing shards that are not queued, and the number that are.
func (c Cluster) Wanted(missing []int) (arrays []Array, queued int) {
	wanted := slices.DeleteFunc(slices.Clone(missing), func(shard int) bool { return c.queue.Shards[shard] })
	return arraysOf(wanted, c.arraySize), len(missing) - len(wanted)
}

// SetTotal keeps the file of the total true to the logs, which may have changed since a merge job wrote it. Nil removes it.
func (j Job) SetTotal(total *big.Int) error {
	path := filepath.Join(j.Dir, TotalName)
	if total != nil {
		return safefile.Write(path, fmt.Appendln(nil, total))
	}
	return os.RemoveAll(path)
}

// A Submitted is a job in the queue: an array, or the merge if it has no shards.
type Submitted struct {
	ID     string
	Shards []int
}

// Submit queues the arrays and then the merge, unless that is queued and has nothing new to wait for.
// With an error it returns what it did queue.
func (j Job) Submit(ctx context.Context, c Cluster, arrays []Array) (jobs []Submitted, err error) {
	if strings.Contains(j.Program, "go-build") {
		return nil, errors.New("'go run' leaves no program for the nodes to run; install nqueens on a file system that they share")
	}
	ids := slices.Clone(c.queue.Arrays)
	for _, a := range arrays {
		// The indices are given again, because SBATCH_ARRAY_INX would override those in the script.
		id, err := j.sbatch(ctx, fmt.Sprintf(scriptName, a.Offset, j.Shards), j.Script(a), "%A_%a.out", "--array="+j.indices(a))
		if err != nil {
			return jobs, err
		}
		jobs, ids = append(jobs, Submitted{id, a.Shards()}), append(ids, id)
	}
	if len(arrays) == 0 && c.queue.Merge {
		return nil, nil
	}
	// The merge follows the arrays however they end: it would otherwise wait for ever.
	id, err := j.sbatch(ctx, mergeName, j.mergeScript(), "merge-%j.out", "--dependency=afterany:"+strings.Join(ids, ":"))
	if err != nil {
		return jobs, err
	}
	return append(jobs, Submitted{ID: id}), nil
}
