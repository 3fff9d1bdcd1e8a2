package strategy

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
)

// Abilities are what an engine can do by itself. Every engine can find a board.
type Abilities uint16

// The abilities.
const (
	// Lists finds every board, and so proves that there are no more. Such an engine can be counted by its list.
	Lists Abilities = 1 << iota
	// Counts is for an engine.Counter.
	Counts
	// CountsCells is for an engine.CellCounter.
	CountsCells
	// CountsWhole is for an engine.WholeCounter.
	CountsWhole
	// SearchesSymmetric looks only at the boards that a turn keeps.
	SearchesSymmetric
	// SolvesCNF is for a SAT solver, which takes any clauses.
	SolvesCNF
	// Argues is for an engine whose "no solution" may be a counting argument, which the proof checker can confirm.
	Argues
	// Vectorizes is for an engine that has a choice of kernels.
	Vectorizes
	// CountsTriples is for an engine.ClassCounter.
	CountsTriples
	// Refutes is for an engine that takes only problems with no solution, which no further demand can change.
	Refutes
	// Traces is for an engine that tells an event.Observer its steps.
	Traces
)

// Has reports whether all of some abilities are there.
func (a Abilities) Has(wanted Abilities) bool { return a&wanted == wanted }

// A row is all that is known of one strategy. Only the name, the group and the engine must be set.
type row struct {
	name, about string
	group       Group
	can         Abilities
	// rules says which rules it takes beside the classic one. Without it, there are none.
	rules func(board.Rule) bool
	// lacksClassic says that it takes only those.
	lacksClassic bool
	engine       func(parsed, request) engine.Engine
	// parse reads the options that follow the name after colons. Without it, there are none.
	parse func(spec *parsed, options []string, added Added) error
	// settings are the options of a row whose parse is parseSettings.
	settings []setting
	// steps says what the nodes of a heuristic count, since it has no tree.
	steps string

	// help is nil if the engine gets none, not even a seed.
	help func(parsed, request) Help

	// cut says how the engine wants its work cut. Without it, it takes every problem whole.
	cut cutter
	// cutsBySymmetry lists the goals for which the cut uses symmetry.
	cutsBySymmetry []Goal
	// memory is nil if the engine takes little, or tests for itself.
	memory footprint

	// listsWith does the work of an engine that only counts, whenever boards must be seen, and symmetricWith
	// does it under --symmetry. The answer then shares the faults of that strategy: see [Family].
	listsWith, symmetricWith Spec
	// countsSymmetricAlone says that it counts the symmetric tasks of a saved count with code of its own.
	countsSymmetricAlone bool
	// checkers lists who can confirm its answers, best first. Without it, they are those of a native engine.
	checkers func(situation) []Spec

	// suits says when auto takes it. The first row that suits a situation wins.
	suits func(situation) bool
	// handicap is its place in a portfolio: from favoured to remote, or absent.
	handicap func(situation) portfolio.Steps

	outside outsideProgram
}

// An outsideProgram is what a strategy runs, if anything.
type outsideProgram struct {
	// name is looked for on the PATH, and source says where to get one that we know.
	name, source string
	// isUsers is for a user's own, which may be wrong.
	isUsers bool
	// prover is the command by which a SAT solver refutes {cnf}, and writes DRAT as text to {out}.
	prover []string
	// version asks for its release. A user's own is never asked, since it might take the question for something else.
	version func(context.Context, parsed) string
}

// spec returns the strategy with no options.
func (r row) spec() Spec { return Spec(r.name) }

// rowOf takes the name of a built-in strategy.
func rowOf(s Spec) row {
	return rows()[slices.IndexFunc(rows(), func(r row) bool { return r.spec() == s })]
}

func anyRule(board.Rule) bool { return true }

func (r row) takes(rule board.Rule) bool {
	if rule.Classic() {
		return !r.lacksClassic
	}
	return r.rules != nil && r.rules(rule)
}
