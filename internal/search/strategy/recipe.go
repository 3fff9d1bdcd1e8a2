// Package strategy does all the choosing: from a problem, a user's options and a
// goal to the recipe that says how the problem will be run.
package strategy

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy/scout"
	"github.com/nqueens/nqueens/internal/text"
)

// A Recipe says how one problem will be run. It never changes once it is chosen.
type Recipe struct {
	Problem board.Problem
	Goal    Goal
	Clauses []encode.Clause
	// Turn is the symmetry that must keep every board.
	Turn board.Symmetry
	// Classes are the symmetries under which only the least board counts. Identity alone keeps every board.
	Classes []board.Symmetry

	Spec      Spec // never auto
	Worker    Spec // whose engine does the work: Spec, unless that leaves it to another
	NewEngine func() engine.Engine
	Can       Abilities
	IsSAT     bool
	// Foreign says that the answer rests on a user's own solver, encoder or program.
	Foreign bool
	// HasEncoder says that the formulas are a user's own.
	HasEncoder bool
	// OnlyCounts says that any boards which the engine listed would be another engine's.
	OnlyCounts bool
	// Filters says that the engine knows nothing of the Clauses or the Turn, so that its boards are sifted.
	Filters bool
	Kernel  string // if the engine has kernels

	// Cut is nil if the engine takes its work whole.
	Cut split.Cut
	// Symmetries are those by which the pieces save work. Identity comes first.
	Symmetries []board.Symmetry
	// Saving is how many symmetries save work, in the pieces or in the formula.
	Saving int
	// Split says that the work comes in pieces or tasks, and so can use more than one of the Threads.
	Split   bool
	Threads int

	// Burnside says that the pieces or tasks of a count include those for the boards that the turns keep.
	Burnside bool

	// Racers, if any, settle whether there is a board. Except in a count, the winner then takes the place of Spec.
	Racers []Racer
	// Weighs says to look for a counting argument before the engine starts.
	Weighs bool
	// Check is nil unless one was asked for, or the recipe is Foreign.
	Check *Check
	// TaskChecker recounts each task of a user's own solver, so that no wrong count is saved.
	TaskChecker *Recipe

	// Proof is the directory for one, if that was asked for. Prover is the command of the strategy's solver, if it can write DRAT.
	Proof  string
	Prover []string

	options Options
	pick    pick
}

// Choose returns the recipe for a goal, or the reason why the options cannot reach it.
func Choose(p board.Problem, o Options, g Goal) (*Recipe, error) {
	return request{p, o, g, inPieces}.choose()
}

// ForEachBoard is like Choose, for a count whose engine can also show the boards of any piece. Symmetry still saves work.
func ForEachBoard(p board.Problem, o Options) (*Recipe, error) {
	if o.Unique || o.Proof != "" {
		return nil, errors.New("this is about all the boards, one by one, and cannot go with classes or a proof")
	}
	r, err := request{p, o, Count, seen}.choose()
	if err == nil && r.OnlyCounts {
		return nil, unsupportedf("strategy %s counts without seeing the boards; use auto or batch", r.Spec)
	}
	return r, err
}

// ForTasks is like Choose, for a count that comes in tasks. These use
// every symmetry and every thread, whatever the strategy would do alone.
func ForTasks(p board.Problem, o Options, tasks task.Numbering) (*Recipe, error) {
	if len(o.Clauses) > 0 || o.WantsCheck() || o.Symmetry != board.Identity || o.Proof != "" {
		return nil, errors.New("a plan takes no Clauses or Symmetry, and makes no Check or Proof")
	}
	if p.Left() > remainder.MaxMask {
		return nil, unsupportedf("numbered tasks stop at %d queens left to place, and this problem has %d; count without saving", remainder.MaxMask, p.Left())
	}
	if err := tasks.Takes(p); err != nil {
		return nil, engine.Classed(err, ErrUnsupported)
	}
	r, err := request{p, o, Count, parts(tasks)}.choose()
	switch {
	case err != nil || !r.Foreign:
		return r, err
	case r.HasEncoder || !r.IsSAT:
		return nil, unsupportedf("%s cannot count numbered tasks: their symmetry would hide a board that it loses; count without saving", r.Spec)
	}
	r.TaskChecker, err = request{p, o, Count, parts(tasks)}.by("auto")
	return r, err
}

// ForSaved is like ForTasks, but makes the Check of the total. That is by none of the strategies
// that have counted tasks, nor by the recipe's own if it has some left to count.
func ForSaved(p board.Problem, o Options, tasks task.Numbering, counted []Spec, unfinished bool) (*Recipe, error) {
	q := request{p, o, Count, parts(tasks)}
	o.Check, o.CheckWith = false, ""
	r, err := ForTasks(p, o, tasks)
	if err != nil || !q.options.WantsCheck() {
		return r, err
	}
	if unfinished {
		counted = append(slices.Clip(counted), r.Spec)
	}
	return q.checked(r, counted...)
}

// Formula returns the very formula that a SAT solver is given to solve p. The solver need not be installed.
func Formula(ctx context.Context, p board.Problem, o Options) (*encode.Formula, error) {
	o.Strategy = cmp.Or(o.Strategy, "sat")
	if err := o.validateFor(p, Solve); err != nil {
		return nil, err
	}
	spec, _ := o.Strategy.parse(o.Added) // It has been validated.
	if !spec.isSAT {
		return nil, unsupportedf("strategy %s has no formula: it is not a SAT solver", spec.name)
	}
	if err := spec.encoderInstalled(); err != nil {
		return nil, err
	}
	maker := spec.formulas(request{p, o, Solve, whole})
	err := maker.Takes(p)
	var formula *encode.Formula
	if err == nil {
		formula, err = maker.Make(ctx, p, func(*encode.Formula) error { return nil })
	}
	if errors.Is(err, encode.ErrTooLarge) {
		return nil, engine.Classed(err, ErrUnsupported)
	}
	return formula, err
}

// SafeBet returns the recipe that can finish the answer of a race, or nil if it has no race or none takes the problem.
func (r *Recipe) SafeBet() *Recipe {
	if r.Racers == nil || r.Goal == Count {
		return nil
	}
	bet, _ := r.By(r.pick.safeBet(r.Goal), r.Goal)
	return bet
}

// By returns the recipe of another strategy or goal for the same problem, with no check.
func (r *Recipe) By(s Spec, g Goal) (*Recipe, error) {
	return request{r.Problem, r.options, g, inPieces}.by(s)
}

// Racing returns the recipe by which one of the Racers looks for a board, on one thread and with a seed that is so many further on.
func (r *Recipe) Racing(s Spec, attempt uint64) (*Recipe, error) {
	o := r.options
	o.Seed, o.Jobs = o.Seed+attempt, 1
	return request{r.Problem, o, Solve, inPieces}.by(s)
}

// Seed returns the one that the user chose.
func (r *Recipe) Seed() uint64 { return r.options.Seed }

// Jobs returns how many threads the answer may use.
func (r *Recipe) Jobs() int { return r.options.Threads() }

// A request is valid, and all that a recipe depends on.
type request struct {
	problem board.Problem
	options Options
	goal    Goal
	parts   parts
}

// parts says what an engine is given: one of these, or the tasks of a numbering.
type parts task.Numbering

const (
	inPieces parts = "pieces" // as it likes them
	seen     parts = "seen"   // likewise, but they are problems that it can list
	whole    parts = "whole"
)

func (q request) inTasks() bool { return q.parts != inPieces && q.parts != seen && q.parts != whole }

func (q request) choose() (*Recipe, error) {
	if err := q.options.validateFor(q.problem, q.goal); err != nil {
		return nil, err
	}
	if q.goal == Count && q.problem.Left() > remainder.MaxMask { // No engine counts so many queens, but the problem is sparse.
		q.goal = List
	}
	r, err := q.by(q.options.Strategy)
	if err != nil {
		return nil, q.withAdvice(err)
	}
	if q.options.Proof != "" {
		spec, _ := r.Spec.parse(q.options.Added) // It has been validated.
		r.Proof, r.Prover = q.options.Proof, spec.prover
	}
	switch {
	case q.options.WantsCheck():
		return q.checked(r, cmp.Or(r.SafeBet(), r).Spec)
	case r.Foreign && !q.inTasks():
		return q.checkedUnasked(r), nil
	}
	return r, nil
}

// by returns the recipe of one strategy, with no check.
func (q request) by(name Spec) (*Recipe, error) {
	if name.words()[0] == "auto" {
		return q.as(q.auto())
	}
	return q.as(pick{spec: name})
}

func (q request) as(k pick) (*Recipe, error) {
	p, o, g := q.problem, q.options, q.goal
	spec, err := k.spec.parse(o.Added)
	if err != nil {
		return nil, err
	}
	if spec.can&Lists == 0 && k.racers == nil && (g != Solve || q.sifts()) {
		return nil, unsupportedf("strategy %s only finds one board: it cannot list, count, or take clauses or a symmetry", spec.text)
	}
	worker, inTasks := q.worker(spec.row), q.inTasks()
	turned := o.Symmetry != board.Identity
	filters := len(o.Clauses) > 0 && !worker.isSAT || turned && worker.can&Turns == 0
	if filters {
		worker.can &^= Counts
	}
	identity := []board.Symmetry{board.Identity}
	r := &Recipe{
		Problem: p, Goal: g, Clauses: o.Clauses, Turn: o.Symmetry, Filters: filters, Classes: identity,
		Spec: spec.text, NewEngine: func() engine.Engine { return worker.engine(spec, q) }, Can: worker.can, IsSAT: worker.isSAT, Foreign: spec.foreign, HasEncoder: spec.encoder != nil,
		Symmetries: identity, Threads: 1, Racers: k.racers, Weighs: k.weighs, options: o, pick: k,
		Worker: spec.text, OnlyCounts: worker.standIn != "",
	}
	if worker.name != spec.name {
		r.Worker = Spec(worker.name)
	}
	if err := r.NewEngine().Takes(p); err != nil {
		return nil, tooMuch{engine.Classed(err, ErrUnsupported)}
	}
	if set, _ := kernel.Find(o.Kernel); worker.hasKernel {
		r.Kernel = set.Name
	}
	// Cubes are as many for the few symmetric boards as for all.
	if worker.cut != nil && !spec.single && q.parts != whole && (!turned || !worker.isSAT) {
		r.Cut = worker.cut(p, g)
	}
	if lines, ok := r.Cut.(split.Lines); ok && k.looksAhead {
		lines.Barren, lines.AskFrom = scout.Barren, scout.Worthwhile
		r.Cut = lines
	}
	if r.Split = r.Cut != nil || inTasks; r.Split {
		r.Threads = r.Jobs()
	}
	if r.Threads, err = q.threadsThatFit(worker, r.Threads); err != nil {
		return nil, err
	}
	if inTasks || r.Cut != nil && !spec.nosym && !spec.lex && len(o.Clauses) == 0 && slices.Contains(worker.symmetric, g) {
		r.Symmetries = p.Symmetries()
	}
	r.Saving = max(len(r.Symmetries), len(spec.broken(q)))
	r.Burnside = q.parts == parts(task.Colours1) || q.parts == inPieces && worker.can&Cells != 0
	if o.Unique {
		r.Classes = p.Symmetries()
	}
	return r, cmp.Or(worker.installed(), spec.encoderInstalled())
}

// tooMuch is an engine's own refusal of a problem.
type tooMuch struct{ error }

func (t tooMuch) Unwrap() error { return t.error }

// withAdvice names the strategies that do take a problem which an engine refused.
func (q request) withAdvice(refusal error) error {
	if _, ok := errors.AsType[tooMuch](refusal); !ok {
		return refusal
	}
	candidates := []Spec{"auto", "local"}
	if q.goal == Solve && q.problem.Plain() {
		candidates = []Spec{"construct", "local", "sat"}
	}
	var others []string
	for _, other := range candidates {
		if _, err := q.by(other); err == nil {
			others = append(others, string(other))
		}
	}
	if len(others) == 0 {
		return refusal
	}
	return unsupportedf("%w; use strategy %s", refusal, text.Either(others))
}
