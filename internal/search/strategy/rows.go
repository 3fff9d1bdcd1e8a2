package strategy

import (
	"context"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours"
	"github.com/nqueens/nqueens/internal/engine/construct"
	"github.com/nqueens/nqueens/internal/engine/counting"
	"github.com/nqueens/nqueens/internal/engine/frontier"
	"github.com/nqueens/nqueens/internal/engine/local"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
	"github.com/nqueens/nqueens/internal/engine/program"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/engine/sat"
	"github.com/nqueens/nqueens/internal/engine/symmetric"
	"github.com/nqueens/nqueens/internal/engine/torus"
	"github.com/nqueens/nqueens/internal/search/split"
)

// rows is the one list of strategies, in the order in which auto considers them.
var rows = sync.OnceValue(func() []row {
	return slices.Concat([]row{
		{name: string(Auto), about: "the fastest that fits the problem", group: Everyday},
		polyaRow(), triplesRow(),
		constructRow(), bitmaskRow(), turnsRow(), frontierRow(), coloursRow(), joinRow(), batchRow(),
		localRow(), weightsRow(), giniRow(), tightestRow(), cellsRow(), referenceRow(),
		textbookRow("scan", "row by row, testing a square by scanning the board", backtrack.Scan),
		textbookRow("arrays", "row by row, with boolean arrays for columns and diagonals", backtrack.Arrays),
		textbookRow("columns", "column by column, scanning the board", backtrack.Columns),
	}, completeRows(), heuristicRows(), outsideRows())
})

func polyaRow() row {
	return row{
		name: "polya", about: "the theorems by which a torus of some sizes has no solution", group: Specialised,
		can: Lists | Counts | Refutes, rules: func(r board.Rule) bool { return r.Torus },
		engine:   func(parsed, request) engine.Engine { return engine.Native(torus.Theorem{}) },
		checkers: checkersOfTorus,
		suits:    func(s situation) bool { return torus.IsRefuted(s.problem) },
	}
}

func triplesRow() row {
	return row{
		name: "triples", about: "counts toroidal queens by all their symmetries; leaves the rest to tightest", group: Specialised,
		can: Lists | Counts | CountsTriples, rules: torus.IsQueens,
		engine: func(parsed, request) engine.Engine { return engine.ByClasses(engine.Native(new(backtrack.Tightest))) },
		cut:    func(board.Problem, Goal) split.Cut { return split.Triples{} }, cutsBySymmetry: []Goal{Count},
		listsWith: "tightest", checkers: checkersOfTorus,
		suits: func(s situation) bool { return s.hasTriples() },
	}
}

func constructRow() row {
	return row{
		name: "construct", about: "the closed formula, for one plain board or torus", group: OneBoard,
		engine: func(parsed, request) engine.Engine { return construct.Engine{} },
		memory: perRow(11), rules: construct.TakesRule,
		suits: func(s situation) bool {
			return s.goal == Solve && (s.problem.Plain() && s.problem.N > largestOrdered || construct.SolvesTorus(s.problem))
		},
	}
}

func bitmaskRow() row {
	return row{
		name: "bitmask", about: "row by row on bit masks, with no symmetry or threads: the reference", group: Everyday,
		can:    Lists | Counts,
		engine: func(parsed, request) engine.Engine { return engine.Native(new(backtrack.Bitmask)) },
		suits:  func(s situation) bool { return s.goal == Solve && s.problem.Plain() && s.problem.N <= largestTiny },
	}
}

func turnsRow() row {
	return row{
		name: "turns", about: "places each queen with its images, for --symmetry", group: Specialised,
		can: Lists | Counts | SearchesSymmetric, rules: anyRule,
		engine: func(_ parsed, q request) engine.Engine {
			inOrder := q.goal != Count && q.problem.N <= largestOrdered
			return engine.Native(&symmetric.Engine{Turn: q.options.Symmetry, InOrder: inOrder})
		},
		cut: forSymmetric, cutsBySymmetry: []Goal{Count},
		suits: func(s situation) bool {
			turn := s.options.Symmetry
			return turn != board.Identity && (&symmetric.Engine{Turn: turn}).Takes(s.problem) == nil
		},
	}
}

func newFrontier() *frontier.Engine { return &frontier.Engine{Memory: roomForTables} }

func frontierRow() row {
	return row{
		name: "frontier", about: "counts semi-queens and leapers by dynamic programming; lists as tightest", group: Specialised,
		can: Lists | Counts | CountsWhole, rules: frontier.TakesRule, lacksClassic: true,
		engine: func(parsed, request) engine.Engine { return newFrontier() },
		memory: func(p board.Problem) uint64 {
			cost, _ := frontier.CostOf(p) // The problem has been taken.
			return uint64(cost.Bytes)
		},
		listsWith: "tightest", symmetricWith: "turns", checkers: checkersOfWholeCounts,
		suits: func(s situation) bool {
			return s.goal == Count && s.division != inSubproblems && s.hasFewerStatesThanBoards()
		},
	}
}

func newBatch(q request) engine.Counter {
	return engine.Batch(&backtrack.Batch{Kernel: q.options.Kernel})
}

func coloursRow() row {
	return row{
		name: "colours", about: "counts by pairing white and black halves of boards, on vectors; lists as batch", group: Everyday,
		can: Lists | Counts | CountsCells | Vectorizes,
		engine: func(_ parsed, q request) engine.Engine {
			return engine.ByCells(&colours.Engine{Kernel: q.options.Kernel}, newBatch(q))
		},
		cut: intoCells, cutsBySymmetry: []Goal{Count}, memory: growingUpTo(18, 40<<20),
		listsWith: "batch", symmetricWith: "turns",
		suits: func(s situation) bool {
			return s.goal == Count && (s.hasCellTasks() || s.division == inPieces && s.fillsCells())
		},
	}
}

func cellsRow() row {
	return row{
		name: "cells", about: "counts as colours does, but by plain backtracking: its reference", group: Specialised,
		can:    Lists | Counts | CountsCells,
		engine: func(_ parsed, q request) engine.Engine { return engine.ByCells(new(colours.Plain), newBatch(q)) },
		cut:    intoCells, cutsBySymmetry: []Goal{Count},
		listsWith: "batch", symmetricWith: "turns", countsSymmetricAlone: true,
	}
}

func joinRow() row {
	return row{
		name: "join", about: "counts by pairing upper and lower halves of boards; lists as batch", group: Specialised,
		can: Lists | Counts | Vectorizes,
		engine: func(_ parsed, q request) engine.Engine {
			return engine.Native(&backtrack.Join{Kernel: q.options.Kernel})
		},
		cut: forJoin, cutsBySymmetry: []Goal{Count}, memory: growingUpTo(20, 300<<20),
		listsWith: "batch",
		suits:     func(s situation) bool { return s.goal == Count && s.division != inSubproblems && s.hasLongLists() },
	}
}

func batchRow() row {
	return row{
		name: "batch", about: "row by row on vectors of partial boards", group: Everyday,
		can:    Lists | Counts | Vectorizes,
		rules:  func(rule board.Rule) bool { return new(backtrack.Batch).Takes(board.Problem{N: 1, Rule: rule}) == nil },
		engine: func(_ parsed, q request) engine.Engine { return newBatch(q) },
		cut:    forBatch, cutsBySymmetry: []Goal{Count},
		suits: func(s situation) bool {
			return s.problem.N <= largestOrdered && (s.listsInOrder() || s.problem.Plain() || s.favoursCheapNodes())
		},
		handicap: func(s situation) portfolio.Steps { return only(s.goal == Decide, favoured) },
	}
}

func localRow() row {
	return row{
		name: "local", about: "min-conflicts local search: finds a board and proves nothing", group: OneBoard,
		engine: func(_ parsed, q request) engine.Engine {
			return engine.OneByOne{Searcher: &local.Engine{Seed: q.options.Seed}}
		},
		can: Traces, help: seeded, memory: local.Bytes, rules: anyRule,
		// It wins at once or seldom, and never on a sparse problem.
		handicap: func(s situation) portfolio.Steps {
			if s.left < localFavouredFrom && s.problem.Rule.Classic() {
				return only(s.goal == Solve && !s.sparse, likely)
			}
			return only(s.goal == Solve && !s.sparse, favoured)
		},
	}
}

func weightsRow() row {
	return row{
		name: "weights", about: "backtracking guided by counting arguments, for problems with structure", group: Specialised,
		can: Lists | Argues, rules: anyRule,
		engine: func(_ parsed, q request) engine.Engine {
			return engine.OneByOne{Searcher: &counting.Engine{RootOnly: q.goal == Argue}}
		},
		// No pattern misleads it, so it mostly gets the most time. But its nodes are dear.
		handicap: func(s situation) portfolio.Steps {
			if s.goal == Decide || s.goal == Solve && s.isLargeAndRandomlySparse() {
				return unlikely
			}
			return favoured
		},
	}
}

func giniRow() row {
	r := satRow("sat", "the gini SAT solver, built in", nil, program.Program{})
	r.group = Everyday
	r.outside.version = func(context.Context, parsed) string { return sat.GiniVersion() }
	r.suits = func(s situation) bool { return s.hasDemands() || s.options.AtMostOne != nil }
	r.handicap = func(s situation) portfolio.Steps {
		switch {
		case s.goal != Solve:
			return absent
		case s.left <= remainder.MaxMask:
			return remote
		case s.isLargeAndRandomlySparse():
			return favoured
		}
		return likely
	}
	return r
}

func tightestRow() row {
	return row{
		name: "tightest", about: "the most constrained row or column first, learning which lines fail", group: Everyday,
		can: Lists | Counts | Vectorizes | Traces, rules: anyRule,
		engine: func(_ parsed, q request) engine.Engine {
			return engine.Native(&backtrack.Tightest{Kernel: q.options.Kernel, InOrder: standsInForBatch(q.problem, q.goal)})
		},
		cut: forTightest, cutsBySymmetry: []Goal{Count},
		suits: func(situation) bool { return true },
		handicap: func(s situation) portfolio.Steps {
			return only(s.goal == Solve && s.left <= remainder.MaxMask, favoured)
		},
	}
}

func referenceRow() row {
	return row{
		name: "reference", about: "row by row, by the plain definition of an attack: the reference for any rule", group: Specialised,
		can: Lists | Counts, rules: anyRule,
		engine: func(parsed, request) engine.Engine { return engine.Native(new(backtrack.Reference)) },
	}
}

func textbookRow(name, about string, program backtrack.Program) row {
	return row{
		name: name, about: about, group: Textbook,
		can:    Lists | Counts | Traces,
		engine: func(parsed, request) engine.Engine { return engine.Textbook(&backtrack.Textbook{Program: program}) },
	}
}

// only returns a handicap, or keeps a row out of the portfolio.
func only(takesPart bool, handicap portfolio.Steps) portfolio.Steps {
	if takesPart {
		return handicap
	}
	return absent
}

func seeded(parsed, request) Help { return Help{Seeded: true} }
