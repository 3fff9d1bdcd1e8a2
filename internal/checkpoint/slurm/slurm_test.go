package slurm

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestArraysKeepBelowTheLimit(t *testing.T) {
	if got := fmt.Sprint(arraysOf([]int{0, 1000, 1001, 1002, 5005}, 1001)); got != "[{0 [0 1000]} {1001 [0 1]} {5005 [0]}]" {
		t.Error(got)
	}
	for config, want := range map[string]int{
		"":                                       1001,
		"MaxArraySize            = 40000\n":      40000,
		"MaxArraySize = 0\nMaxJobCount = 1000\n": 0,
		"MaxArraySize = 100001\nSchedulerParameters = bf_continue,max_array_tasks=500\n": 500,
	} {
		if got, err := parseArraySize(config); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: %d, %v", config, got, err)
		}
	}
}

func TestTheQueueIsKnownByItsScripts(t *testing.T) {
	job := Job{Dir: "/a|b c", Shards: 9}
	q := job.parseQueue(strings.ReplaceAll(`7|0|RUNNING|DIR/shards-from-4-of-9.sh
7|1|COMPLETING|DIR/shards-from-4-of-9.sh
7|2|PENDING|DIR/shards-from-4-of-9.sh
8|0|PENDING|DIR/shards-from-0-of-5.sh
9|1|PENDING|/other/slurm/shards-from-0-of-9.sh
10|N/A|PENDING|DIR/merge.sh
11|N/A|RUNNING|(null)
`, "DIR", job.Logs()))
	if got := fmt.Sprint(q); got != "{map[4:true 6:true] [7 8] true}" {
		t.Error(got)
	}
}

func FuzzSlurmOutput(f *testing.F) {
	f.Add("7|0|RUNNING|/r/slurm/shards-from-4-of-9.sh\nMaxArraySize = 4")
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := parseArraySize(text); err == nil && size < 1 {
			t.Errorf("size %d", size)
		}
		if q := (Job{Dir: "/r", Shards: 9}).parseQueue(text); len(q.Shards) > 0 && len(q.Arrays) == 0 {
			t.Errorf("%+v", q)
		}
	})
}

// The stand-in for nqueens sends the warning itself, and then reports how many tasks it finished.
func TestAShardThatGetsNowhereStopsRequeueing(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		testkit.Missing(t, "the program bash")
	}
	const standIns = `worker() { trap '' TERM; kill -USR1 $$; sleep 0.2; echo "tasks    $TASKS" >&2; }; scontrol() { echo "scontrol$SLURM_CLUSTERS $*"; }` + "\n"
	for setting, want := range map[string]string{
		"TASKS=0": "scontrol requeue 7_1", "TASKS=5 SLURM_RESTART_COUNT=9": "scontrol requeue 7_1", "TASKS=0 SLURM_RESTART_COUNT=2": "a longer --time",
	} {
		shell := exec.CommandContext(t.Context(), "bash", "-c", standIns+Job{Program: "worker", Dir: "/r", Shards: 2}.Script(Array{0, []int{1}}))
		shell.Env = slices.Concat(os.Environ(), strings.Fields(setting), []string{"SLURM_ARRAY_JOB_ID=7", "SLURM_ARRAY_TASK_ID=1", "SLURM_CLUSTERS=other"})
		if got, _ := shell.CombinedOutput(); !strings.Contains(string(got), want) {
			t.Errorf("%s: %s", setting, got)
		}
	}
}
