package main

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

func TestThePuzzleInTheReadmeIsWhatItsCommandsDraw(t *testing.T) {
	run := func(args ...string) []byte {
		command := exec.CommandContext(t.Context(), "nqueens", args...)
		command.Dir = "../.."
		output, err := command.Output()
		if err != nil {
			t.Fatalf("%v: %v", args, err)
		}
		return output
	}
	lines := regexp.MustCompile(`nqueens (\w+) (examples/puzzle\S+) -o (\w+\.svg)`).FindAllStringSubmatch(pages(t)["../../README.md"], -1)
	if len(lines) != 2 {
		t.Fatalf("found %d commands, want one for the puzzle and one for its solution", len(lines))
	}
	for _, line := range lines {
		command, puzzle, picture := line[1], line[2], line[3]
		shown, err := os.ReadFile("../../docs/img/" + picture)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(run(command, puzzle, "-f", "svg"), shown) {
			t.Errorf("docs/img/%s is out of date; draw it again with: %s", picture, line[0])
		}
	}
	if count := run("count", lines[0][2]); string(count) != "1\n" {
		t.Errorf("the puzzle has %s solutions, want 1", bytes.TrimSpace(count))
	}
}
