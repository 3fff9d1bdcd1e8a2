package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// TestCluster submits jobs and mounts file systems, so it runs only inside scripts/slurm-up, where both are private.
func TestCluster(t *testing.T) {
	if os.Getenv("NQUEENS_PRIVATE_CLUSTER") == "" {
		t.Skip("run it as: scripts/slurm-up go test -run TestCluster ./cmd/nqueens")
	}
	t.Run("both nodes, several arrays and an awkward name", testBothNodes)
	t.Run("the jobs keep the rule", testRuleOnNodes)
	t.Run("a cancelled shard is submitted again", testCancelled)
	t.Run("a signal requeues", testRequeue)
	t.Run("a warning comes just when Slurm will not requeue", testRequeueSettings)
	t.Run("a full disk and a read-only one", testBadDisk)
	t.Run("an experiment as a job array", testExperimentArray)
}

// testExperimentArray uses the very command of docs/experiments.md.
func testExperimentArray(t *testing.T) {
	t.Chdir(t.TempDir())
	const share = "nqueens compare 6..11 -s sat -s batch --seeds 2 --dir study --shard $SLURM_ARRAY_TASK_ID/4"
	expect(t, 0, "", "sbatch", "--array=0-2", "--exclusive", "--wrap", share)
	awaitEmptyQueue(t)
	expect(t, 3, "of its 4 shards, these have runs to do: 3", "nqueens", "report", "study")
	expect(t, 0, "", "sbatch", "--array=3", "--exclusive", "--wrap", share)
	awaitEmptyQueue(t)
	if runs := strings.Count(expect(t, 0, "", "nqueens", "report", "study", "-f", "csv"), ",true,"); runs != 24 {
		t.Errorf("%d runs agree, want all 24", runs)
	}
}

func awaitEmptyQueue(t *testing.T) {
	t.Helper()
	await(t, "an empty queue", func() bool { return expect(t, 0, "", "squeue", "--noheader") == "" })
}

func expectTotal(t *testing.T, dir, want string) {
	t.Helper()
	awaitEmptyQueue(t)
	if got, err := os.ReadFile(filepath.Join(dir, "total.txt")); string(got) != want {
		logs, _ := execute(t, "grep", "-r", "", filepath.Join(dir, "slurm"))
		t.Fatalf("the total is %q, want %q: %v\n%s", got, want, err, logs)
	}
}

func firstJob(output string) string {
	return regexp.MustCompile(`job (\d+)`).FindStringSubmatch(output)[1]
}

func testBothNodes(t *testing.T) {
	dir := filepath.Join(t.TempDir(), `it's 100% "a" %j $run`)
	problem := []string{"13", "--unique", "--queen", "6,6"}
	submit := append(append([]string{"submit", "--dir", dir, "--shards", "6"}, problem...), "--", "--exclusive", "--hold")
	expect(t, 0, "\tshards 0-3\n", "nqueens", submit...)
	if again := expect(t, 0, "already queued: 6 of the 6", "nqueens", submit...); strings.Contains(again, "job ") {
		t.Fatal(again)
	}
	expect(t, 0, "", "scontrol", "release", "jobname=nqueens")
	expect(t, 0, "", "scontrol", "release", "jobname=nqueens-merge")
	expectTotal(t, dir, expect(t, 0, "", "nqueens", append([]string{"count"}, problem...)...))
	for _, node := range []string{"n1", "n2"} {
		expect(t, 0, " NodeList="+node, "scontrol", "show", "jobs")
	}
	expect(t, 0, "nothing to submit", "nqueens", submit...)
}

func testRuleOnNodes(t *testing.T) {
	dir := t.TempDir()
	expect(t, 0, "\tshards 0-1\n", "nqueens", "submit", "12", "--piece", "superqueen", "--dir", dir, "--shards", "2")
	expectTotal(t, dir, "156\n")
}

func testCancelled(t *testing.T) {
	dir := t.TempDir()
	submit := []string{"submit", "12", "--dir", dir, "--shards", "3", "--", "--job-name=held", "--array=%2"}
	array := firstJob(expect(t, 0, "\tshards 0-2\n", "nqueens", append(submit, "--hold")...))
	expect(t, 0, "", "scancel", array+"_1")
	execute(t, "scontrol", "release", "jobname=held") // It complains of the cancelled one.
	awaitEmptyQueue(t)
	if _, err := os.Stat(filepath.Join(dir, "total.txt")); err == nil {
		t.Fatal("an unfinished run has a total")
	}
	expect(t, 3, "missing shards, of 3: 1\n", "nqueens", "merge", dir)
	expect(t, 0, "\tshards 1\n", "nqueens", submit...)
	expectTotal(t, dir, "14200\n")

	// A total must not outlive the logs that it came from, and a closed pipe must not cut a submission short.
	expect(t, 0, "", "sh", "-c", `rm "$0"/*.log; nqueens submit 12 --dir "$0" --shards 9 -- --hold | true`, dir)
	if _, err := os.Stat(filepath.Join(dir, "total.txt")); err == nil {
		t.Fatal("a stale total is left")
	}
	expect(t, 0, "nqueens-merge", "squeue", "--format=%j")
	expect(t, 0, "", "scancel", "--state=PENDING")
	expect(t, 0, "14200", "nqueens", "count", "12", "--dir", dir)
	expect(t, 0, "nothing to submit", "nqueens", submit...)
	expectTotal(t, dir, "14200\n")
}

func testRequeue(t *testing.T) {
	dir := t.TempDir()
	array := firstJob(expect(t, 0, "", "nqueens", "submit", "15", "-s", "sat", "--tasks", "orbits-1", "--dir", dir, "--shards", "2"))
	await(t, "both shards at work", func() bool {
		logs, _ := filepath.Glob(filepath.Join(dir, "*.log"))
		return len(logs) == 3 && savedTasks(dir) > 4
	})
	// The last element has the id of the whole array, and must not take its sibling with it.
	expect(t, 0, "", "scancel", "--batch", "--signal=USR1", array+"_1")
	expectTotal(t, dir, fmt.Sprintln(testkit.Solutions(15)))
	expect(t, 0, "Restarts=0", "scontrol", "show", "job", array+"_0")
	expect(t, 0, "Restarts=1", "scontrol", "show", "job", array+"_1")
	expect(t, 0, "interrupted", "cat", filepath.Join(dir, "slurm", array+"_1.out"))
}

func testRequeueSettings(t *testing.T) {
	for settings, requeues := range map[[2]string]bool{
		{"", ""}: true, {"", "--no-r"}: false, {"", "--no-requeue --req"}: true,
		{"SBATCH_NO_REQUEUE=", ""}: false, {"SBATCH_NO_REQUEUE=Yes", ""}: false, {"SBATCH_NO_REQUEUE=0", ""}: true,
		{"SBATCH_NO_REQUEUE=1", "--requeue"}: true, {"SBATCH_NO_REQUEUE=1 SBATCH_REQUEUE=1", ""}: true,
	} {
		output := expect(t, 0, "", "sh", "-c", settings[0]+` nqueens submit 8 --dir "$0" --shards 1 -- --hold `+settings[1], t.TempDir())
		job := expect(t, 0, "Requeue=", "scontrol", "show", "job", firstJob(output))
		if strings.Contains(job, "Requeue=1") != requeues || strings.Contains(output, "not requeued") == requeues {
			t.Errorf("%q:\n%s%s", settings, output, job)
		}
	}
	expect(t, 0, "", "scancel", "--state=PENDING")
}

func testBadDisk(t *testing.T) {
	disk := t.TempDir()
	dir := filepath.Join(disk, "run")
	expect(t, 0, "", "mount", "-t", "tmpfs", "-o", fmt.Sprint("size=", 2*os.Getpagesize()), "tmpfs", disk)
	defer execute(t, "umount", disk)
	expect(t, 2, "no space left on device", "nqueens", "count", "16", "--dir", dir)
	progress := expect(t, 3, "tasks saved", "nqueens", "merge", dir)
	if savedTasks(dir) < 10 || strings.Contains(progress, "damaged") {
		t.Fatal(progress)
	}
	expect(t, 0, "", "mount", "-o", "remount,ro,size=1m", disk)
	expect(t, 2, "read-only file system", "nqueens", "count", "16", "--dir", dir)
	expect(t, 3, progress, "nqueens", "merge", dir)
	expect(t, 0, "", "mount", "-o", "remount,rw", disk)
	expect(t, 0, "14772512\n", "nqueens", "count", "16", "--dir", dir)
	expect(t, 0, "", "mount", "-o", "remount,ro", disk)
	expect(t, 0, "14772512\n", "nqueens", "count", "16", "--dir", dir)
}
