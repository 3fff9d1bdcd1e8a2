package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// execute runs a program, and returns all that it prints.
func execute(t *testing.T, program string, args ...string) (output string, status int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return string(printed), command.ProcessState.ExitCode()
}

func expect(t *testing.T, status int, text, program string, args ...string) string {
	t.Helper()
	output, got := execute(t, program, args...)
	if got != status || !strings.Contains(output, text) {
		t.Fatalf("%s %q: status %d, want %d and %q:\n%s", program, args, got, status, text, output)
	}
	return output
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(min(time.Since(start)/20, 200*time.Millisecond)) {
		if time.Since(start) > 3*time.Minute {
			t.Fatal("still waiting for", what)
		}
	}
}

func savedTasks(dir string) (tasks int) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		tasks += bytes.Count(content, []byte("task\t"))
	}
	return tasks
}

func TestSlowKilledFiftyTimes(t *testing.T) {
	testkit.Slow(t)
	const n = 17
	dir, random := filepath.Join(t.TempDir(), "run"), testkit.Random(9)
	for kills := range 50 {
		// Each is slow enough that no start can finish the count.
		strategy := []string{"cells", "auto", "auto"}[kills%3]
		if kills == 21 { // It takes seconds for one task.
			strategy = "batch"
		}
		process := exec.CommandContext(t.Context(), "nqueens", "count", fmt.Sprint(n), "--dir", dir, "--tasks", "colours-1", "-s", strategy, "--kernel", "portable", "-j", fmt.Sprint(1+kills%2))
		before := savedTasks(dir)
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		if kills%5 != 0 { // The others die as they start.
			await(t, "a saved task", func() bool { return savedTasks(dir) > before })
		}
		time.Sleep(time.Duration(random.IntN(6000)) * time.Microsecond)
		_ = process.Process.Kill()
		if err := process.Wait(); err == nil || savedTasks(dir) < before {
			t.Fatalf("kill %d: %v, and %d tasks after %d", kills, err, savedTasks(dir), before)
		}
	}
	expect(t, 3, "no total yet", "nqueens", "merge", dir)
	if output, _ := execute(t, "nqueens", "count", fmt.Sprint(n), "--dir", dir); output != fmt.Sprintln(testkit.Solutions(n)) {
		t.Error(output)
	}
}

func TestTwoProcessesOnEachShard(t *testing.T) {
	dir, kernels := filepath.Join(t.TempDir(), "run"), backtrack.Kernels()
	var processes []*exec.Cmd
	for i := range 6 {
		process := exec.CommandContext(t.Context(), "nqueens", "count", "14", "--dir", dir, "--shard", fmt.Sprint(i/2, "/3"),
			"-j", fmt.Sprint(1+i), "--kernel", kernels[i%len(kernels)])
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		processes = append(processes, process)
	}
	for _, process := range processes {
		if err := process.Wait(); err != nil {
			t.Error(err)
		}
	}
	expect(t, 0, fmt.Sprintln(testkit.Solutions(14)), "nqueens", "merge", dir)
}
