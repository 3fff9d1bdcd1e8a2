package nqueens

import (
	"context"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/construct"
	"github.com/nqueens/nqueens/internal/local"
	"github.com/nqueens/nqueens/internal/remainder"
	"github.com/nqueens/nqueens/internal/split"
)

// An engine answers one task at a time, on one thread.
type engine interface {
	Takes(p board.Problem) error
	Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error
}

// A counter is an engine that can count without listing.
type counter interface {
	Count(ctx context.Context, p board.Problem) (uint64, error)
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
	// symmetric lists the goals for which split is first given the tasks of the cross.
	symmetric []goal
	hasKernel bool
	// program is that of an outside solver, and install says where to get it.
	program, install string
}

// methods is the one list of strategies.
func methods() []method {
	classic := func(program backtrack.Textbook) func(*search) engine {
		return func(*search) engine { return &backtrack.Classic{Program: program} }
	}
	return append([]method{
		{name: "auto", about: "the fastest that fits the problem"},
		{name: "scan", about: "row by row, testing a square by scanning the board", engine: classic(backtrack.Scan)},
		{name: "arrays", about: "row by row, with boolean arrays for columns and diagonals", engine: classic(backtrack.Arrays)},
		{name: "columns", about: "column by column, scanning the board", engine: classic(backtrack.Columns)},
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
			name: "local", about: "min-conflicts local search: finds a board and proves nothing", kind: oneBoardKind,
			engine: func(s *search) engine { return &local.Engine{Seed: s.Seed} },
		},
		{
			name: "construct", about: "the closed formula, for one plain board", kind: oneBoardKind,
			engine: func(*search) engine { return construct.Engine{} },
		},
		satMethod("sat", "the gini SAT solver, built in", nil),
	}, knownSolvers()...)
}

// auto picks a strategy from the problem's features.
func auto(p board.Problem, o Options, g goal) Strategy {
	if o.AtMostOne == nil && len(o.Clauses) == 0 && p.N > 32 && p.Plain() && g == solving {
		return "construct"
	}
	if o.AtMostOne != nil || len(o.Clauses) > 0 || p.N > 32 {
		return "sat"
	}
	return "batch"
}

// reference picks the native engine that checks a SAT solver.
func reference(p board.Problem) Strategy {
	if p.Plain() || p.N > 32 {
		return "bitmask"
	}
	return "batch"
}

func splitForBatch(ctx context.Context, s *search, tasks iter.Seq[split.Task]) iter.Seq[split.Task] {
	if s.goal == counting {
		return split.TightestLines(ctx, tasks, enoughForThreads(s.problem))
	}
	// A piece is a few milliseconds of work, with no more boards than fit in its queue.
	const pieceNodes = 1 << 19
	return split.LeadingRows(ctx, tasks, func(e remainder.Estimate) bool { return e.Nodes <= pieceNodes })
}

// enoughForThreads cuts a problem into some hundreds of pieces, unless they would be too small to repay it.
func enoughForThreads(p board.Problem) split.Small {
	limit := max(remainder.Guess(remainder.Of(p).Masks()).Nodes/256, 1e6)
	return func(e remainder.Estimate) bool { return e.Nodes <= limit }
}

// splitIntoCubes keeps the boards of a cube few, since a solver slows down as
// blocking clauses pile up. A hard problem with few boards is left to the solver.
func splitIntoCubes(ctx context.Context, s *search, tasks iter.Seq[split.Task]) iter.Seq[split.Task] {
	if s.goal == solving {
		return tasks
	}
	const cubeQueens, cubeBoards = 8, 4
	return split.TightestLines(ctx, tasks, func(e remainder.Estimate) bool {
		return e.Left <= cubeQueens || e.Boards <= cubeBoards
	})
}

func (s *search) usesSymmetry() bool {
	return !s.whole && !s.spec.nosym && slices.Contains(s.spec.symmetric, s.goal) && len(s.symmetries) > 1
}
