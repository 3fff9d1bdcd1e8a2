// Package experiment plans the runs of strategies on instances, does them, judges
// their answers and stores them. Package report shows the result.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/machine"
	"github.com/nqueens/nqueens/internal/sys/parallel"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

// An Experiment is a comparison or a sweep. Give it instances with Compare, Draw or Sort; then Conduct it.
type Experiment struct {
	Settings
	Expected Expectations // or nil
	Dir      string       // to save the runs in, or ""
	Parallel int          // runs at once; 0 suits the kind of experiment
	Shard    Shard        // of the runs; it needs a Dir
	NoSkip   bool         // run every size, also after a time-out
	ChildArg string       // makes this program call [Serve]

	instances   instances
	k           int // with which they were drawn
	rivals      rivals
	definitions map[strategy.Spec]definition
	result      Result
	journal     *journal.Journal // of Dir
	elsewhere   string           // the circumstances of this start, if they are not those of the first
}

// A Watch hears how an experiment goes.
type Watch struct {
	Stage  func(name string) (progress func(done float64))
	Note   func(format string, args ...any)
	Damage func(records []journal.Place)
}

// Conduct does the runs that are missing, and judges them all. If it is interrupted after some, the
// result is unfinished. What is wrong with the instances or the directory shows before any run.
func (e *Experiment) Conduct(ctx context.Context, version string, command []string, w Watch) (_ *Result, err error) {
	e.rivals = strategy.Rivals
	planned := e.planned()
	if planned > maxRuns {
		return nil, fmt.Errorf("an experiment may have at most %d runs, and this one has %.0f", maxRuns, planned)
	}
	if e.Sweep != nil {
		// Each run leaves a whole engine behind, so garbage gets all the room that the runs do not need.
		debug.SetGCPercent(int(min(300, 50*maxRuns/planned)))
	}
	h := Header{
		Format: formatName, FormatVersion: formatVersion, Version: version, Command: command, CPU: machine.CPU(),
		Kernel: cmp.Or(e.Kernel, backtrack.Kernels()[0]), Seeds: e.Seeds, Parallel: e.Parallel, Settings: e.Settings, Planned: int(planned),
	}
	_, firstRound := e.workOn(0)
	h.Shards, h.Round = e.Shard.Count, len(firstRound)
	if h.Fingerprint, err = e.survey(ctx, w); err != nil {
		return nil, err
	}
	h.Settings.Rule = e.Rule
	if err := e.define(ctx); err != nil {
		return nil, err
	}
	if e.Dir == "" {
		e.result = Result{Header: h, Runs: make(Runs, h.Planned)}
	} else if err := e.resume(ctx, h, w); err != nil {
		return nil, err
	}
	if err = e.doMissing(ctx, w.Stage("running")); e.journal != nil {
		err = cmp.Or(e.journal.Close(), err)
	}
	if err != nil && (!errors.Is(err, context.Canceled) || e.result.Runs.Len() == 0) {
		return nil, err
	}
	e.result.judge()
	return &e.result, nil
}

// skips reports whether a run is left out once its strategy has run out of time or memory on a smaller size.
// The time to a first board does not grow steadily with the size, so those runs are always made.
func (e *Experiment) skips(r Run) bool { return r.Sized && r.Goal != strategy.Solve && !e.NoSkip }

// NothingRan follows Conduct. It reports a missing program, if no run could be made without it.
func (e *Experiment) NothingRan() error {
	if slices.ContainsFunc(e.result.Runs.Distinct(), func(r Run) bool { return r.Status != Unsupported }) {
		return nil
	}
	for _, spec := range e.Strategies {
		if err := spec.Installed(e.Added); err != nil {
			return fmt.Errorf("nothing was run: %w", err)
		}
	}
	return nil
}

func (e *Experiment) doMissing(ctx context.Context, progress func(done float64)) error {
	do, runs := e.isolated, e.result.Runs
	if e.Sweep != nil { // A run may take microseconds, so it gets no process of its own.
		do = measure
	}
	var mu sync.Mutex
	done, todo, gaveUpAt := 0, e.Remaining(), map[series]int{}
	record := func(r Run) {
		if size, seen := gaveUpAt[r.series()]; r.Sized && (r.Status == Timeout || r.Status == Memout) && (!seen || r.N < size) {
			gaveUpAt[r.series()] = r.N
		}
	}
	for r := range runs.All() {
		record(r)
	}
	missing := func(yield func(Run) bool) {
		for r := range e.schedule() {
			if e.isOurs(r.Index) && !runs.has(r.Index) && !yield(r) {
				return
			}
		}
	}
	return parallel.Each(ctx, e.Parallel, missing, func(ctx context.Context, _ int, r Run) error {
		in, err := e.instances.at(ctx, r.InstanceIndex)
		if err != nil {
			return err
		}
		r = e.defined(r.on(in))
		r.Timeout, r.K = e.Timeout, e.k
		r.Expected, r.Elsewhere = e.Expected.answerFor(r), e.elsewhere
		mu.Lock()
		size, gaveUp := gaveUpAt[r.series()]
		mu.Unlock()
		if gaveUp && e.skips(r) && r.N > size {
			r.Outcome = Outcome{Status: Skipped, Note: fmt.Sprintf("%s did not finish at n=%d", r.Goal, size)}
		} else if r.Outcome, err = do(ctx, e.jobOf(r, in.Problem)); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		record(r)
		done++
		progress(float64(done) / float64(todo))
		return e.save(r)
	})
}

func (e *Experiment) jobOf(r Run, p board.Problem) job {
	r.Strategy = e.result.meaningOf(r.Strategy)
	return job{Settings: e.Settings, Problem: p, Run: r}
}
