// Package process is the one way to run another program, and uses no shell. A user's [Program] has a bound on
// what it may print, and leaves none of its processes or of our files behind.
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
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// A Program is a command that is ready to run, any number of times.
type Program struct {
	Words []string
	// Out is a file that it may answer in, in place of standard output.
	Out string
	// Temp, if set, is where it is to keep its temporary files, which it has no time to remove if we stop it.
	Temp Dir
	// Limit is the most bytes that it may write to Out, or to either stream.
	Limit int64
}

// Room is how much a program may say beside its answer.
const Room = 256 << 20

// Seed returns the value of {seed}, which is within what every solver takes.
func Seed(seed uint64) string { return strconv.FormatUint(seed%2_000_000_000, 10) }

// Answer is like Run, but calls read only with Out if the command has mentioned it, and so at most once.
func (p Program) Answer(ctx context.Context, read func(*Output)) (Ending, error) {
	skip := Mentions(p.Words, p.Out)
	return p.Run(ctx, func(o *Output) {
		if !skip {
			read(o)
		}
		skip = false
	})
}

// Run runs the program to its end, and then ends whatever it started. It calls read with the standard
// output as it comes, and again with Out if the program wrote there: the last call has the answer.
// An error is the context's, or says that the program did not start or passed its Limit.
func (p Program) Run(ctx context.Context, read func(*Output)) (Ending, error) {
	if err := os.Remove(p.Out); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Ending{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	flood := fmt.Errorf("%s was stopped after %d MiB of output", filepath.Base(p.Words[0]), p.Limit>>20)
	bound := func(r io.Reader) *Output {
		return &Output{ctx: ctx, in: r, limit: p.Limit, over: func() { stop(flood) }}
	}
	go func() {
		for ctx.Err() == nil {
			if time.Sleep(10 * time.Millisecond); p.written() > p.Limit {
				stop(flood)
			}
		}
	}()

	var stderr excerpt
	state, err := p.execute(ctx, bound, read, func(r *Output) { _, _ = io.Copy(&stderr, r) })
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
	return Ending{state, filepath.Base(p.Words[0]), stderr.String(), string(stderr.kept)}, err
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
func (p Program) execute(ctx context.Context, bound func(io.Reader) *Output, stdout, stderr func(*Output)) (*os.ProcessState, error) {
	cmd := exec.CommandContext(ctx, p.Words[0], p.Words[1:]...)
	if p.Temp != "" {
		cmd.Env = append(cmd.Environ(), "TMPDIR="+string(p.Temp), "TMP="+string(p.Temp))
	}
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
	drain := func(r *Output, read func(*Output)) {
		read(r)
		_, _ = io.Copy(io.Discard, r) // A program must not block on what nobody needs.
		r.steps.Store(waiting)
	}
	answer := bound(outFrom)
	readers.Go(func() { drain(answer, stdout) })
	readers.Go(func() { drain(bound(errFrom), stderr) })
	drained := make(chan struct{})
	go func() { readers.Wait(); close(drained) }()
	pending := func(after time.Duration) bool {
		select {
		case <-drained:
		case <-ctx.Done():
		case <-time.After(after):
			return true
		}
		return false
	}

	err = cmd.Wait()
	pending(50 * time.Millisecond) // A filter such as tee may still be passing the answer on.
	kill(cmd.Process)
	// A daemon that is out of our reach may hold a pipe for good. A reader that is just slow must lose nothing.
	for before := answer.steps.Load(); pending(time.Second); {
		now := answer.steps.Load()
		if now == before && now%2 == waiting {
			break
		}
		before = now
	}
	hangUp()
	if <-drained; cmd.ProcessState == nil {
		return nil, err
	}
	return cmd.ProcessState, nil
}

// An Output is what a program says. It ends with the context, and stops a program that passes its Limit.
type Output struct {
	ctx         context.Context
	in          io.Reader
	used, limit int64
	over        func()
	steps       atomic.Int64 // odd while it waits for the program
}

const waiting = 1

// Renew starts the Limit again, for a program that has just said something of use.
func (o *Output) Renew() { o.used = 0 }

func (o *Output) Read(p []byte) (int, error) {
	if err := o.ctx.Err(); err != nil {
		return 0, err
	}
	o.steps.Add(1)
	n, err := o.in.Read(p)
	o.steps.Add(1)
	if o.used += int64(n); o.used > o.limit {
		o.over()
	}
	if errors.Is(err, os.ErrClosed) {
		err = io.EOF
	}
	return n, err
}
