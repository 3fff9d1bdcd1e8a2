package experiment

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/sys/machine"
	"github.com/nqueens/nqueens/internal/sys/process"
)

// grace is how long a child has to stop by itself before it is killed.
const grace = 3 * time.Second

// isolated does a job in a new process, so that a crash costs one run and the peak memory is the run's own.
func (e *Experiment) isolated(ctx context.Context, j job) (Outcome, error) {
	input, err := json.Marshal(j)
	if err != nil {
		return Outcome{}, err
	}
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	if j.Settings.Timeout > 0 {
		defer time.AfterFunc(j.Settings.Timeout+grace, cancel).Stop()
	}
	child, err := process.StartSelf(limited, e.ChildArg, input, grace)
	if err != nil {
		return Outcome{}, err
	}
	reply, ended := child.Wait()

	var o Outcome
	if ended == nil {
		ended = json.Unmarshal([]byte(reply.Stdout), &o)
	}
	if child.Failed() {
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
		cause, _, _ := strings.Cut(reply.Stderr, "\n")
		return Outcome{Status: Failed, Note: strings.TrimSuffix(fmt.Sprintf("the run crashed (%v): %s", ended, cause), ": ")}, nil
	}
	return o, nil
}

// Serve is the child's side of a job. It stops when its input ends, which
// also happens if the parent is killed.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var j job
	if err := json.NewDecoder(in).Decode(&j); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, in)
		stop()
	}()
	// A program that we stop takes its peak with it, so the peak is followed. A check is no part of the run.
	var mu sync.Mutex
	var peak int64
	var checking bool
	look := func(last bool) (overCap bool) {
		mu.Lock()
		defer mu.Unlock()
		if !checking {
			peak, checking = max(peak, machine.PeakMemory()), last
		}
		return j.Settings.Memory > 0 && peak > j.Settings.Memory
	}
	j.checking = func() { look(true) }
	go func() {
		for ctx.Err() == nil {
			if time.Sleep(10 * time.Millisecond); look(false) {
				stop()
			}
		}
	}()

	o, err := measure(ctx, j)
	if look(true) {
		o = Outcome{Status: Memout}
	} else if err != nil {
		return err
	}
	if o.Status != Unsupported && o.AnsweredBy != Givens {
		o.PeakBytes = new(uint64(peak))
	}
	return json.NewEncoder(out).Encode(o)
}
