// Package experiment runs strategies on instances, cross-checks their answers,
// and turns the runs into tables.
package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/remainder"
)

// maxRuns keeps an experiment's record within memory.
const maxRuns = 2_000_000

// A Task is the question that a run answers.
type Task string

// The tasks.
const (
	Solve Task = "solve"
	All   Task = "all"
	Count Task = "count"
)

// An Instance is a problem with a name.
type Instance struct {
	Name    string
	Problem board.Problem
	// Sized is true if the instance was given as a size, so that a larger one is harder.
	Sized bool
}

// Settings are all that decides what is run. A resumed experiment must have the same.
type Settings struct {
	Strategies []nqueens.Strategy `json:"strategies,omitempty"` // none: a set that suits each instance
	Solvers    []nqueens.Solver   `json:"solvers,omitempty"`
	Task       Task               `json:"task,omitempty"` // none: one that suits each instance
	Unique     bool               `json:"unique,omitempty"`
	Seeds      []uint64           `json:"seeds"`
	Sweep      *Sweep             `json:"sweep,omitempty"` // nil for a comparison
	Repeat     int                `json:"repeat"`
	Jobs       int                `json:"jobs"`
	Kernel     string             `json:"kernel,omitempty"`
	Timeout    time.Duration      `json:"timeout_nanoseconds,omitempty"`
	Memory     int64              `json:"memory_bytes,omitempty"`
}

// An Experiment is ready to run.
type Experiment struct {
	Settings
	Instances []Instance
	// Measure does one run: [Measure], or [Isolated].
	Measure  func(context.Context, Job) (Outcome, error)
	Parallel int
	Progress func(done float64)
}

// Plan lists the runs in the order that they start. The strategies take turns,
// so that a slow spell of the machine falls on all of them alike.
func (e *Experiment) Plan() ([]Run, error) {
	planned := 0.0
	for _, in := range e.Instances {
		_, strategies := e.workOn(in)
		planned += float64(e.Repeat) * float64(len(e.Seeds)) * float64(len(strategies))
	}
	if planned > maxRuns {
		return nil, fmt.Errorf("an experiment may have at most %d runs, and this one has %.0f", maxRuns, planned)
	}
	runs := make([]Run, 0, int(planned))
	for i, in := range e.Instances {
		task, strategies := e.workOn(in)
		for repeat := range e.Repeat {
			for _, seed := range e.Seeds {
				for _, strategy := range strategies {
					runs = append(runs, Run{
						Index: len(runs), InstanceIndex: i, Instance: in.Name, N: in.Problem.N, M: in.Problem.Givens(), Sized: in.Sized,
						Strategy: strategy, Task: task, Seed: seed, Repeat: repeat,
					})
				}
			}
		}
	}
	return runs, nil
}

func (e *Experiment) workOn(in Instance) (Task, []nqueens.Strategy) {
	task := cmp.Or(e.Task, defaultTask(in.Problem))
	if len(e.Strategies) > 0 {
		return task, e.Strategies
	}
	strategies := defaultStrategies(in.Problem, task)
	for _, s := range e.Solvers {
		strategies = append(strategies, nqueens.Strategy(s.Name))
	}
	return task, strategies
}

func defaultTask(p board.Problem) Task {
	const largestListed = 16
	if p.Plain() && p.N <= largestListed {
		return All
	}
	return Solve
}

// defaultStrategies has a SAT engine, a fast native one, and in a comparison
// of whole sets one that shares no splitting code with the others.
func defaultStrategies(p board.Problem, task Task) []nqueens.Strategy {
	switch left := p.Left(); {
	case p.Plain() && task != Solve && p.N <= 32:
		return []nqueens.Strategy{"bitmask", "batch", "sat"}
	case p.N <= 32:
		return []nqueens.Strategy{"batch", "tightest", "sat"}
	case p.Plain() && task == Solve:
		return []nqueens.Strategy{"construct", "local", "sat"}
	case left > remainder.MaxMask && task == Solve:
		return []nqueens.Strategy{"local", "sat"}
	}
	return []nqueens.Strategy{"tightest", "sat"}
}

// Run fills in the outcome of each run that has none, and passes it to save.
func (e *Experiment) Run(ctx context.Context, runs []Run, save func(*Run) error) error {
	var mu sync.Mutex
	done, gaveUpAt := 0, map[series]int{}
	record := func(r *Run) {
		done++
		if size, seen := gaveUpAt[r.series()]; r.Sized && (r.Status == Timeout || r.Status == Memout) && (!seen || r.N < size) {
			gaveUpAt[r.series()] = r.N
		}
	}
	var missing []*Run
	for i := range runs {
		if runs[i].Status == "" {
			missing = append(missing, &runs[i])
		} else {
			record(&runs[i])
		}
	}
	return parallel.Each(ctx, e.Parallel, slices.Values(missing), func(ctx context.Context, _ int, r *Run) (err error) {
		mu.Lock()
		size, gaveUp := gaveUpAt[r.series()]
		mu.Unlock()
		if gaveUp && r.Sized && r.N > size {
			r.Outcome = Outcome{Status: Skipped, Note: fmt.Sprintf("%s did not finish at n=%d", r.Task, size)}
		} else if r.Outcome, err = e.Measure(ctx, e.job(*r)); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		record(r)
		e.Progress(float64(done) / float64(len(runs)))
		return save(r)
	})
}

// A series is the runs that differ only in their size.
type series struct {
	strategy nqueens.Strategy
	task     Task
	seed     uint64
}

func (r *Run) series() series { return series{r.Strategy, r.Task, r.Seed} }

func (e *Experiment) job(r Run) Job {
	return Job{Settings: e.Settings, Problem: e.Instances[r.InstanceIndex].Problem, Strategy: r.Strategy, Question: r.Task, Seed: r.Seed}
}
