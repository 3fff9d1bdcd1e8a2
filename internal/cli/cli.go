// Package cli is the nqueens command: a file for each subcommand, and the
// flags, input and output that they share.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/suggest"
	"github.com/nqueens/nqueens/internal/table"
)

type command struct {
	name, args, summary string
	details             string
	examples            []string
	flags               []string
	// timesRuns is set where --timeout is for each run, and not for the command.
	timesRuns bool
	run       func(context.Context, *call) error
}

// commands is the one list of commands, in the order of the help.
func commands() []command {
	return []command{
		solveCommand(), allCommand(), countCommand(), encodeCommand(), decodeCommand(), verifyCommand(), traceCommand(),
		compareCommand(), sweepCommand(), reportCommand(), estimateCommand(), generateCommand(),
		submitCommand(), mergeCommand(),
		strategiesCommand(), versionCommand(), completionCommand(), helpCommand(),
	}
}

// A call is one run of a command.
type call struct {
	flags
	set        *pflag.FlagSet
	line       []string // as typed, after the program's name
	args       []string
	stdin      io.Reader
	stdout     io.Writer // or the file of -o
	stderr     io.Writer
	outputs    []output
	bar        *progress
	formatNote bool // the user did not choose the format, and should hear of it
}

// Main runs a command line and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &call{line: args, stdin: stdin, stdout: stdout, stderr: stderr}
	status, message := statusOf(c.dispatch(ctx), c.timeout)
	if message != "" {
		c.say("%s", message)
	}
	return status
}

func (c *call) dispatch(ctx context.Context) error {
	if slices.Equal(c.line, []string{childCommand}) {
		return experiment.Serve(ctx, c.stdin, c.stdout)
	}
	cmd, args, err := findCommand(c.line)
	if err != nil {
		return err
	}
	c.set = c.declare(cmd)
	if err := oneDash(c.set, args); err != nil {
		return err
	}
	if err := c.set.Parse(args); err != nil {
		return flagError(cmd, c.set, err)
	}
	if c.args = c.set.Args(); c.help {
		return writeHelp(c.stdout, cmd)
	}
	if err := c.validate(c.set); err != nil {
		return err
	}
	if c.timeout > 0 && !cmd.timesRuns {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.timeout)
		defer cancel()
	}
	defer func() {
		for _, out := range c.outputs {
			out.Discard()
		}
	}()
	if c.output != "" && c.output != "-" && !isFile(c.stdout, c.output) {
		if c.stdout, err = c.create(c.output); err != nil {
			return err
		}
	}

	err = abandonIfStuck(ctx, func() error { return cmd.run(ctx, c) })
	c.bar.stop()
	if _, isResult := errors.AsType[verdict](err); err == nil || isResult {
		for _, out := range c.outputs {
			if err := out.Commit(); err != nil {
				return err
			}
		}
	}
	return err
}

// abandonIfStuck gives up on a command that outlives its context, as one does
// that waits on a full pipe. The process is about to end.
func abandonIfStuck(ctx context.Context, run func() error) error {
	const grace = time.Second
	done := make(chan error, 2)
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { done <- ctx.Err() }) })()
	go func() { done <- run() }()
	return <-done
}

// findCommand takes a line that starts with a size, a file or a flag for a "solve".
func findCommand(line []string) (command, []string, error) {
	if len(line) == 0 {
		return helpCommand(), nil, nil
	}
	switch first := line[0]; first {
	case "-h", "--help":
		return helpCommand(), line[1:], nil
	case "--version":
		return versionCommand(), line[1:], nil
	}
	cmd, err := lookUp(line[0])
	if err == nil {
		return cmd, line[1:], nil
	}
	if _, missing := os.Stat(line[0]); missing == nil || strings.ContainsAny(line[0], "-./0123456789") {
		if i := slices.IndexFunc(commands(), func(cmd command) bool { return slices.Contains(line, cmd.name) }); i >= 0 && missing != nil {
			return command{}, nil, fmt.Errorf("the command comes first: start with 'nqueens %s'", commands()[i].name)
		}
		return solveCommand(), line, nil
	}
	return command{}, nil, err
}

func lookUp(name string) (command, error) {
	return suggest.Pick("command", name, commands(), func(c command) string { return c.name })
}

// say writes a line to standard error.
func (c *call) say(format string, args ...any) {
	c.bar.stop()
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		_, _ = fmt.Fprintln(c.stderr, "nqueens:", table.Printable(strings.TrimSuffix(line, "\n"))) // There is nowhere to report a failure.
	}
}

// note is like say, but obeys -q.
func (c *call) note(format string, args ...any) {
	if !c.quiet {
		c.say(format, args...)
	}
}

// print writes a result.
func (c *call) print(format string, args ...any) error {
	c.bar.stop()
	_, err := fmt.Fprintf(c.stdout, format, args...)
	return err
}
