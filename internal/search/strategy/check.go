package strategy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split/task"
)

// A Check says how an answer is confirmed: the same question goes to two engines, and one
// of them takes the problem whole, so that they cannot share a fault in the splitting.
type Check struct {
	// Ours is by the strategy that answers, and Theirs by another. They list for a
	// count, so that sets are compared, unless both engines count without listing.
	Ours, Theirs *Recipe
	// Impossible, if set, says why there is no Theirs. A board needs none, so a search for boards may start all the same.
	Impossible error
	// Unasked says that the answer may stand unconfirmed, if Theirs is much slower or Impossible.
	Unasked bool
	// Named says that the user chose Theirs, so that nothing else may stand in for it.
	Named bool
}

// WantsCheck reports whether the answer is to be confirmed.
func (o Options) WantsCheck() bool { return o.Check || o.CheckWith != "" }

// checked returns the recipe r with its check, which is by none of the authors of the answer.
func (q request) checked(r *Recipe, authors ...Spec) (*Recipe, error) {
	// It is the last resort that completes an answer.
	last, named := cmp.Or(r.SafeBet(), r), q.options.CheckWith.words()[0] != "auto"
	answer := q
	q.parts = inPieces // A check is never in tasks.
	other := q
	other.options.AtMostOne = nil
	name := q.options.CheckWith
	if !named {
		names := []Spec{q.opposite(last), "tightest", "sat", "bitmask", "sat:binary"}
		name = names[max(slices.IndexFunc(names, func(s Spec) bool { return answer.independent(authors, other, s) == nil }), 0)]
	}
	theirs, err := other.by(name)
	switch {
	case err != nil && (named || q.goal == Count):
		return nil, fmt.Errorf("cannot check with %s: %w", name, err)
	case err != nil:
		return r.confirmedBy(Check{Impossible: unsupportedf("no second engine can confirm the answer of %s: %w", last.Spec, err)}), nil
	case theirs.Can&Lists == 0:
		return nil, unsupportedf("cannot check with %s: it only finds one board", name)
	case q.goal == Count && last.Can&theirs.Can&Counts == 0:
		q.goal, other.goal = List, List
	}
	if err := answer.independent(authors, other, name); err != nil {
		return nil, err
	}
	switch {
	case last.Foreign && last.Cut == nil:
	case q.goal == Count && last.Burnside != theirs.Burnside: // Cells and lines share no splitting.
	case theirs.IsSAT && !last.IsSAT && q.goal != Solve:
		q.parts = whole // A solver would choke on its blocking clauses.
	default:
		other.parts = whole
	}
	again := r.pick
	if q.goal != r.Goal { // The race has been run before the count.
		again = pick{spec: r.Spec}
	}
	ours, errOurs := q.as(again)
	theirs, errTheirs := other.by(name)
	if err := cmp.Or(errOurs, errTheirs); err != nil {
		return nil, err
	}
	if r.Goal == List {
		ours.Proof, ours.Prover = r.Proof, r.Prover
		r = ours // One listing is both the answer and our side of the check.
	}
	return r.confirmedBy(Check{Ours: ours, Theirs: theirs, Named: named}), nil
}

// After returns the check for the answer of one of the Racers. If Theirs has won the race, another takes its place.
func (c *Check) After(r, winner *Recipe) *Check {
	if c.Theirs == nil || r.Racers == nil || winner.Worker.words()[0] != c.Theirs.Worker.words()[0] {
		return c
	}
	swapped, spare := *c, r.Racers[len(r.Racers)-1].Spec
	if spare == winner.Spec {
		spare = "sat"
	}
	swapped.Theirs, swapped.Impossible = request{r.Problem, r.options, c.Theirs.Goal, whole}.by(spare)
	return &swapped
}

// checkedUnasked returns a Foreign recipe with the check that it always gets.
func (q request) checkedUnasked(r *Recipe) *Recipe {
	checked, err := q.checked(r, r.Spec)
	if err != nil {
		checked = r.confirmedBy(Check{Impossible: err})
	}
	checked.Check.Unasked = true
	return checked
}

// independent reports a checker whose engine, as other would run it, is that of one of the answer's authors.
// Options of splitting or numbering do not make another solver, but an encoding makes another formula.
func (q request) independent(authors []Spec, other request, checker Spec) error {
	theirs, _ := checker.parse(q.options.Added) // It has been validated.
	shared := other.worker(theirs.row).name
	for _, author := range authors {
		ours, _ := author.parse(q.options.Added) // A solver that only the records know is not the checker.
		if ours.encoder != nil && ours.encoding.Name == theirs.encoding.Name {
			return fmt.Errorf("cannot check with %s: the answer comes from %s, and one encoder cannot confirm itself", checker, author)
		}
		if q.worker(ours.row).name != shared || ours.encoding.Name != theirs.encoding.Name || ours.backend != theirs.backend || q.options.AtMostOne != nil {
			continue
		}
		why := ""
		for _, name := range slices.Compact([]string{ours.name, theirs.name}) {
			if name != shared {
				why += fmt.Sprintf("; here %s finds its boards with %s", name, shared)
			}
		}
		return fmt.Errorf("cannot check with %s: the answer comes from %s, and one engine cannot confirm itself%s", checker, author, why)
	}
	return nil
}

// confirmedBy returns a copy of r that has a check.
func (r Recipe) confirmedBy(c Check) *Recipe {
	r.Check = &c
	return &r
}

// opposite names the other kind of engine, SAT or native. For a user's own, it is our fastest that proves what it says.
func (q request) opposite(r *Recipe) Spec {
	switch {
	case r.Foreign:
		if last := q.auto().safeBet(q.goal); last != "construct" {
			return last
		}
		return "sat"
	case !r.IsSAT:
		return "sat"
	case r.Turn != board.Identity:
		return "turns"
	case q.problem.Plain() && q.problem.N <= maxBatch:
		return "bitmask"
	case q.problem.Left() > remainder.MaxMask:
		return "weights"
	}
	return "tightest"
}

// Auditor returns the strategy that recounts a task which another has counted: the one
// that is wanted if it takes another path indeed, or else the fastest that does.
func (r *Recipe) Auditor(t task.Task, counted Spec) Spec {
	names := []Spec{r.options.Strategy, "batch", "tightest"}
	switch {
	case t.Turn != board.Identity && counted == "cells":
		return "colours"
	case t.Turn != board.Identity: // Every other strategy leaves these to turns.
		return "cells"
	case t.Box != nil:
		names = []Spec{r.options.Strategy, "colours", "cells"}
	}
	path := func(s Spec) string {
		if spec, _ := s.parse(r.options.Added); t.Box != nil && spec.can&Cells == 0 { // It lists the boards of a box.
			return Method(s, List)
		}
		return Method(s, Count)
	}
	for _, name := range names {
		_, err := request{r.Problem, r.options, Count, whole}.by(name)
		if err == nil && name.words()[0] != "auto" && path(name) != path(counted) {
			return name
		}
	}
	return "sat"
}

// Refutation returns the check of a user's "no solution". One board refutes that, so it goes to auto, which finds one soonest.
func (r *Recipe) Refutation(unasked bool) *Check {
	o := r.options
	o.AtMostOne = nil
	theirs, err := request{r.Problem, o, Solve, inPieces}.by("auto")
	// A plain board takes no search to speak of, so that check is never given up.
	isQuick := err == nil && r.Problem.Plain() && r.Turn == board.Identity && len(r.Clauses) == 0
	return &Check{Theirs: theirs, Impossible: err, Unasked: unasked && !isQuick}
}
