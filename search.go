package nqueens

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/split"
)

type goal int

const (
	solving goal = iota
	listing
	counting
)

const maxJobs = 4096

// A search is one strategy at work on one problem: it splits the problem into
// tasks, and gives them to an engine on each thread.
type search struct {
	Options
	problem    board.Problem
	goal       goal
	spec       spec
	fallback   []Strategy // to try if spec gives up
	whole      bool       // the problem is not to be split
	planned    bool       // it counts the tasks of a Plan
	symmetries []board.Symmetry
	checker    *board.Checker
	engines    []engine // for each worker, made when it first needs one

	mu      sync.Mutex // guards the rest
	tasks   uint64
	done    float64
	checked time.Duration // time that went on a Check
}

func newSearch(p board.Problem, o Options, g goal) (*search, error) {
	if err := cmp.Or(p.Validate(), o.Validate()); err != nil {
		return nil, err
	}
	for _, c := range o.Clauses {
		if err := c.Validate(p.N); err != nil {
			return nil, err
		}
	}
	if g == counting {
		if err := countable(p); err != nil {
			return nil, err
		}
	}
	spec, err := o.Strategy.parse(o.Solvers)
	var fallback []Strategy
	isAuto := err == nil && spec.engine == nil
	if isAuto {
		picks := auto(p, o, g)
		spec, err = picks[0].parse(nil)
		fallback = picks[1:]
	}
	if err != nil {
		return nil, err
	}
	if o.AtMostOne != nil && (spec.kind != satKind || spec.encoding.AtMostOne != nil) {
		return nil, fmt.Errorf("strategy %s leaves no place for an AtMostOne of your own", spec.text)
	}
	if spec.kind == oneBoardKind && !isAuto && (g != solving || len(o.Clauses) > 0) {
		return nil, unsupportedf("strategy %s only finds one board: it cannot list, count or take clauses", spec.text)
	}
	if o.Jobs == 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	s := &search{
		Options: o, fallback: fallback, problem: p, goal: g, spec: spec,
		symmetries: []board.Symmetry{board.Identity}, checker: board.NewChecker(p), engines: make([]engine, o.Jobs),
	}
	// With many queens left, one SAT solver reaches its first boards long before the cubes do.
	s.whole = spec.split == nil || spec.single || spec.kind == satKind && g == listing && p.Left() > maxBacktracked
	if len(o.Clauses) == 0 && (o.Unique || slices.Contains(spec.symmetric, g)) {
		s.symmetries = p.Symmetries()
	}
	if err := s.engine(0).Takes(p); err != nil {
		return nil, unsupportedf("%w; %s", err, instead(p, g, spec))
	}
	return s, spec.installed()
}

func (s *search) engine(worker int) engine {
	if s.engines[worker] == nil {
		s.engines[worker] = s.spec.engine(s)
	}
	return s.engines[worker]
}

func (s *search) workers() int {
	if s.whole {
		return 1
	}
	return s.Jobs
}

// split returns the tasks of the whole problem.
func (s *search) split(ctx context.Context) iter.Seq[split.Task] {
	whole := split.Whole(s.problem, s.symmetries)
	tasks := slices.Values([]split.Task{whole})
	if s.whole {
		return tasks
	}
	if s.usesSymmetry() {
		tasks = split.Orbits(whole)
	}
	return s.spec.split(ctx, s, tasks)
}

// with returns a search of the same problem by the same strategy and engines, for another goal.
func (s *search) with(g goal) *search {
	return &search{
		Options: s.Options, problem: s.problem, goal: g, spec: s.spec, whole: s.whole,
		symmetries: s.symmetries, checker: s.checker, engines: s.engines,
	}
}

func (s *search) usesSymmetry() bool {
	return s.planned || !s.whole && !s.spec.nosym && slices.Contains(s.spec.symmetric, s.goal) && len(s.symmetries) > 1
}
