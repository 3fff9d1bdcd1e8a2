package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// In a console block of the docs, each command must print the lines that follow it.
func TestDocs(t *testing.T) {
	for _, program := range []string{"sh", "picosat"} {
		if _, err := exec.LookPath(program); err != nil {
			testkit.Missing(t, "the program "+program)
		}
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	commands := 0
	for _, page := range append(pages, "../../README.md") {
		content, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(string(content), -1) {
			dir := t.TempDir()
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
