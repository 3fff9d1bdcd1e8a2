package process

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func shell(t *testing.T, script string) Program {
	out := filepath.Join(t.TempDir(), "out")
	return Program{Words: []string{"sh", "-c", script, out}, Out: out, Limit: 1 << 20}
}

func answer(ctx context.Context, p Program) (text string, e Ending, err error) {
	e, err = p.Run(ctx, func(r *Output) {
		content, _ := io.ReadAll(r)
		text = string(content)
	})
	return text, e, err
}

func TestEndings(t *testing.T) {
	for script, want := range map[string]struct {
		answer, ending string
		crashed        bool
	}{
		"echo a; exit 20":               {"a\n", "sh (exit status 20)", false},
		"echo a; echo b > $0; exit 1":   {"b\n", "sh (exit status 1)", false},
		"echo a; kill -KILL $$":         {"a\n", "sh (signal: killed)", true},
		"exit 134":                      {"", "sh (exit status 134)", true},
		"seq 50000 >&2; echo>&2;exit 1": {"", `sh (exit status 1, "1" ... "49998" "49999" "50000")`, true},
	} {
		got, e, err := answer(t.Context(), shell(t, script))
		if err != nil || got != want.answer || e.String() != want.ending || e.Crashed(20) != want.crashed {
			t.Errorf("%s: got %q, %v, crashed %v, %v", script, got, e, e.Crashed(20), err)
		}
	}
}

func TestAFloodIsStopped(t *testing.T) {
	for _, script := range []string{"yes", "yes >&2", "head -c 2000000 /dev/zero > $0; sleep 600"} {
		if _, _, err := answer(t.Context(), shell(t, script)); err == nil || !strings.Contains(err.Error(), "1 MiB of output") {
			t.Errorf("%s: %v", script, err)
		}
	}
}

// Each script's sleeper holds a named pipe, which ends only when the sleeper does.
func TestNothingOutlivesARun(t *testing.T) {
	const sleeper = `sh -c 'exec 3> $0.pipe; echo > $0.ready; sleep 20; echo survived >&3' $0 >/dev/null 2>&1`
	const ready = " & until [ -e $0.ready ]; do sleep 0.01; done; "
	for script, cancelled := range map[string]bool{
		sleeper + ready + "echo; wait":                             true,
		"timeout 30 " + sleeper + ready + "echo; wait":             true,
		"setsid -w timeout 30 " + sleeper + ready + "echo; wait":   true,
		"(timeout 30 " + sleeper + " &)" + ready + "echo; sleep 9": true,
		"timeout 30 " + sleeper + ready:                            false,
	} {
		p := shell(t, script)
		if err := syscall.Mkfifo(p.Out+".pipe", 0o600); err != nil {
			t.Fatal(err)
		}
		said := make(chan []byte)
		go func() { content, _ := os.ReadFile(p.Out + ".pipe"); said <- content }()
		ctx, cancel := context.WithCancel(t.Context())
		_, err := p.Run(ctx, func(r *Output) {
			if bufio.NewScanner(r).Scan() {
				cancel()
			}
		})
		if last := <-said; len(last) > 0 || errors.Is(err, context.Canceled) != cancelled {
			t.Errorf("%s: %q, %v", script, last, err)
		}
		cancel()
	}
}
