package strategy

import (
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// A line-up is some strategies for a purpose, best first. These and the rows are the only code that names any.

const (
	// Auto lets the problem choose.
	Auto Spec = "auto"
	// Gini is the SAT solver that is built in.
	Gini Spec = "sat"
	// byTheorem refutes a torus with no search.
	byTheorem Spec = "polya"
	// StepCounter counts by the search whose size [NodesToCount] estimates, and prices its steps.
	StepCounter Spec = "tightest"
)

// RareBoardListers find the boards that random trials miss: one sees through patterns, the other through sparse problems.
func RareBoardListers() []Spec { return []Spec{"weights", "sat"} }

// checkersOfNative starts with the other kind of engine. The rest are for a saved count with several authors.
func checkersOfNative(situation) []Spec {
	return []Spec{"sat", "tightest", "bitmask", "reference", "sat:binary"}
}

// checkersOfWholeCounts starts with the fastest search, since such counts have many boards.
func checkersOfWholeCounts(situation) []Spec { return []Spec{"tightest", "sat", "reference"} }

// checkersOfSAT starts with the simplest native engine that is quick enough.
func checkersOfSAT(s situation) []Spec {
	native := Spec("tightest")
	switch {
	case s.options.Symmetry != board.Identity:
		native = "turns"
	case s.problem.Plain() && s.problem.N <= largestOrdered:
		native = "bitmask"
	case s.left > remainder.MaxMask:
		native = "weights"
	}
	return []Spec{native, "tightest", "sat", "bitmask", "reference", "sat:binary"}
}

// checkersOfTorus starts with a native engine, since a SAT solver is very slow on a torus.
func checkersOfTorus(situation) []Spec { return []Spec{"tightest", "sat", "reference"} }

// auditorsOf returns the strategies that can recount a task of some kind.
func auditorsOf(kind split.Kind, wanted Spec) []Spec {
	switch kind {
	case split.SymmetricBoards:
		return []Spec{"colours", "cells"}
	case split.BoxOfCells:
		return []Spec{wanted, "colours", "cells", "sat"}
	}
	return []Spec{wanted, "batch", "tightest", "reference", "sat"}
}

// alternatives are what to suggest when an engine refuses a problem.
func alternatives(q request) []Spec {
	if q.goal == Solve && q.problem.Plain() {
		return []Spec{"construct", "local", "sat"}
	}
	return []Spec{Auto, "local"}
}

// Rivals returns the strategies that a comparison takes by default: a SAT solver, fast native
// engines, and always one that takes the problem whole, so that a fault in the splitting would show.
func Rivals(p board.Problem, g Goal) []Spec {
	if !p.Classic() {
		return rivalsForAnyRule(p, g)
	}
	rivals := FirstRivals(p, g)
	hasWhole := g == Solve || p.Left() > remainder.MaxMask || p.Plain() && p.N <= largestOrdered
	if hasWhole {
		return rivals
	}
	// bitmask is lost on a hard problem, and one solver on a problem with many boards.
	size := roughSize(p)
	if p.N <= remainder.MaxMask && (size.Nodes <= nodesQuickForBitmask || size.Boards > boardsTooManyForOneSolver) {
		return append(rivals, "bitmask")
	}
	return append(rivals, "sat:single")
}

func rivalsForAnyRule(p board.Problem, g Goal) []Spec {
	switch {
	case p.Left() > remainder.MaxMask:
		return []Spec{Auto, "sat"}
	case g != Solve && p.N <= largestTiny:
		return []Spec{"reference", Auto, "sat"}
	}
	return []Spec{Auto, "tightest", "sat"}
}

// FirstRivals are those of the first release. Its directories do not list them, so this must never change.
func FirstRivals(p board.Problem, g Goal) []Spec {
	switch {
	case p.Plain() && g != Solve && p.N <= 32:
		return []Spec{"bitmask", "batch", "sat"}
	case p.N <= 32:
		return []Spec{"batch", "tightest", "sat"}
	case p.Plain() && g == Solve:
		return []Spec{"construct", "local", "sat"}
	case p.Left() > 64 && g == Solve:
		return []Spec{"local", "sat"}
	}
	return []Spec{"tightest", "sat"}
}

// RivalsForSome is like Rivals, for the first boards of a list that may have no end.
func RivalsForSome(p board.Problem) []Spec {
	if p.N <= largestOrdered && p.Classic() {
		return []Spec{"batch", "tightest", "sat"}
	}
	return []Spec{Auto, "sat"}
}

// tracedByDefault is the search of every textbook, if it knows the rule.
func tracedByDefault(p board.Problem) Spec {
	switch {
	case len(p.Clauses) > 0:
		return "dpll"
	case p.Rule.Classic():
		return "scan"
	}
	return "tightest"
}
