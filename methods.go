package nqueens

import (
	"context"
	"iter"
	"sync"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/construct"
	"github.com/nqueens/nqueens/internal/local"
	"github.com/nqueens/nqueens/internal/split"
)

// An engine answers one task at a time, on one thread.
type engine interface {
	Takes(p board.Problem) error
	Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error
}

type kind int

const (
	nativeKind kind = iota
	satKind
	oneBoardKind // it finds a board, and can neither list nor count
)

// A method is an engine and a way to split problems for it.
type method struct {
	name, about string
	kind        kind
	engine      func(s *search) engine
	// split is nil if the engine takes the whole problem.
	split func(ctx context.Context, s *search, tasks iter.Seq[split.Task]) iter.Seq[split.Task]
	// symmetric lists the goals for which split is first given the tasks of split.Orbits.
	symmetric []goal
	hasKernel bool
	// program is that of an outside solver, and install says where to get it.
	program, install string
}

// methods is the one list of strategies.
var methods = sync.OnceValue(func() []method {
	textbook := func(program backtrack.Program) func(*search) engine {
		return func(*search) engine { return &backtrack.Textbook{Program: program} }
	}
	return append([]method{
		{name: "auto", about: "the fastest that fits the problem"},
		{name: "scan", about: "row by row, testing a square by scanning the board", engine: textbook(backtrack.Scan)},
		{name: "arrays", about: "row by row, with boolean arrays for columns and diagonals", engine: textbook(backtrack.Arrays)},
		{name: "columns", about: "column by column, scanning the board", engine: textbook(backtrack.Columns)},
		{
			name: "bitmask", about: "row by row on bit masks, with no symmetry or threads: the reference",
			engine: func(*search) engine { return new(backtrack.Bitmask) },
		},
		{
			name: "batch", about: "row by row on vectors of partial boards",
			engine: func(s *search) engine { return &backtrack.Batch{Kernel: s.Kernel} },
			split:  splitForBatch, symmetric: []goal{counting}, hasKernel: true,
		},
		{
			name: "join", about: "counts by pairing upper and lower halves of boards; lists as batch",
			engine: func(s *search) engine { return &backtrack.Join{Kernel: s.Kernel} },
			split:  splitForJoin, symmetric: []goal{counting}, hasKernel: true,
		},
		{
			name: "tightest", about: "the most constrained row or column first, learning which lines fail",
			engine: func(s *search) engine { return &backtrack.Tightest{Kernel: s.Kernel} },
			split:  splitForTightest, symmetric: []goal{counting}, hasKernel: true,
		},
		{
			name: "local", about: "min-conflicts local search: finds a board and proves nothing", kind: oneBoardKind,
			engine: func(s *search) engine { return &local.Engine{Seed: s.Seed} },
		},
		{
			name: "construct", about: "the closed formula, for one plain board", kind: oneBoardKind,
			engine: func(*search) engine { return construct.Engine{} },
		},
		satMethod("sat", "the gini SAT solver, built in", nil),
	}, knownSolvers()...)
})
