package process

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"time"
)

// ErrNotFound is wrapped by the error for a program that is not on PATH.
var ErrNotFound = exec.ErrNotFound

// Find reports why a program, given by its name or its path, cannot be run.
func Find(name string) error {
	_, err := exec.LookPath(name)
	return err
}

// A Reply is all that a trusted program printed.
type Reply struct{ Stdout, Stderr string }

// Ask runs a tool of the system in the given environment. Any status but 0 is an error.
// Unlike a [Program], the tool keeps our terminal and what it starts lives on: a site's sbatch may be a wrapper for ssh.
func Ask(ctx context.Context, environment []string, name string, args ...string) (Reply, error) {
	var stdout, stderr bytes.Buffer
	tool := exec.CommandContext(ctx, name, args...)
	tool.Env, tool.Stdout, tool.Stderr = environment, &stdout, &stderr
	err := tool.Run()
	return Reply{stdout.String(), stderr.String()}, err
}

// A Child is another process of this same program.
type Child struct {
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	sweep          func()
}

// StartSelf starts a child with one argument, and sends it the input. When the context ends, so does
// the child's standard input. That asks it to stop, and it is killed if it has not within the grace.
func StartSelf(ctx context.Context, arg string, input []byte, grace time.Duration) (*Child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &Child{cmd: exec.CommandContext(ctx, self, arg)}
	c.cmd.Stdout, c.cmd.Stderr, c.cmd.WaitDelay = &c.stdout, &c.stderr, grace
	c.sweep = mark(c.cmd)
	stdin, err := c.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	c.cmd.Cancel = stdin.Close
	if err := c.cmd.Start(); err != nil {
		return nil, err
	}
	_, _ = stdin.Write(input) // If the child has died, Wait says how.
	return c, nil
}

// Wait waits for the child's end. Unless that was with status 0, it removes the directories that the child left.
func (c *Child) Wait() (Reply, error) {
	err := c.cmd.Wait()
	if c.Failed() {
		c.sweep()
	}
	return Reply{c.stdout.String(), c.stderr.String()}, err
}

// Failed reports, after Wait, whether the child ended by a signal or with a status other than 0.
func (c *Child) Failed() bool { return c.cmd.ProcessState.ExitCode() != 0 }
