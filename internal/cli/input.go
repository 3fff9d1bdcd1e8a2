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

	"github.com/nqueens/nqueens/internal/sys/machine"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// read calls use with the content of a file, or of standard input for "-", and names it in any error.
func (c *call) read(ctx context.Context, path string, use func(io.Reader) error) error {
	in := c.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	in, err := c.admit(ctx, in)
	if err != nil {
		return err
	}
	err = use(&guarded{ctx: ctx, in: in})
	_, named := errors.AsType[*fs.PathError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil && !named:
		return fmt.Errorf("%s: %w", inputName(path), err)
	}
	return err
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// admit refuses a file that an output would replace. Anything else may wait
// on a program or a person, and is passed through a pipe that the context closes.
func (c *call) admit(ctx context.Context, in io.Reader) (io.Reader, error) {
	file, _ := in.(*os.File)
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return in, c.guard.addInput(info)
	}
	r, w := io.Pipe()
	go func() {
		_, err := parallel.Detached(ctx, true, func() (int64, error) { return io.Copy(w, in) })
		w.CloseWithError(err)
	}()
	return r, nil
}

// A guarded reader ends with its context, and in a clear error where the process would soon run
// out of memory. The limits on input leave room for the largest boards, which a capped
// process does not have. It stops at half the cap, since a buffer may double.
type guarded struct {
	ctx       context.Context
	in        io.Reader
	unchecked int
}

func (r *guarded) Read(b []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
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
	line, err := parallel.Detached(ctx, true, func() (string, error) { return bufio.NewReader(c.stdin).ReadString('\n') })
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

// oneOf returns the one argument, or "-" if there is none.
func (c *call) oneOf(args []string) (string, error) {
	if len(args) > 1 {
		return "", fmt.Errorf("%s takes one argument, not %d: %s", c.flags.Name(), len(args), strings.Join(args, " "))
	}
	return append(slices.Clip(args), "-")[0], nil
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
	file, _ := w.(*os.File)
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}
