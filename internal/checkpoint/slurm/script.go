// Package slurm runs the shards of a count as job arrays. Slurm does all the
// scheduling, and the run directory alone says what is done.
package slurm

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/text"
)

// A Job is a count to be run on a cluster.
type Job struct {
	Dir     string // the run directory, as an absolute path
	Program string // nqueens, as the nodes find it
	// Count is the problem and the flags for 'nqueens count', but for --dir, --shard and --jobs.
	Count   []string
	Threads int // or 0 for the CPUs that Slurm grants
	Shards  int
	// Sbatch are the user's arguments for both the arrays and the merge job.
	Sbatch []string
}

// TotalName is the file in the run directory to which the merge job writes the answer.
const TotalName = "total.txt"

// validate reports what Slurm would accept now and fail on later.
func (j Job) validate() error {
	if strings.ContainsFunc(j.Dir, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return fmt.Errorf("Slurm cannot write logs under %q: choose a path with no backslash or control character", j.Dir) //nolint:staticcheck // It is a name.
	}
	return j.validateOptions()
}

// Logs returns the directory of the scripts and of Slurm's output.
func (j Job) Logs() string { return filepath.Join(j.Dir, "slurm") }

// An Array is some shards. A cluster bounds the indices, so these count from an offset.
type Array struct {
	Offset  int
	Indices []int
}

// Shards returns the numbers of the array's shards.
func (a Array) Shards() (shards []int) {
	for _, index := range a.Indices {
		shards = append(shards, a.Offset+index)
	}
	return shards
}

// arraysOf divides rising shards among arrays whose indices stay below size.
func arraysOf(shards []int, size int) (arrays []Array) {
	for _, shard := range shards {
		if offset := shard - shard%size; len(arrays) == 0 || arrays[len(arrays)-1].Offset != offset {
			arrays = append(arrays, Array{Offset: offset})
		}
		last := &arrays[len(arrays)-1]
		last.Indices = append(last.Indices, shard%size)
	}
	return arrays
}

// scriptName tells the shards of a queued job, since squeue shows its script.
const scriptName = "shards-from-%d-of-%d.sh"

// warningSignal is what the script asks for before its time limit.
const warningSignal = "B:USR1@60"

// Script returns the batch script of an array.
func (j Job) Script(a Array) string {
	threads := `"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"`
	if j.Threads > 0 {
		threads = fmt.Sprint(j.Threads)
	}
	return fmt.Sprintf(`#!/bin/bash
#SBATCH --job-name=nqueens
#SBATCH --array=%s
#SBATCH --requeue
#SBATCH --signal=%s
#SBATCH --open-mode=append

report=$(mktemp)
trap 'cat "$report" >&2; rm -f "$report"' EXIT

# USR1 warns of the time limit. Finished tasks are saved, so stop and queue again.
# SLURM_JOB_ID will not do: for one element it names the whole array.
requeue() {
	kill -TERM $(jobs -p) 2>/dev/null
	wait
	if ((${SLURM_RESTART_COUNT:-0} >= 2)) && grep -qx 'tasks  *0' "$report"; then
		echo "nqueens: a whole turn finished no task; submit again with a longer --time" >>"$report"
		exit 3
	fi
	cat "$report" >&2 # Slurm may end this script as soon as it is requeued.
	rm -f "$report"
	trap - EXIT
	unset SLURM_CLUSTERS # On another cluster the id is another job's.
	scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}"
	exit 3
}
trap requeue USR1

# It runs in the background because bash holds a trap back for a foreground command.
%s \
	--dir %s --shard "$((%d + SLURM_ARRAY_TASK_ID))/%d" --jobs %s \
	--stats 2>"$report" &
wait $!
`, j.indices(a), warningSignal, text.ShellQuote(append([]string{j.Program, "count"}, j.Count...)...), text.ShellQuote(j.Dir), a.Offset, j.Shards, threads)
}

func (j Job) indices(a Array) string {
	limit := ""
	for _, arg := range j.Sbatch {
		if match := throttle().FindStringSubmatch(arg); match != nil {
			limit = match[1]
		}
	}
	return checkpoint.Ranges(a.Indices) + limit
}

func (j Job) mergeScript() string {
	return fmt.Sprintf("#!/bin/bash\n#SBATCH --job-name=nqueens-merge\n\nexec %s\n", text.ShellQuote(j.Program, "merge", j.Dir, "-o", filepath.Join(j.Dir, TotalName)))
}
