// Package process is the one way to run an outside program: with no shell, with a bound on
// what it may print, and with none of its processes or of our files left behind.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// A Program is a command that is ready to run, any number of times.
type Program struct {
	Words []string
	// Out is a file that it may answer in, in place of standard output.
	Out string
	// Limit is the most bytes that it may write to Out, or to either stream.
	Limit int64
}

// Run runs the program to its end, and then ends whatever it started. It calls read with the standard
// output as it comes, and again with Out if the program wrote there: the last call has the answer.
// An error is the context's, or says that the program did not start or passed its Limit.
func (p Program) Run(ctx context.Context, read func(io.Reader)) (Ending, error) {
	if err := os.Remove(p.Out); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Ending{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	flood := fmt.Errorf("%s was stopped after %d MiB of output", filepath.Base(p.Words[0]), p.Limit>>20)
	bound := func(r io.Reader) io.Reader { return &bounded{ctx, r, p.Limit, func() { stop(flood) }} }
	go func() {
		for ctx.Err() == nil {
			if time.Sleep(10 * time.Millisecond); p.written() > p.Limit {
				stop(flood)
			}
		}
	}()

	var stderr excerpt
	state, err := execute(ctx, p.Words, bound, read, func(r io.Reader) { _, _ = io.Copy(&stderr, r) })
	if err == nil && p.written() > 0 {
		var file *os.File
		if file, err = os.Open(p.Out); err == nil {
			read(bound(file))
			err = file.Close()
		}
	}
	switch {
	case errors.Is(context.Cause(ctx), flood):
		err = flood
	case ctx.Err() != nil:
		err = ctx.Err()
	}
	return Ending{state, filepath.Base(p.Words[0]), stderr.String()}, err
}

func (p Program) written() int64 {
	info, err := os.Stat(p.Out)
	if err != nil {
		return 0
	}
	return info.Size()
}

// execute gives each stream to its reader through a pipe, so that none of it reaches the disk.
// The pipes are our own because exec would wait for every process that inherits one.
func execute(ctx context.Context, words []string, bound func(io.Reader) io.Reader, stdout, stderr func(io.Reader)) (*os.ProcessState, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.SysProcAttr = apart()
	cmd.Cancel = func() error { kill(cmd.Process); return nil }

	outFrom, outTo, outErr := os.Pipe()
	errFrom, errTo, errErr := os.Pipe()
	hangUp := func() { _, _ = outFrom.Close(), errFrom.Close() }
	defer hangUp()
	err := errors.Join(outErr, errErr)
	if err == nil {
		cmd.Stdout, cmd.Stderr = outTo, errTo
		err = cmd.Start()
	}
	if _, _ = outTo.Close(), errTo.Close(); err != nil {
		return nil, err
	}

	var readers sync.WaitGroup
	drain := func(r io.Reader, read func(io.Reader)) {
		read(r)
		_, _ = io.Copy(io.Discard, r) // A program must not block on what nobody needs.
	}
	readers.Go(func() { drain(bound(outFrom), stdout) })
	readers.Go(func() { drain(bound(errFrom), stderr) })
	drained := make(chan struct{})
	go func() { readers.Wait(); close(drained) }()
	wait := func(most time.Duration) {
		select {
		case <-drained:
		case <-ctx.Done():
		case <-time.After(most):
		}
	}

	err = cmd.Wait()
	wait(50 * time.Millisecond) // A filter such as tee may still be passing the answer on.
	kill(cmd.Process)
	wait(time.Second) // A daemon that is out of our reach may hold a pipe for good.
	hangUp()
	if <-drained; cmd.ProcessState == nil {
		return nil, err
	}
	return cmd.ProcessState, nil
}

// A bounded reader ends with its context, and calls over if it has too much.
type bounded struct {
	ctx  context.Context
	in   io.Reader
	left int64
	over func()
}

func (b *bounded) Read(p []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := b.in.Read(p)
	if b.left -= int64(n); b.left < 0 {
		b.over()
	}
	if errors.Is(err, os.ErrClosed) {
		err = io.EOF
	}
	return n, err
}
