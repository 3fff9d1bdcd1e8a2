package experiment

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/machine"
)

// grace is how long a child has to stop by itself before it is killed.
const grace = 3 * time.Second

// Isolated returns a function that does each run in a new process, so that a
// crash costs one run and the peak memory is the run's own. The command must call [Serve].
func Isolated(program string, args ...string) func(context.Context, Job) (Outcome, error) {
	return func(ctx context.Context, j Job) (Outcome, error) {
		limited, cancel := context.WithCancel(ctx)
		defer cancel()
		if j.Timeout > 0 {
			defer time.AfterFunc(j.Timeout+grace, cancel).Stop()
		}
		var stdout, stderr bytes.Buffer
		child := exec.CommandContext(limited, program, args...)
		child.Stdout, child.Stderr, child.WaitDelay = &stdout, &stderr, grace
		stdin, err := child.StdinPipe()
		if err != nil {
			return Outcome{}, err
		}
		child.Cancel = stdin.Close
		if err := child.Start(); err != nil {
			return Outcome{}, err
		}
		_ = json.NewEncoder(stdin).Encode(j) // If the child has died, Wait says how.
		ended := child.Wait()

		var o Outcome
		if ended == nil {
			ended = json.Unmarshal(stdout.Bytes(), &o)
		}
		if child.ProcessState.ExitCode() != 0 {
			// Ctrl-C reaches the child too, perhaps first. That is no crash, and must not be saved as one.
			select {
			case <-ctx.Done():
			case <-time.After(100 * time.Millisecond):
			}
		}
		switch {
		case ctx.Err() != nil:
			return Outcome{}, ctx.Err()
		case limited.Err() != nil:
			return Outcome{Status: Timeout}, nil
		case ended != nil:
			cause, _, _ := strings.Cut(stderr.String(), "\n")
			return Outcome{Status: Failed, Note: strings.TrimSuffix(fmt.Sprintf("the run crashed (%v): %s", ended, cause), ": ")}, nil
		}
		return o, nil
	}
}

var errMemory = errors.New("over the memory cap")

// Serve is the child's side of [Isolated]. It stops when its input ends, which
// also happens if the parent is killed.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var j Job
	if err := json.NewDecoder(in).Decode(&j); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		_, _ = io.Copy(io.Discard, in)
		stop(nil)
	}()
	overCap := func(peak int64) bool { return j.Memory > 0 && peak > j.Memory }
	go func() {
		for j.Memory > 0 && ctx.Err() == nil {
			if time.Sleep(10 * time.Millisecond); overCap(machine.PeakMemory()) {
				stop(errMemory)
			}
		}
	}()

	o, err := Measure(ctx, j)
	peak := machine.PeakMemory()
	if overCap(peak) || errors.Is(context.Cause(ctx), errMemory) {
		o = Outcome{Status: Memout}
	} else if err != nil {
		return err
	}
	if o.Status != Unsupported {
		o.PeakBytes = &peak
	}
	return json.NewEncoder(out).Encode(o)
}
