package process

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// An Ending is how a program ended.
type Ending struct {
	state           *os.ProcessState
	name, complaint string
	// Stderr is the start and the end of its standard error.
	Stderr string
}

// Crashed reports whether the program ended by a signal, or with a status other than 0 and the
// usual ones. Status 1 counts only with a complaint: a wrapper's last grep gives it in silence.
func (e Ending) Crashed(usual ...int) bool {
	status := e.state.ExitCode()
	return status != 0 && !slices.Contains(usual, status) && (status != 1 || e.complaint != "")
}

// Status returns the exit status, or -1 after a signal.
func (e Ending) Status() int { return e.state.ExitCode() }

// String names the program, its status, and the lines that matter of its standard error.
func (e Ending) String() string {
	if e.complaint == "" {
		return fmt.Sprintf("%s (%v)", e.name, e.state)
	}
	return fmt.Sprintf("%s (%v, %s)", e.name, e.state, e.complaint)
}

// An excerpt keeps the start and the end of a text of any length.
// Python gives the cause of a crash last, and Java and Go give it first.
type excerpt struct{ kept []byte }

func (e *excerpt) Write(p []byte) (int, error) {
	const half = 4096
	if e.kept = append(e.kept, p...); len(e.kept) > 2*half {
		e.kept = slices.Delete(e.kept, half, len(e.kept)-half)
	}
	return len(p), nil
}

// String quotes the first line and the last three.
func (e *excerpt) String() string {
	const last, longest = 3, 200
	var lines []string
	for line := range strings.Lines(string(e.kept)) {
		if line = strings.TrimSpace(line); len(line) > longest {
			line = strings.ToValidUTF8(line[:longest/2]+"..."+line[len(line)-longest/2:], "")
		}
		if line != "" {
			lines = append(lines, strconv.Quote(line))
		}
	}
	if len(lines) > 1+last {
		lines = slices.Replace(lines, 1, len(lines)-last, "...")
	}
	return strings.Join(lines, " ")
}
