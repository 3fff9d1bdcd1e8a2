package contract

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/output/table"
)

func run(t *testing.T, line, input string) (output string, status int) {
	var printed strings.Builder
	status = cli.Main(t.Context(), strings.Fields(line), strings.NewReader(input), &printed, io.Discard)
	return printed.String(), status
}

func TestCommandLine(t *testing.T) {
	var lines []string
	help, _ := run(t, "help", "")
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+) .*  `).FindAllStringSubmatch(help, -1) {
		page, _ := run(t, "help "+command[1], "")
		for _, flag := range regexp.MustCompile(`(?m)^ +((?:-\w, )?--[a-z-]+)( \S)?.*?(\(default \d+\))?$`).FindAllStringSubmatch(page, -1) {
			value := ""
			if flag[2] != "" {
				value = " VALUE"
			}
			lines = append(lines, strings.TrimSpace(command[1]+" "+flag[1]+value+" "+flag[3]))
		}
	}
	for _, choice := range append(nqueens.Strategies(), nqueens.SATOptions()...) {
		lines = append(lines, "-s "+choice.Name)
	}
	for _, name := range append(format.WriterFormats(), table.Names()...) {
		lines = append(lines, "-f "+name)
	}
	for _, name := range format.ReaderFormats() {
		lines = append(lines, "--from "+name)
	}
	keep(t, "flags.txt", lines)
}

func TestOutput(t *testing.T) {
	var lines []string
	commands := []string{
		"8", "solve 3", "count 8", "count 4..6", "count 8 --unique", "count 0", "count 30 --timeout 1ms", "solve 32 -f perm --queen 0,0 --queen 1,1",
		"all 6 --unique -f perm", "decode -n 1 < SAT 1 0", "decode -n 4 < UNSAT", "decode -n 4 < INDET", "decode -n 4 < 1 6 11 16 0",
		"verify < 1 3 0 2", "verify < 0 2 3 1", "trace 4 --limit 3 -f csv",
	}
	for _, name := range format.WriterFormats() {
		if name != "svg" { // A picture may improve.
			commands = append(commands, "all 4 -f "+name, "solve 3 -f "+name)
		}
	}
	for _, command := range commands {
		line, input, _ := strings.Cut(command, " < ")
		output, status := run(t, line, strings.Replace(input, "SAT ", "SAT\n", 1)+"\n")
		lines = append(lines, fmt.Sprintf("%s: exit %d, %q", command, status, output))
	}

	// Columns and keys may be added, so each stands alone.
	for _, command := range []string{"compare 4 -s sat", "sweep completion -n 6 -m 1 --samples 2", "estimate 6 --probes 100", "count 4 --by square", "strategies"} {
		name := strings.Fields(command)[0]
		output, _ := run(t, command+" -f csv", "")
		header, _, _ := strings.Cut(output, "\n")
		for i, column := range strings.Split(header, ",") {
			lines = append(lines, fmt.Sprintf("%s -f csv: column %02d is %s", name, i+1, column))
		}
		output, _ = run(t, command+" -f json", "")
		if !json.Valid([]byte(output)) {
			t.Errorf("%s: %s", command, output)
		}
		for _, key := range regexp.MustCompile(`"(\w+)":`).FindAllStringSubmatch(output, -1) {
			if key[1] != "peak_bytes" { // Not every system tells it.
				lines = append(lines, name+" -f json: key "+key[1])
			}
		}
	}
	keep(t, "output.txt", lines)
}

// An experiment starts this program again for each of its runs.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && !strings.HasPrefix(os.Args[1], "-") {
		os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
}
