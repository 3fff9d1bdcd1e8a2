package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/process"
	"github.com/nqueens/nqueens/internal/sys/store/safefile"
)

// defaultArraySize is Slurm's own MaxArraySize.
const defaultArraySize = 1001

// arraySize returns the most elements that the cluster allows in an array whose indices start at 0.
func (j Job) arraySize(ctx context.Context) (int, error) {
	config, err := j.ask(ctx, "scontrol", "show", "config")
	if err != nil {
		return 0, err
	}
	return parseArraySize(config)
}

func parseArraySize(config string) (int, error) {
	var limits []int
	for _, match := range regexp.MustCompile(`(?m)(?:^MaxArraySize\s*=\s*|\bmax_array_tasks=)(\d+)`).FindAllStringSubmatch(config, -1) {
		if limit, err := strconv.Atoi(match[1]); err == nil {
			limits = append(limits, limit)
		}
	}
	if len(limits) == 0 {
		return defaultArraySize, nil
	}
	if slices.Contains(limits, 0) {
		return 0, errors.New("this cluster has job arrays turned off; run 'nqueens count --shard' in jobs of your own")
	}
	return slices.Min(limits), nil
}

// A Queue is the part of a job that is waiting or running.
type Queue struct {
	Shards map[int]bool
	Arrays []string // their ids
	Merge  bool
}

const mergeName = "merge.sh"

// queue asks Slurm what it has of the job. A large cluster is slow to list the jobs of all its users.
func (j Job) queue(ctx context.Context) (Queue, error) {
	listing, err := j.ask(ctx, "squeue", "--noheader", "--all", "--array", "--user="+strconv.Itoa(os.Getuid()), "--format=%F|%K|%T|%o")
	return j.parseQueue(listing), err
}

func (j Job) parseQueue(listing string) Queue {
	q := Queue{Shards: map[int]bool{}}
	for line := range strings.Lines(listing) {
		fields := strings.SplitN(strings.TrimSpace(line), "|", 4)
		// A job that is completing may have been cancelled. To run a shard twice is harmless.
		if len(fields) < 4 || fields[2] == "COMPLETING" || filepath.Dir(fields[3]) != j.Logs() {
			continue
		}
		script := filepath.Base(fields[3])
		q.Merge = q.Merge || script == mergeName
		var offset, shards int
		index, errIndex := strconv.Atoi(fields[1])
		if _, err := fmt.Sscanf(script, scriptName, &offset, &shards); err != nil || errIndex != nil {
			continue
		}
		if shards == j.Shards {
			q.Shards[offset+index] = true
		}
		if !slices.Contains(q.Arrays, fields[0]) {
			q.Arrays = append(q.Arrays, fields[0])
		}
	}
	return q
}

func (j Job) sbatch(ctx context.Context, name, script, log, demand string) (string, error) {
	if err := os.MkdirAll(j.Logs(), 0o777); err != nil { // Slurm would fail the job, and say nothing.
		return "", err
	}
	path := filepath.Join(j.Logs(), name)
	if err := safefile.Write(path, []byte(script)); err != nil {
		return "", err
	}
	// Of two arguments the later wins, so the user may change the output but not the demand.
	output := "--output=" + filepath.Join(strings.ReplaceAll(j.Logs(), "%", "%%"), log)
	users := slices.DeleteFunc(slices.Clone(j.Sbatch), throttle().MatchString)
	answer, err := j.ask(ctx, "sbatch", slices.Concat([]string{"--parsable", output}, users, []string{demand, path})...)
	if err != nil {
		return "", err
	}
	id := regexp.MustCompile(`(?m)^(\d+)(;.*)?$`).FindStringSubmatch(answer)
	if id == nil {
		return "", fmt.Errorf("sbatch gave no job id, but %q; squeue shows whether it queued a job", answer)
	}
	return id[1], nil
}

// ask runs one of Slurm's programs, on the cluster that the job goes to.
func (j Job) ask(ctx context.Context, program string, args ...string) (string, error) {
	if cluster := j.setting("clusters").value; cluster != "" {
		args = slices.Insert(args, 0, "--clusters="+cluster)
	}
	// The user's defaults could hide jobs, or name a cluster that an argument has overridden.
	environment := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "SQUEUE_") || strings.HasPrefix(setting, "SLURM_CLUSTERS=")
	})
	reply, err := process.Ask(ctx, environment, program, args...)
	switch {
	case err != nil && ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, process.ErrNotFound):
		return "", fmt.Errorf("%s is not on PATH: submit needs Slurm; elsewhere, use 'nqueens count --shard'", program)
	case err != nil:
		return "", fmt.Errorf("%s failed: %s", program, cmp.Or(strings.TrimSpace(reply.Stderr), err.Error()))
	}
	return reply.Stdout, nil
}
