package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	contents := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		contents[path] = string(content)
	}
	return contents
}

// withoutSlurm puts stand-ins that fail first on the path, to keep the examples of submit away from a real cluster.
func withoutSlurm(t *testing.T) {
	dir := t.TempDir()
	for _, program := range []string{"sbatch", "squeue", "scontrol"} {
		if err := os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\nexit 1\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func besideTheExamples(t *testing.T) (dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// In a console block of the docs, each command must print the lines that follow it.
func TestDocs(t *testing.T) {
	for _, program := range []string{"sh", "picosat", "clasp", "parallel", "python3"} {
		if _, err := exec.LookPath(program); err != nil {
			testkit.Missing(t, "the program "+program)
		}
	}
	commands := 0
	for page, content := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(content, -1) {
			dir := besideTheExamples(t)
			for _, step := range strings.Split(block[1], "\n$ ")[1:] {
				line, want, _ := strings.Cut(step, "\n")
				shell := exec.CommandContext(t.Context(), "sh", "-c", line)
				shell.Dir = dir
				// Some examples show a failure, so the output decides and not the status.
				if got, _ := shell.CombinedOutput(); strings.TrimSuffix(string(got), "\n") != want {
					t.Errorf("%s: %s printed:\n%s", page, line, got)
				}
				commands++
			}
		}
	}
	if commands < 5 {
		t.Errorf("only %d commands were found", commands)
	}
}

// The indented commands of the docs take long or need a cluster, so they run cut short, and must only succeed.
func TestSlowLongCommandsInDocs(t *testing.T) {
	testkit.Slow(t)
	if _, err := exec.LookPath("sh"); err != nil {
		testkit.Missing(t, "the program sh")
	}
	withoutSlurm(t)
	cutShort := strings.NewReplacer("count 16 --by", "count 9 --by", "--count 100000", "--count 20", " 50 100 200 500 1000 --time 6s", " --moves 100000",
		"--samples 200", "--samples 5", "20..100:20", "6", "--seeds 3", "", "--repeat 3 --timeout 3s", "--timeout 50ms",
		"10 20 50 100 200 --task", "10 --task",
		"--timeout 8s", "--timeout 50ms", "compare levels", "compare examples/puzzle.txt", "30..80:10", "10", "--seeds 6", "", "blocked/*.48.* --expect answers.tsv", "8 --block 0,0", " -- ", " --dry-run -- ")
	commands := 0
	for _, content := range pages(t) {
		for _, match := range regexp.MustCompile(`(?m)^    (?:go run \./cmd/)?(nqueens (?:.*\\\n)*.*)`).FindAllStringSubmatch(content, -1) {
			shell := exec.CommandContext(t.Context(), "sh", "-c", cutShort.Replace(match[1]))
			shell.Dir = besideTheExamples(t)
			if output, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%s: %v: %s", match[1], err, output)
			}
			commands++
		}
	}
	if commands < 5 {
		t.Errorf("only %d commands were found", commands)
	}
}

// The examples in the help must succeed, but for those that show a failure.
// Those that read files get theirs here.
func TestSlowHelpExamples(t *testing.T) {
	testkit.Slow(t)
	if _, err := exec.LookPath("sh"); err != nil {
		testkit.Missing(t, "the program sh")
	}
	withoutSlurm(t)
	dir := t.TempDir()
	run := func(line string) (output string, status int) {
		shell := exec.CommandContext(t.Context(), "sh", "-c", line)
		shell.Dir = dir
		printed, _ := shell.CombinedOutput()
		return string(printed), shell.ProcessState.ExitCode()
	}
	help, _ := run("nqueens all 8 -f perm1 > boards.txt; echo SAT > solver.out; echo 1 13 24 30 35 47 50 60 0 >> solver.out; nqueens help")
	failures := map[string]int{"nqueens solve 8 --queen a1 --queen b3 --queen c5 --queen h2 --explain": 1}
	examples := 0
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+) .*  `).FindAllStringSubmatch(help, -1) {
		page, _ := run("nqueens help " + command[1])
		for _, example := range regexp.MustCompile(`(?m)^  (nqueens .*)$`).FindAllStringSubmatch(page, -1) {
			line := example[1]
			if output, status := run(line); status != failures[line] {
				t.Errorf("%s: status %d, want %d: %s", line, status, failures[line], output)
			}
			examples++
		}
	}
	if examples < 30 {
		t.Errorf("only %d examples were found", examples)
	}
}
