package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/nqueens/nqueens/internal/machine"
)

// read calls use with the content of a file, or of standard input for "-", and names it in any error.
func (c *call) read(ctx context.Context, path string, use func(io.Reader) error) error {
	name, in := "standard input", c.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		name, in = path, file
	}
	if file, ok := in.(*os.File); ok {
		if err := c.refuseOverwrite(file); err != nil {
			return err
		}
	}
	err := use(&frugal{in: interruptible{ctx, in}})
	_, named := errors.AsType[*fs.PathError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil && !named:
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

func (c *call) refuseOverwrite(input *os.File) error {
	read, err := input.Stat()
	if err != nil || !read.Mode().IsRegular() {
		return nil //nolint:nilerr // Only a regular file can be lost.
	}
	for _, out := range c.outputs {
		if written, err := os.Stat(out.path); err == nil && os.SameFile(read, written) {
			return fmt.Errorf("%s is an input, and will not be overwritten", out.path)
		}
	}
	return nil
}

// An interruptible gives up a read, which may wait on a pipe or a person, when its context ends.
type interruptible struct {
	ctx context.Context
	in  io.Reader
}

func (r interruptible) Read(b []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	var n int
	own, done := make([]byte, min(len(b), 1<<16)), make(chan error, 1)
	go func() {
		var err error
		n, err = r.in.Read(own)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(b, own[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

// A frugal reader ends in a clear error where the process would soon run out of
// memory. The limits on input leave room for the largest boards, which a capped
// process does not have. It stops at half the cap, since a buffer may double.
type frugal struct {
	in        io.Reader
	unchecked int
}

func (r *frugal) Read(b []byte) (int, error) {
	const bytesBetweenChecks = 1 << 20
	if r.unchecked > bytesBetweenChecks {
		if limit := machine.MemoryCap(); limit > 0 && machine.Taken() > limit/2 {
			return 0, fmt.Errorf("it is too large to read within the %d MiB of memory that this process may use", limit>>20)
		}
		r.unchecked = 0
	}
	n, err := r.in.Read(b)
	r.unchecked += n
	return n, err
}

// prompt asks a person for a size, and returns the line that they type.
func (c *call) prompt(ctx context.Context) (string, error) {
	_, _ = fmt.Fprint(c.stderr, "Enter the value of n: ")
	line, err := bufio.NewReader(interruptible{ctx, c.stdin}).ReadString('\n')
	if err != nil { // No Enter was typed, so the cursor is still after the prompt.
		_, _ = fmt.Fprintln(c.stderr)
	}
	if line = strings.TrimSpace(line); line == "" && ctx.Err() == nil {
		return "", errors.New("no size was given")
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return line, err
}

// oneArg returns the command's one argument, or "-" if it has none.
func (c *call) oneArg() (string, error) {
	if len(c.args) > 1 {
		return "", fmt.Errorf("%s takes one argument, not %d: %s", c.set.Name(), len(c.args), strings.Join(c.args, " "))
	}
	return append(slices.Clip(c.args), "-")[0], nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// isTyped reports whether standard input is a person at a terminal.
func (c *call) isTyped() bool {
	file, ok := c.stdin.(*os.File)
	return ok && isTerminal(file)
}

func isRegularFile(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}
