package nqueens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/kernel"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/sat"
	"github.com/nqueens/nqueens/internal/split"
)

type goal int

const (
	solving goal = iota
	listing
	counting
)

const (
	maxJobs       = 4096
	maxPlainCount = 32
)

// A search is one strategy at work on one problem: it splits the problem into
// tasks, and gives them to an engine on each thread.
type search struct {
	Options
	problem    board.Problem
	goal       goal
	spec       spec
	fallback   []Strategy // to try if spec gives up
	whole      bool       // the problem is not to be split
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
		Options: o, fallback: fallback, problem: p, goal: g, spec: spec, whole: spec.split == nil || spec.single || spec.kind == satKind && g == listing && p.Left() > maxBacktracked,
		symmetries: []board.Symmetry{board.Identity}, checker: board.NewChecker(p), engines: make([]engine, o.Jobs),
	}
	if len(o.Clauses) == 0 && (o.Unique || slices.Contains(spec.symmetric, g)) {
		s.symmetries = p.Symmetries()
	}
	if err := s.engine(0).Takes(p); err != nil {
		return nil, unsupportedf("%w; %s", err, instead(p, g, spec))
	}
	return s, spec.installed()
}

func countable(p board.Problem) error {
	if p.Plain() && p.N > maxPlainCount {
		return unsupportedf("counting stops at n=%d on a plain board, and n=%d would never finish", maxPlainCount, p.N)
	}
	if left := p.Left(); left > remainder.MaxMask {
		return unsupportedf("counting stops at %d queens left to place, and this problem has %d", remainder.MaxMask, left)
	}
	return nil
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
		tasks = split.Cross(ctx, whole)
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

func (s *search) solve(ctx context.Context) (board.Board, error) {
	if why := s.problem.Contradiction(); why != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoSolution, why)
	}
	var first board.Board
	err := s.boards(ctx, false, func(b board.Board) bool { first = b; return false })
	if errors.Is(err, ErrUnknown) && s.fallBack() {
		return s.solve(ctx)
	}
	if err != nil {
		return nil, err
	}
	if first == nil {
		return nil, ErrNoSolution
	}
	return s.representative(first), nil
}

// representative returns b, or with Unique the least board of its class.
func (s *search) representative(b board.Board) board.Board {
	least := b
	for _, y := range s.symmetries {
		if s.Unique && slices.Compare(y.Board(b), least) < 0 {
			least = y.Board(b)
		}
	}
	return least
}

func (s *search) list(ctx context.Context, yield func(board.Board) bool) error {
	if s.spec.kind == oneBoardKind {
		return s.sample(ctx, yield)
	}
	return s.boards(ctx, s.Unique, yield)
}

// boards yields the solutions that the tasks stand for, in the order of the tasks.
func (s *search) boards(ctx context.Context, unique bool, yield func(board.Board) bool) error {
	return parallel.Ordered(ctx, s.workers(), s.split, func(ctx context.Context, worker int, t split.Task, emit func(board.Board) bool) error {
		defer s.finish(t)
		if unique {
			all := emit
			emit = func(b board.Board) bool { return !b.Least(s.symmetries) || all(b) }
		}
		return s.each(ctx, worker, t, func(b board.Board) bool {
			// The board itself goes last, because it is the reader's once emitted.
			for _, y := range t.Images[1:] {
				if !emit(y.Board(b)) {
					return false
				}
			}
			return emit(b) && s.goal != solving
		})
	}, yield)
}

// each yields a task's own solutions, checked.
func (s *search) each(ctx context.Context, worker int, t split.Task, yield func(board.Board) bool) error {
	var wrong error
	err := s.engine(worker).Each(ctx, t.Problem, func(b board.Board) bool {
		if fault := s.checker.Check(b); fault != nil {
			wrong = &WrongError{fmt.Sprintf("%s gave a wrong board: %v", s.spec.text, fault), b}
			return false
		}
		if len(s.Clauses) > 0 && slices.ContainsFunc(s.Clauses, func(c encode.Clause) bool { return !c.Holds(b) }) {
			if s.spec.kind == satKind {
				wrong = &WrongError{fmt.Sprintf("%s gave a board that fails a clause", s.spec.text), b}
			}
			return wrong == nil
		}
		return yield(b)
	})
	if wrong != nil {
		return wrong
	}
	return classify(err)
}

func (s *search) count(ctx context.Context) (*big.Int, error) {
	total := new(big.Int)
	err := parallel.Each(ctx, s.workers(), s.split(ctx), func(ctx context.Context, worker int, t split.Task) error {
		count, err := s.countTask(ctx, worker, t)
		if err != nil {
			return err
		}
		defer s.finish(t)
		s.mu.Lock()
		defer s.mu.Unlock()
		total.Add(total, count)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.classes(total)
}

// countTask returns the number of boards that a task stands for. By Burnside's
// lemma, a Unique count takes each board once for each symmetry that keeps it.
// Few tasks can hold a symmetric board, and only those have to be listed.
func (s *search) countTask(ctx context.Context, worker int, t split.Task) (*big.Int, error) {
	var count uint64
	var err error
	if e, ok := s.engine(worker).(counter); ok && len(s.Clauses) == 0 && (!s.Unique || len(t.Keeps) == 1) {
		count, err = e.Count(ctx, t.Problem)
	} else {
		err = s.each(ctx, worker, t, func(b board.Board) bool {
			for _, y := range t.Keeps {
				if y == board.Identity || s.Unique && y.Keeps(b) {
					count++
				}
			}
			return true
		})
	}
	weighted := new(big.Int).SetUint64(count)
	return weighted.Mul(weighted, big.NewInt(int64(len(t.Images)))), classify(err)
}

// classes turns the sum over all tasks into the answer.
func (s *search) classes(sum *big.Int) (*big.Int, error) {
	if !s.Unique {
		return sum, nil
	}
	classes, rest := new(big.Int).QuoRem(sum, big.NewInt(int64(len(s.symmetries))), new(big.Int))
	if rest.Sign() != 0 {
		return nil, &WrongError{Reason: fmt.Sprintf("the boards of %s do not fall into whole symmetry classes", s.spec.text)}
	}
	return classes, nil
}

func (s *search) finish(t split.Task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tasks++
	// How soon a search for one board will end is not known.
	if s.done += t.Share; s.Progress != nil && s.goal != solving && t.Share > 0 {
		s.Progress(min(s.done, 1))
	}
}

// report fills in the caller's Stats.
func (s *search) report(start time.Time) {
	if s.Stats == nil {
		return
	}
	stats := Stats{Strategy: s.spec.text, Symmetries: 1, Split: !s.whole, Tasks: s.tasks, Elapsed: time.Since(start) - s.checked}
	if s.usesSymmetry() {
		stats.Symmetries = len(s.symmetries)
	}
	if set, err := kernel.Find(s.Kernel); err == nil && s.spec.hasKernel {
		stats.Kernel = set.Name
	}
	for _, e := range s.engines {
		switch e := e.(type) {
		case nil:
			continue
		case *sat.Engine:
			stats.Variables += e.Stats.Variables
			stats.Clauses += e.Stats.Clauses
			stats.Conflicts += e.Stats.Conflicts
			stats.Decisions += e.Stats.Decisions
			stats.Propagations += e.Stats.Propagations
			stats.Encoding += e.Stats.Encoding
		case interface{ Nodes() uint64 }:
			stats.Nodes += e.Nodes()
		}
		if classic, ok := e.(*backtrack.Classic); ok {
			stats.Levels = classic.Levels()
		}
		stats.Jobs++
	}
	*s.Stats = stats
}

func (s *search) usesSymmetry() bool {
	return !s.whole && !s.spec.nosym && slices.Contains(s.spec.symmetric, s.goal) && len(s.symmetries) > 1
}
