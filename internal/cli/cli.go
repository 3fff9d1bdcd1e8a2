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

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/sys/parallel"
	"github.com/nqueens/nqueens/internal/sys/store/safefile"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

type command struct {
	name, args, summary string
	details             string
	examples            []string
	// draws says that -o may name a picture.
	draws   bool
	options options
}

// options are the values of one command's flags, and what the command does with them.
type options interface {
	declare(*flagSet)
	run(context.Context, *call) error
}

// flagless is the options of a command that takes none.
type flagless func(*call) error

func (flagless) declare(*flagSet)                       {}
func (f flagless) run(_ context.Context, c *call) error { return f(c) }

// A commandGroup is the commands under one heading of the help.
type commandGroup struct {
	heading  string
	commands []command
}

// commandGroups is the one list of commands, in the order of the help.
func commandGroups() []commandGroup {
	return []commandGroup{
		{"Find and check boards", []command{solveCommand(), allCommand(), countCommand(), verifyCommand()}},
		{"Study strategies", []command{
			strategiesCommand(), compareCommand(), sweepCommand(), reportCommand(), traceCommand(),
		}},
		{"Make instances and formulas", []command{generateCommand(), convertCommand(), encodeCommand(), decodeCommand()}},
		{"Work on large boards", []command{sampleCommand(), estimateCommand(), submitCommand(), mergeCommand()}},
		{"About nqueens", []command{helpCommand(), versionCommand(), completionCommand()}},
	}
}

func commands() []command {
	var all []command
	for _, group := range commandGroups() {
		all = append(all, group.commands...)
	}
	return all
}

// A call is one use of a command: its arguments, streams and files.
type call struct {
	flags   *flagSet
	line    []string // as typed, after the program's name
	args    []string
	stdin   io.Reader
	stdout  io.Writer // or the file of -o, unless that is a picture
	stderr  io.Writer
	drawing *drawing // if -o names a picture
	guard   guard
	outputs []*safefile.File
	bar     *progress

	proofFailure error // reported once the answer is out
}

// Main runs a command line and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &call{flags: new(flagSet), line: args, stdin: stdin, stdout: stdout, stderr: stderr}
	status, message := c.statusOf(c.withProofFailure(c.dispatch(ctx)))
	if message != "" {
		c.say("%s", message)
	}
	return status
}

func (c *call) dispatch(ctx context.Context) error {
	if slices.Equal(c.line, []string{childCommand}) {
		return experiment.Serve(ctx, c.stdin, c.stdout)
	}
	if last := len(c.line) - 1; last > 0 && c.line[0] == completeCommand {
		return c.print("%s\n", strings.Join(offers(c.line[1:last], c.line[last]), "\n"))
	}
	cmd, args, err := findCommand(c.line)
	if err != nil {
		return err
	}
	c.flags = flagsOf(cmd)
	if err := c.flags.parse(args); err != nil {
		return err
	}
	if c.args = c.flags.Args(); c.flags.help {
		return writeHelp(c.stdout, cmd.name)
	}
	if c.flags.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.flags.timeout)
		defer cancel()
	}
	defer c.discardOutputs()
	if err := c.openOutput(cmd); err != nil {
		return err
	}

	// A command that outlives its context, as one does that waits on a full pipe, is left behind. The process is about to end.
	const grace = time.Second
	patience, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, giveUp) })()
	_, err = parallel.Detached(patience, true, func() (int, error) {
		if err := c.readClauses(ctx); err != nil {
			return 0, err
		}
		return 0, cmd.options.run(ctx, c)
	})
	if patience.Err() != nil && errors.Is(err, context.Canceled) {
		err = ctx.Err()
	}
	c.bar.stop()
	return c.deliver(err)
}

// findCommand takes a line that starts with a size, a file or a flag for a "solve".
func findCommand(line []string) (command, []string, error) {
	if len(line) == 0 {
		return helpCommand(), nil, nil
	}
	switch line[0] {
	case "-h", "--help":
		return helpCommand(), line[1:], nil
	case "--version":
		return versionCommand(), line[1:], nil
	}
	cmd, err := lookUp(line[0])
	_, missing := os.Stat(line[0])
	if err == nil || missing != nil && !strings.ContainsAny(line[0], "-./0123456789") {
		return cmd, line[1:], err
	}
	trial := flagsOf(solveCommand())
	trial.ParseErrorsAllowlist.UnknownFlags = true
	_ = trial.Parse(line) // It only tells the arguments from the values of flags.
	for _, arg := range trial.Args() {
		if cmd, err := lookUp(arg); err == nil && missing != nil && !holds("", arg) {
			return cmd, nil, fmt.Errorf("the command comes first: start with 'nqueens %s'", cmd.name)
		}
	}
	return solveCommand(), line, nil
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
	if !c.flags.quiet {
		c.say(format, args...)
	}
}

// print writes a result.
func (c *call) print(format string, args ...any) error {
	c.bar.stop()
	_, err := fmt.Fprintf(c.stdout, format, args...)
	return err
}
