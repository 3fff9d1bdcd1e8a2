package main

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Each row of files.tsv has a file as some other program prints it, and what the command must make of it.
func TestOtherProgramsFiles(t *testing.T) {
	skipIfShort(t)
	table, err := os.ReadFile("testdata/files/files.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		file, args, status, output, note := fields[0], fields[1], fields[2], fields[3], fields[4]
		var words []string
		for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(args, -1) {
			words = append(words, strings.Trim(strings.Replace(word, "{}", file, 1), "'"))
		}
		if _, err := exec.LookPath("cat"); err != nil && strings.Contains(args, "=cat ") {
			continue
		}
		var stdout, stderr strings.Builder
		command := exec.CommandContext(t.Context(), "nqueens", words...)
		command.Dir, command.Stdout, command.Stderr = "testdata/files", &stdout, &stderr
		_ = command.Run() // Its status is checked next.
		rightStatus := strconv.Itoa(command.ProcessState.ExitCode()) == status
		rightLastLine := output == "-" || strings.HasSuffix("\n"+stdout.String(), "\n"+output+"\n")
		rightNote := note == "-" || strings.Contains(stderr.String(), note)
		if !rightStatus || !rightLastLine || !rightNote {
			t.Errorf("%s: %v\n%s%s", row, command.ProcessState, &stdout, &stderr)
		}
	}
}
