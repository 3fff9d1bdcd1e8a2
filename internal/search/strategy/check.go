package strategy

import (
	"cmp"
	"fmt"
	"slices"
)

// A Check says how an answer is confirmed: the same question goes to two engines of different
// families, and one of them takes the problem whole, so that they cannot share a fault in the splitting.
type Check struct {
	// Ours is by the strategy that answers, and Theirs by the checker. They list for a
	// count, so that sets are compared, unless both engines count without listing.
	Ours, Theirs *Recipe
	// Impossible, if set, says why there is no Theirs. A board needs none, so a search for boards may start all the same.
	Impossible error
	// Unasked says that the answer may stand unconfirmed, if Theirs is much slower or Impossible.
	Unasked bool
	// Named says that the user chose Theirs.
	Named bool
}

// WantsCheck reports whether the answer is to be confirmed.
func (o Options) WantsCheck() bool { return o.Check || o.CheckWith != "" }

// forChecker returns the request of the other side, which gets no tasks and no encoding of the user's.
func (q request) forChecker() request {
	q.division, q.options.AtMostOne = inPieces, nil
	return q
}

// withCheck returns r with its check, which is independent of every author of the answer.
func (q request) withCheck(r *Recipe, authors []Spec) (*Recipe, error) {
	author := cmp.Or(r.SafeBet(), r) // It is the last resort that completes an answer.
	named, spec := !q.options.CheckWith.IsAuto(), q.options.CheckWith
	if !named {
		spec = q.pickChecker(author, authors)
	}
	checker, err := q.forChecker().by(spec)
	switch {
	case err != nil && (named || q.goal == Count):
		return nil, fmt.Errorf("cannot check with %s: %w", spec, err)
	case err != nil:
		return r.with(Check{Impossible: unsupportedf("no second engine can confirm the answer of %s: %w", author.Spec, err)}), nil
	case !checker.Can.Has(Lists):
		return nil, unsupportedf("cannot check with %s: it only finds one board", spec)
	}

	ours, theirs := q.sides(author, checker)
	if err := q.sharedFamily(authors, theirs, spec); err != nil {
		return nil, err
	}
	again := pick{r.Spec, r.Portfolio, r.Screen, r.LooksAhead}
	if ours.goal != r.Goal { // The count has been screened already.
		again = pick{spec: r.Spec}
	}
	check := Check{Named: named}
	if check.Ours, err = ours.build(again); err != nil {
		return nil, err
	}
	if check.Theirs, err = theirs.by(spec); err != nil {
		return nil, err
	}
	if r.Goal == List { // One listing is both the answer and our side of the check.
		check.Ours.Proof = r.Proof
		r = check.Ours
	}
	return r.with(check), nil
}

// withUnaskedCheck returns the recipe of a user's own method with the check that it always gets.
func (q request) withUnaskedCheck(r *Recipe) *Recipe {
	checked, err := q.withCheck(r, []Spec{r.Spec})
	if err != nil {
		checked = r.with(Check{Impossible: err})
	}
	checked.Check.Unasked = true
	return checked
}

func (r Recipe) with(c Check) *Recipe {
	r.Check = &c
	return &r
}

// pickChecker returns the first of an author's checkers that is independent, or else the first.
func (q request) pickChecker(author *Recipe, authors []Spec) Spec {
	candidates := q.checkersOf(author)
	for _, candidate := range candidates {
		if q.sharedFamily(authors, q.forChecker(), candidate) == nil {
			return candidate
		}
	}
	return candidates[0]
}

func (q request) checkersOf(author *Recipe) []Spec {
	q = q.forChecker()
	spec, _ := author.Spec.parse(q.options.Added) // It has made a recipe.
	checkers := checkersOfNative
	if spec.checkers != nil && !author.IsUsers {
		checkers = spec.checkers
	}
	all := slices.DeleteFunc(checkers(q.situation()), func(s Spec) bool { return !rowOf(Spec(s.words()[0])).takes(q.problem.Rule) })
	if !author.IsUsers {
		return all
	}
	// A user's own method is checked by our fastest that proves what it says.
	if fastest := q.auto().safeBet(); rowOf(fastest).can.Has(Lists) {
		return slices.Insert(all, 0, fastest)
	}
	return all
}

// sides settles what the two engines are asked, and which of them takes the problem whole.
func (q request) sides(author, checker *Recipe) (ours, theirs request) {
	ours, theirs = q, q.forChecker()
	ours.division = inPieces
	if bothCount := author.Can.Has(Counts) && checker.Can.Has(Counts); q.goal == Count && !bothCount {
		ours.goal, theirs.goal = List, List
	}
	oursIsWhole := author.IsUsers && author.Cut == nil || ours.goal == Count && author.Can.Has(CountsWhole)
	cellsAgainstLines := ours.goal == Count && author.Selection.CountsSymmetric != checker.Selection.CountsSymmetric
	triplesAgainstLines := ours.goal == Count && author.Can.Has(CountsTriples) != checker.Can.Has(CountsTriples)
	solverNeedsCubes := checker.Can.Has(SolvesCNF) && !author.Can.Has(SolvesCNF) && ours.goal != Solve
	switch {
	case oursIsWhole, cellsAgainstLines, triplesAgainstLines: // They share no splitting as it is.
	case solverNeedsCubes:
		ours.division = whole
	default:
		theirs.division = whole
	}
	return ours, theirs
}

// sharedFamily reports a checker that, as theirs would run it, is of the family of one of the answer's authors.
func (q request) sharedFamily(authors []Spec, theirs request, checker Spec) error {
	family := theirs.familyOf(checker)
	for _, author := range authors {
		if q.familyOf(author) != family {
			continue
		}
		if family.engine == "" {
			return fmt.Errorf("cannot check with %s: the answer comes from %s, and one encoder cannot confirm itself", checker, author)
		}
		why := ""
		for _, name := range slices.Compact([]string{author.words()[0], checker.words()[0]}) {
			if name != family.engine {
				why += fmt.Sprintf("; here %s finds its boards with %s", name, family.engine)
			}
		}
		return fmt.Errorf("cannot check with %s: the answer comes from %s, and one engine cannot confirm itself%s", checker, author, why)
	}
	return nil
}

// CheckOf returns the check for the answer of a portfolio's winner. If that is of the checker's family, another takes its place.
func (r *Recipe) CheckOf(winner *Recipe, c *Check) *Check {
	members := cmp.Or(r.Portfolio, r.Screen)
	if members == nil || c.Theirs == nil || winner.Family != c.Theirs.Family {
		return c
	}
	q := r.request.forChecker()
	q.goal, q.division = c.Theirs.Goal, whole
	spares := slices.Insert(q.checkersOf(winner), 0, members.safeBet())
	swapped := *c
	swapped.Theirs, swapped.Impossible = nil, unsupportedf("no second engine can confirm the answer of %s", winner.Spec)
	if i := slices.IndexFunc(spares, func(s Spec) bool { return q.familyOf(s) != winner.Family }); i >= 0 {
		swapped.Theirs, swapped.Impossible = q.by(spares[i])
	}
	return &swapped
}

// Refutation returns the check of a user's "no solution". One board refutes that, so it goes to auto, which finds one soonest.
func (r *Recipe) Refutation(unasked bool) *Check {
	q := r.request.forChecker()
	q.goal = Solve
	theirs, err := q.by(Auto)
	// A plain board takes no search to speak of, so that check is never given up.
	isQuick := err == nil && r.Problem.Plain() && !q.hasDemands()
	return &Check{Theirs: theirs, Impossible: err, Unasked: unasked && !isQuick}
}
