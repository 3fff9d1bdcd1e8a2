package experiment

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/crosscheck"
)

// Judge compares the answers for each instance with each other and with the
// expected ones. It sets each run's Agrees, and describes each disagreement.
func (e *Experiment) Judge(ctx context.Context, runs []Run) (disagreements []string) {
	for group := range adjacent(runs, func(r Run) int { return r.InstanceIndex }) {
		var answered []*Run
		for i := range group {
			r := &group[i]
			if r.Agrees = nil; r.Wrong {
				r.Agrees = new(false)
				disagreements = append(disagreements, fmt.Sprintf("%s: %s", r.title(), r.Note))
			} else if r.Answered() {
				answered = append(answered, r)
			}
		}
		for _, reason := range e.judge(ctx, answered) {
			disagreements = append(disagreements, group[0].title()+": "+reason)
		}
	}
	return slices.Compact(disagreements)
}

func (e *Experiment) judge(ctx context.Context, runs []*Run) (reasons []string) {
	var plausible []*Run
	for _, r := range runs {
		if r.Expected != "" {
			if r.Agrees = new(r.meetsExpectation()); !*r.Agrees {
				reasons = append(reasons, fmt.Sprintf("%s %s, but the expected answer is %s", r.Strategy, r.claim(), r.Expected))
				continue
			}
		}
		plausible = append(plausible, r)
	}
	if len(plausible) == 0 {
		return reasons
	}
	first := plausible[0]
	odd := slices.IndexFunc(plausible, func(r *Run) bool { return r.Result != first.Result || r.Digest != first.Digest })
	// A strategy that agrees with itself has been compared with nothing.
	if odd < 0 && !slices.ContainsFunc(plausible, func(r *Run) bool { return r.Strategy != first.Strategy }) {
		return reasons
	}
	for _, r := range plausible {
		// A board has been checked, so it refutes "no solution". Of two totals, we cannot tell which is right.
		r.Agrees = new(odd < 0 || r.Task == Solve && r.Status == Sat)
	}
	if odd >= 0 {
		reasons = append(reasons, e.describe(ctx, *first, *plausible[odd]))
	}
	return reasons
}

// title names the instance, which for a file of diagonals takes its m too.
func (r *Run) title() string {
	if r.M == 0 {
		return r.Instance
	}
	return fmt.Sprintf("%s (m=%d)", r.Instance, r.M)
}

func (r *Run) disputed() bool { return r.Agrees != nil && !*r.Agrees }

func (r *Run) meetsExpectation() bool {
	switch {
	case r.Expected == string(Sat) || r.Expected == string(Unsat):
		return r.Expected == string(r.Status)
	case r.Task == Solve:
		return (r.Expected == "0") == (r.Status == Unsat)
	}
	return r.Expected == string(r.Result)
}

func (r *Run) claim() string {
	switch {
	case r.Status == Unsat:
		return "finds no solution"
	case r.Task == Solve:
		return "finds a board"
	}
	return fmt.Sprintf("finds %s boards", r.Result)
}

// describe runs two strategies that disagree again, to show a board that only one of them has.
func (e *Experiment) describe(ctx context.Context, a, b Run) string {
	claims := fmt.Sprintf("%s %s, and %s %s", a.Strategy, a.claim(), b.Strategy, b.claim())
	if a.Result == b.Result {
		claims += ", but not the same ones"
	}
	if e.Instances == nil { // A saved experiment has only its runs.
		return claims
	}
	difference, err := crosscheck.Find(e.boards(ctx, a), e.boards(ctx, b))
	if err != nil || difference.Board == nil {
		return claims
	}
	return claims + "; " + difference.Describe(string(a.Strategy), string(b.Strategy))
}

// boards lists what a run found.
func (e *Experiment) boards(ctx context.Context, r Run) crosscheck.Listing {
	return func(found func(board.Board)) error {
		j := e.job(r)
		ctx, cancel := j.limit(ctx)
		defer cancel()
		if r.Task != Solve {
			return listing(ctx, j.Problem, j.options())(found)
		}
		if r.Status == Unsat {
			return nil
		}
		b, err := nqueens.Solve(ctx, j.Problem, j.options())
		if err == nil {
			found(b)
		}
		return err
	}
}

// adjacent yields each stretch of runs with one key.
func adjacent[Key comparable](runs []Run, key func(Run) Key) iter.Seq[[]Run] {
	return func(yield func([]Run) bool) {
		for rest := runs; len(rest) > 0; {
			length := slices.IndexFunc(rest, func(r Run) bool { return key(r) != key(rest[0]) })
			if length < 0 {
				length = len(rest)
			}
			if !yield(rest[:length]) {
				return
			}
			rest = rest[length:]
		}
	}
}
