package strategy

import (
	"slices"
	"sync"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours"
	"github.com/nqueens/nqueens/internal/engine/construct"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/engine/local"
	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/engine/symmetric"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

// Abilities are what an engine can do by itself. One that lists but cannot count is counted by its list.
type Abilities uint8

// The abilities.
const (
	Finds Abilities = 1 << iota
	Lists
	Counts // It is an engine.Counter.
	Cells  // It also counts the pieces of split.Cells, which are not problems.
	Turns  // It can search just the boards that a turn keeps.
)

// A row is all that is known of one strategy.
type row struct {
	name, about string
	can         Abilities
	engine      func(parsed, request) engine.Engine
	// standIn names the row that solves and lists for an engine that only counts.
	standIn string
	// cut is nil if the engine takes every problem whole.
	cut cutter
	// symmetric lists the goals for which the cut uses symmetry.
	symmetric        []Goal
	isSAT, hasKernel bool
	// hasOwn is for a SAT solver that can list by itself, and hasBackend for a program whose one option names its solver.
	hasOwn, hasBackend bool
	// needs is an outside program, and install says where to get one that we know.
	needs, install string
	// program says how to call a whole outside program, given its backend. It may have to ask that program.
	program func(backend string) program.Program
	// memory is nil if the engine takes little, or tests for itself.
	memory footprint
	// prover is the command by which a SAT solver refutes {cnf}, and writes DRAT as text to {out}.
	prover []string
	// foreign is for a user's own method, which may be wrong.
	foreign bool
}

// rows is the one list of strategies.
var rows = sync.OnceValue(func() []row {
	const all = Finds | Lists | Counts
	textbook := func(name, about string, program backtrack.Program) row {
		return row{
			name: name, about: about, can: all,
			engine: func(parsed, request) engine.Engine { return engine.Textbook(&backtrack.Textbook{Program: program}) },
		}
	}
	batch := func(q request) engine.Counter { return engine.Batch(&backtrack.Batch{Kernel: q.options.Kernel}) }
	return append([]row{
		{name: "auto", about: "the fastest that fits the problem"},
		textbook("scan", "row by row, testing a square by scanning the board", backtrack.Scan),
		textbook("arrays", "row by row, with boolean arrays for columns and diagonals", backtrack.Arrays),
		textbook("columns", "column by column, scanning the board", backtrack.Columns),
		{
			name: "bitmask", about: "row by row on bit masks, with no symmetry or threads: the reference", can: all,
			engine: func(parsed, request) engine.Engine { return engine.Native(new(backtrack.Bitmask)) },
		},
		{
			name: "batch", about: "row by row on vectors of partial boards", can: all,
			engine: func(_ parsed, q request) engine.Engine { return batch(q) },
			cut:    forBatch, symmetric: []Goal{Count}, hasKernel: true,
		},
		{
			name: "join", about: "counts by pairing upper and lower halves of boards; lists as batch", can: all, standIn: "batch",
			engine: func(_ parsed, q request) engine.Engine {
				return engine.Native(&backtrack.Join{Kernel: q.options.Kernel})
			},
			memory: fromSize(20, 300<<20), cut: forJoin, symmetric: []Goal{Count}, hasKernel: true,
		},
		{
			name: "colours", about: "counts by pairing white and black halves of boards, on vectors; lists as batch", can: all | Cells, standIn: "batch",
			engine: func(_ parsed, q request) engine.Engine {
				return engine.ByCells(&colours.Engine{Kernel: q.options.Kernel}, batch(q))
			},
			memory: fromSize(18, 40<<20), cut: intoCells, symmetric: []Goal{Count}, hasKernel: true,
		},
		{
			name: "cells", about: "counts as colours does, but by plain backtracking: its reference", can: all | Cells, standIn: "batch",
			engine: func(_ parsed, q request) engine.Engine { return engine.ByCells(new(colours.Plain), batch(q)) },
			cut:    intoCells, symmetric: []Goal{Count},
		},
		{
			name: "turns", about: "places each queen with its images, for --symmetry", can: all | Turns,
			engine: func(_ parsed, q request) engine.Engine {
				return engine.Native(&symmetric.Engine{Turn: q.options.Symmetry, InOrder: q.goal != Count && q.problem.N <= maxBatch})
			},
			cut: forTurns, symmetric: []Goal{Count},
		},
		{
			name: "tightest", about: "the most constrained row or column first, learning which lines fail", can: all,
			engine: func(_ parsed, q request) engine.Engine {
				return engine.Native(&backtrack.Tightest{Kernel: q.options.Kernel})
			},
			cut: forTightest, symmetric: []Goal{Count}, hasKernel: true,
		},
		{
			name: "weights", about: "backtracking guided by counting arguments, for problems with structure", can: Finds | Lists,
			engine: func(parsed, request) engine.Engine { return engine.OneByOne{Searcher: new(counting.Engine)} },
		},
		{
			name: "local", about: "min-conflicts local search: finds a board and proves nothing", can: Finds, memory: perRow(28),
			engine: func(_ parsed, q request) engine.Engine {
				return engine.OneByOne{Searcher: &local.Engine{Seed: q.options.Seed}}
			},
		},
		{
			name: "construct", about: "the closed formula, for one plain board", can: Finds, memory: perRow(11),
			engine: func(parsed, request) engine.Engine { return construct.Engine{} },
		},
		satRow("sat", "the gini SAT solver, built in", nil, program.Program{}),
	}, outsideRows()...)
})

// forGoal returns the row that does the work.
func (r row) forGoal(g Goal) row {
	if r.standIn == "" || g == Count {
		return r
	}
	return rowNamed(r.standIn)
}

func rowNamed(name string) row {
	return rows()[slices.IndexFunc(rows(), func(r row) bool { return r.name == name })]
}

// sifts reports whether an engine that knows only givens must list, for its boards to be sifted.
func (q request) sifts() bool {
	return len(q.options.Clauses) > 0 || q.options.Symmetry != board.Identity
}

// worker returns the row whose engine does the work of a strategy in this request.
func (q request) worker(r row) row {
	turned, hasCells := q.options.Symmetry != board.Identity, r.can&Cells != 0
	switch {
	case turned && hasCells:
		return rowNamed("turns")
	case q.sifts(), q.parts == parts(task.Colours1) && !hasCells: // Each board must be seen.
		return r.forGoal(List)
	}
	return r.forGoal(q.goal)
}
