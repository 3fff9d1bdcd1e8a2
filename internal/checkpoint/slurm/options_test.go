//go:build unix

package slurm

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// jobWith returns a job with the settings of a shell's line: variables, and then options of sbatch.
func jobWith(t *testing.T, line string) Job {
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "SBATCH_") || strings.HasPrefix(name, "SLURM_") {
			t.Setenv(name, "") // It comes back after the test.
			_ = os.Unsetenv(name)
		}
	}
	words := strings.Fields(line)
	for ; len(words) > 0 && !strings.HasPrefix(words[0], "-"); words = words[1:] {
		name, value, _ := strings.Cut(words[0], "=")
		t.Setenv(name, value)
	}
	return Job{Dir: t.TempDir(), Program: "nqueens", Shards: 4, Sbatch: words}
}

// standIn plays Slurm's programs. Cluster b has small arrays, and in its queue shard 0 of ours and shard 1 of another user's.
const standIn = `#!/bin/sh
cluster=${SLURM_CLUSTERS:-local} everyone=1
for arg; do
	case $arg in
	--clusters=*) [ -z "$SLURM_CLUSTERS" ] && cluster=${arg#*=} ;;
	--user="$TEST_UID") everyone= ;;
	esac
done
case ${0##*/}-$cluster in
scontrol-b) echo 'MaxArraySize = 2' ;;
squeue-b)
	echo 'CLUSTER: b'
	echo "7|0|PENDING|$TEST_LOGS/shards-from-0-of-4.sh"
	[ -z "$everyone" ] || echo "8|1|PENDING|$TEST_LOGS/shards-from-0-of-4.sh" ;;
sbatch-b) echo '9;b' ;;
sbatch-local) echo 1 ;;
esac
`

func TestEveryProgramGoesToTheChosenCluster(t *testing.T) {
	bin := t.TempDir()
	for _, program := range []string{"sbatch", "scontrol", "squeue"} {
		if err := os.WriteFile(filepath.Join(bin, program), []byte(standIn), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Setenv("TEST_UID", fmt.Sprint(os.Getuid()))
	for want, lines := range map[string][]string{
		"[{1 [0 1 2 3]} {1 []}]": {"", "--cluster-constraint=b", "-JMb", "--comment=-Mb", "SLURM_CLUSTERS="},
		"[{9 [1]} {9 [2 3]} {9 []}]": {
			"--clusters=b", "--clusters b", "--cluster=b", "--cluster b", "-M b", "-Mb", "-vHMb", "-HM b -p long", "-M a,c -M b",
			"SBATCH_CLUSTERS=b", "SLURM_CLUSTERS=b", "SBATCH_CLUSTERS=a SLURM_CLUSTERS=b", "SLURM_CLUSTERS=all -Mb",
		},
	} {
		for _, line := range lines {
			t.Run(line, func(t *testing.T) {
				job := jobWith(t, line)
				t.Setenv("TEST_LOGS", job.Logs())
				cluster, errAsk := job.Ask(t.Context())
				arrays, _ := cluster.Wanted([]int{0, 1, 2, 3})
				jobs, err := job.Submit(t.Context(), cluster, arrays)
				if fmt.Sprint(jobs) != want || job.validate() != nil || errAsk != nil || err != nil {
					t.Error(jobs, job.validate(), errAsk, err)
				}
			})
		}
	}
}

func TestOptionsAreRefusedInEverySpelling(t *testing.T) {
	for want, lines := range map[string][]string{
		"name one cluster":    {"--clusters=a,b", "--cluster a,b", "-Mall", "-M ALL", "-M", "SBATCH_CLUSTERS=a,b", "SLURM_CLUSTERS=all"},
		"cannot go to sbatch": {"--array=1-2", "--ar 1", "-a1", "-Ha 1", "--wr=true", "--test", "--qu", "-Q", "-HQv"},
	} {
		for _, line := range lines {
			t.Run(line, func(t *testing.T) {
				if err := jobWith(t, line).validate(); err == nil || !strings.Contains(err.Error(), want) {
					t.Error(err)
				}
			})
		}
	}
}

func TestWhatStopsRequeueingIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"--no-requeue": "--no-requeue", "--no-r": "--no-r", "--requeue --no-req": "--no-req", "SBATCH_NO_REQUEUE=": "SBATCH_NO_REQUEUE",
		"--signal=USR1@60": "--signal=USR1@60", "--si B:TERM": "--si B:TERM", "SBATCH_SIGNAL=B:USR2": "SBATCH_SIGNAL=B:USR2",
		"--signal=B:USR1@0": "--signal=B:USR1@0",
		"":                  "", "--no-kill": "", "--no-requeue --req": "", "SBATCH_NO_REQUEUE=0": "", "SBATCH_NO_REQUEUE=1 --requeue": "",
		"--signal=B:USR1@300": "", "SBATCH_SIGNAL=TERM --sig B:sigusr1": "",
	} {
		t.Run(line, func(t *testing.T) {
			first, _, _ := strings.Cut(strings.Join(jobWith(t, line).Warnings(), ""), ",")
			if got := strings.TrimPrefix(first, "with "); got != want {
				t.Errorf("it names %q, want %q", got, want)
			}
		})
	}
}

func FuzzOptions(f *testing.F) {
	f.Add("-HM b --si=B:USR1 --no-r -a")
	f.Fuzz(func(t *testing.T, line string) {
		for _, o := range parseOptions(strings.Split(line, " ")) {
			if !strings.Contains(line, o.source) || !strings.HasSuffix(o.source, o.value) {
				t.Errorf("%+v", o)
			}
		}
	})
}
