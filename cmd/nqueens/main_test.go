package main

import (
	"errors"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"nqueens": main})
}

// The scripts use the command as a user would. Those in testdata/data read the public data sets.
func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func TestSlowScripts(t *testing.T) {
	testkit.Slow(t)
	runScripts(t, "testdata/slow")
}

func TestSlowPublishedAnswers(t *testing.T) {
	testkit.Slow(t)
	runScripts(t, "testdata/data", "DATA="+testkit.Data(t, ""))
}

// skipIfShort spares the race detector, under which each of hundreds of processes is slow to start.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts hundreds of processes")
	}
}

func runScripts(t *testing.T, dir string, env ...string) {
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "lines": lines},
		Setup: func(e *testscript.Env) error {
			// Under the race detector a process would otherwise wait a second as it exits.
			e.Vars = slices.Concat(e.Vars, env, []string{"GORACE=atexit_sleep_ms=0"})
			return nil
		},
	})
}

// exits STATUS PROGRAM ARG... runs a program and demands that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// lines FILE LINE... demands that a file, stdout or stderr is exactly those lines.
func lines(ts *testscript.TestScript, _ bool, args []string) {
	if got, want := ts.ReadFile(args[0]), strings.Join(append(slices.Clip(args[1:]), ""), "\n"); got != want {
		ts.Fatalf("%s is %q, want %q", args[0], got, want)
	}
}
