// Package strategy does all the choosing: from a problem, a user's options and a goal to the
// recipe that says how the problem will be run. Every fact about a strategy is in its row, in rows.go or outside.go.
package strategy

import (
	"errors"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

// A Recipe says how one problem will be run. It never changes once it is chosen.
type Recipe struct {
	Problem board.Problem
	// Goal is List for a count that no engine can make but by listing.
	Goal      Goal
	Selection Selection
	Method

	// Cut is nil if the engine takes its work whole.
	Cut     split.Cut
	Threads int

	// Screen, if set, is asked first, and may show that there is no solution.
	Screen *Portfolio
	// Portfolio, if set, finds the first board. Its winner takes the place of the Method.
	Portfolio *Portfolio
	// LooksAhead says to skip the parts of a list in which a [LookAhead] finds no board.
	LooksAhead bool

	// Check is nil unless one was asked for, or the method is a user's own.
	Check *Check
	// Recount, if set, counts each task again before it is saved.
	Recount *Recipe
	// Proof is the directory for one, if that was asked for.
	Proof string

	request request
}

// A Method is the engine of a recipe.
type Method struct {
	// Spec is never auto. Worker is the same, unless that strategy leaves this work to another.
	Spec, Worker Spec
	Family       Family
	NewEngine    func() engine.Engine
	Can          Abilities
	Kernel       string // if the engine has kernels
	// OnlyCounts says that any boards which the engine listed would be another engine's.
	OnlyCounts bool
	// IsUsers says that the answer rests on a user's own solver, encoder or program, and HasEncoder that it is an encoder.
	IsUsers, HasEncoder bool
	// Prover is the command of the strategy's solver, if it can write DRAT.
	Prover []string
	Help
}

// Help is what a method is given beside the problem. A fair comparison says where it differs.
type Help struct {
	// Seeded says that the seed changes the search.
	Seeded bool
	// Numbering is "shuffled" or "rows" for a SAT solver, and Steering "steered" or "unsteered" for one in cubes.
	Numbering, Steering string
}

// Choose returns the recipe for a goal, or the reason why the options cannot reach it.
func Choose(p board.Problem, o Options, g Goal) (*Recipe, error) {
	return request{problem: p, options: o, goal: g}.choose()
}

// ForEachBoard is like Choose, for a count whose engine can also show the boards of any piece. Symmetry still saves work.
func ForEachBoard(p board.Problem, o Options) (*Recipe, error) {
	if o.Unique || o.Proof != "" {
		return nil, errors.New("this is about all the boards, one by one, and cannot go with classes or a proof")
	}
	r, err := request{problem: p, options: o, goal: Count, division: inSubproblems}.choose()
	if err == nil && r.OnlyCounts {
		return nil, unsupportedf("strategy %s counts without seeing the boards; use auto or batch", r.Spec)
	}
	return r, err
}

func tasksRequest(p board.Problem, o Options, tasks task.Numbering) request {
	return request{problem: p, options: o, goal: Count, division: inTasks, tasks: tasks}.withClausesAsOptions()
}

// ForTasks is like Choose, for a count that comes in tasks. These use
// every symmetry and every thread, whatever the strategy would do alone.
func ForTasks(p board.Problem, o Options, tasks task.Numbering) (*Recipe, error) {
	q := tasksRequest(p, o, tasks)
	if q.hasDemands() || o.WantsCheck() || o.Proof != "" {
		return nil, errors.New("a plan takes no Clauses or Symmetry, and makes no Check or Proof")
	}
	if left := p.Left(); left > remainder.MaxMask {
		return nil, unsupportedf("numbered tasks stop at %d queens left to place, and this problem has %d; count without saving", remainder.MaxMask, left)
	}
	if err := tasks.Takes(p); err != nil {
		return nil, engine.Classed(err, ErrUnsupported)
	}
	r, err := q.choose()
	switch {
	case err != nil || !r.IsUsers:
		return r, err
	case r.HasEncoder || !r.Can.Has(SolvesCNF):
		return nil, unsupportedf("%s cannot count numbered tasks: their symmetry would hide a board that it loses; count without saving", r.Spec)
	}
	r.Recount, err = q.by(Auto)
	return r, err
}

// ForSaved is like ForTasks, but makes the Check of the total. That is by none of the strategies
// that have counted tasks, nor by the recipe's own if it has some left to count.
func ForSaved(p board.Problem, o Options, tasks task.Numbering, authors []Spec, unfinished bool) (*Recipe, error) {
	unchecked := o
	unchecked.Check, unchecked.CheckWith = false, ""
	r, err := ForTasks(p, unchecked, tasks)
	if err != nil || !o.WantsCheck() {
		return r, err
	}
	if unfinished {
		authors = append(slices.Clip(authors), r.Spec)
	}
	return tasksRequest(p, o, tasks).withCheck(r, authors)
}

// Options returns those that the user chose.
func (r *Recipe) Options() Options { return r.request.options }

// IsSplit reports whether the work comes in pieces or tasks.
func (r *Recipe) IsSplit() bool { return r.Cut != nil || r.request.division == inTasks }

// HasPiecesToTime reports whether the times of random subproblems add up to that of the count.
// They do not for the engines that count another rule whole, by methods whose cost is not in the boards.
func (r *Recipe) HasPiecesToTime() bool { return r.Cut != nil || r.Problem.Rule.Classic() }

// ListsCells reports whether the tasks are boxes of cells, and the engine can count those only by listing them.
func (r *Recipe) ListsCells() bool { return r.request.hasCellTasks() && !r.Can.Has(CountsCells) }

// By returns the recipe of another strategy or goal for the same problem, with no check.
func (r *Recipe) By(s Spec, g Goal) (*Recipe, error) {
	return request{problem: r.Problem, options: r.Options(), goal: g}.by(s)
}

// SafeBet returns the recipe that can finish the answer of the Portfolio, or nil if there is none or none takes the problem.
func (r *Recipe) SafeBet() *Recipe {
	if r.Portfolio == nil {
		return nil
	}
	bet, _ := r.By(r.Portfolio.safeBet(), r.Goal)
	return bet
}
