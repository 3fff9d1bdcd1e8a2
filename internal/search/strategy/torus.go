package strategy

import (
	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/torus"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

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

// checkersOfTorus starts with a native engine, since a SAT solver is very slow on a torus.
func checkersOfTorus(situation) []Spec { return []Spec{"tightest", "sat", "reference"} }

func (q request) hasTorusTasks() bool { return q.division == inTasks && q.tasks == task.Torus1 }

// hasShifts reports whether a count may take one board for all of its shifts.
func (q request) hasShifts() bool {
	return q.goal == Count && !q.hasDemands() && torus.Shifts(q.problem) && (q.division == inPieces || q.hasTorusTasks())
}

func (q request) hasTriples() bool { return q.hasShifts() && torus.HasClasses(q.problem) }

// isSettledByTheorem reports whether the answer takes no search, so that no limit on searches applies.
func (o Options) isSettledByTheorem(p board.Problem) bool {
	isAsked := o.Strategy.IsAuto() || o.Strategy.words()[0] == "polya"
	return isAsked && torus.IsRefuted(p)
}
