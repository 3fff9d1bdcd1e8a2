// Package backtrack holds the native engines. They share no code with the SAT
// side beyond the reduction of a problem to its open squares.
package backtrack

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
)

// An Engine searches on one thread and uses no symmetry; package nqueens adds both.
// The zero value of each engine here is ready for use, keeps its memory from one
// problem to the next, and is for one goroutine at a time. Each and Count return
// the context's error if it ends first, and an error for a nil argument. The engine
// itself must not be a nil pointer.
type Engine interface {
	// Takes says why the engine cannot search a problem, or returns nil.
	Takes(p board.Problem) error
	// Each calls yield with each solution, which is yield's to keep, until it returns false.
	Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error
	// Count returns the number of solutions.
	Count(ctx context.Context, p board.Problem) (uint64, error)
	// Nodes returns the partial boards visited so far, each search's empty one included.
	Nodes() uint64
}

// ErrTooLarge is wrapped by the error for a problem that is too large for an engine.
var ErrTooLarge = errors.New("too large")

// ErrRule is wrapped by the error for a problem whose rule or clauses an engine does not know.
var ErrRule = errors.New("another rule")

var (
	errNilContext = errors.New("the context is nil")
	errNilYield   = errors.New("yield is nil")
)

// takesClassic is for an engine that has the queen's rule built in.
func takesClassic(p board.Problem, engine string, largest int) error {
	if !p.Rule.Classic() {
		return fmt.Errorf("%s knows only the classic rule, and %v is %w; Tightest and Reference take any", engine, p.Rule, ErrRule)
	}
	return takesSize(p, engine, largest)
}

func takesSize(p board.Problem, engine string, largest int) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(p.Clauses) > 0 {
		return fmt.Errorf("clauses are %w to %s; package nqueens takes them with any engine", ErrRule, engine)
	}
	if p.N > largest {
		return fmt.Errorf("n=%d is %w for %s, which takes boards up to n=%d", p.N, ErrTooLarge, engine, largest)
	}
	return nil
}

// A meter counts nodes, and looks at the context now and then.
type meter struct {
	ctx       context.Context
	err       error
	nodes     uint64
	nextCheck uint64
	// An engine whose nodes are the same with every kernel has a price for one, and can be in a race.
	price portfolio.Steps
	paid  uint64
}

// Nodes returns the number of partial boards visited so far.
func (m *meter) Nodes() uint64 { return m.nodes }

func (m *meter) start(ctx context.Context) error {
	if ctx == nil {
		return errNilContext
	}
	m.ctx, m.err, m.nextCheck = ctx, nil, 0
	return nil
}

// visit counts nodes, and reports whether the search may go on.
func (m *meter) visit(nodes uint64) bool {
	m.nodes += nodes
	return m.nodes < m.nextCheck || m.check()
}

func (m *meter) check() bool {
	const nodesBetweenChecks = 1 << 12
	if m.err, m.paid = portfolio.Spend(m.ctx, portfolio.Steps(m.nodes-m.paid)*m.price), m.nodes; m.err == nil {
		m.nextCheck = m.nodes + nodesBetweenChecks
	}
	return m.err == nil
}

// result withholds the count of a search that was stopped.
func (m *meter) result(count uint64) (uint64, error) {
	if m.err != nil {
		return 0, m.err
	}
	return count, nil
}

// countCalls counts the solutions of a search that reports them one by one.
func countCalls(search func(found func() bool) error) (uint64, error) {
	var count uint64
	if err := search(func() bool { count++; return true }); err != nil {
		return 0, err
	}
	return count, nil
}

// Kernels returns the names of the kernels that this CPU and this build can
// run, fastest first: some of "avx512" and "avx2", and always "portable".
func Kernels() []string {
	var names []string
	for _, set := range kernel.Sets() {
		names = append(names, set.Name)
	}
	return names
}

// chosenKernel looks an engine's kernel up only when its name changes.
type chosenKernel struct {
	name string
	set  kernel.Set
}

func (k *chosenKernel) choose(name string) (err error) {
	if k.set.Name == "" || name != k.name {
		k.name = name
		k.set, err = kernel.Find(name)
	}
	return err
}
