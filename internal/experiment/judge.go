package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// MostShown is the most disagreements that are spelt out for people.
const MostShown = 20

// judge compares the answers for each instance with each other and with the
// expected ones. It sets each run's Agrees, and describes each disagreement.
func (r *Result) judge() {
	r.Disagreements = nil
	for group := range r.Runs.ByInstance() {
		r.judgeInstance(group)
		for _, run := range group {
			r.Runs.put(run)
		}
	}
	r.Disagreements = slices.Compact(r.Disagreements)
}

func (r *Result) judgeInstance(runs []Run) {
	disagree := func(reason string) { r.Disagreements = append(r.Disagreements, runs[0].Title()+": "+reason) }
	var plausible []*Run
	for i := range runs {
		run := &runs[i]
		switch run.Agrees = Uncompared; {
		case run.Wrong:
			run.Agrees = Disputed
			disagree(run.blame())
		case !run.Answered():
		case run.Expected == "" && run.CheckedBy == "":
			plausible = append(plausible, run)
		case run.Expected == "", run.meetsExpectation():
			run.Agrees, plausible = Confirmed, append(plausible, run)
		default:
			run.Agrees = Disputed
			disagree(fmt.Sprintf("%s, but the expected answer is %s", run.claim(), run.Expected))
		}
	}
	if len(plausible) < 2 {
		return
	}
	first := plausible[0]
	odd := slices.IndexFunc(plausible, func(run *Run) bool { return run.Result != first.Result || run.Digest != first.Digest })
	// An engine that agrees with itself has been compared with nothing.
	isIndependent := func(run *Run) bool { return r.FamilyOf(*run) != r.FamilyOf(*first) }
	if odd < 0 && !slices.ContainsFunc(plausible[1:], isIndependent) {
		return
	}
	for _, run := range plausible {
		// A board has been checked, so it refutes "no solution". Of two totals, we cannot tell which is right.
		if run.Agrees = Disputed; odd < 0 || run.Goal == strategy.Solve && run.Status == Sat {
			run.Agrees = Confirmed
		}
	}
	if odd < 0 {
		return
	}
	claims := first.claim() + ", and " + plausible[odd].claim()
	if first.Result == plausible[odd].Result {
		claims += ", but not the same ones"
	}
	if disagree(claims); len(r.disputes) < MostShown {
		pair := [2]Run{*first, *plausible[odd]}
		if first.Limited { // Only the second list may be cut short.
			slices.Reverse(pair[:])
		}
		r.disputes = append(r.disputes, pair)
	}
}

// Worker returns the engine that did a run, which is not the strategy's own if that left the work to another.
func (r Run) Worker() strategy.Spec {
	return cmp.Or(r.AnsweredBy, r.Engine, r.Strategy)
}

// FamilyOf returns that of the engine which did a run.
func (r *Result) FamilyOf(run Run) strategy.Family {
	key := series{strategy: run.Worker(), goal: run.Goal}
	family, known := r.families[key]
	if !known { // There may be millions of runs.
		family = key.strategy.Family(r.Settings.Added, key.goal)
		if r.families == nil {
			r.families = map[series]strategy.Family{}
		}
		r.families[key] = family
	}
	return family
}

// ShowBoards follows Conduct. For each two runs that disagree it looks for a board that only one has, and says
// what it found. That takes longer than the runs did, so the result should be written first.
func (e *Experiment) ShowBoards(ctx context.Context, say func(format string, args ...any)) {
	for _, pair := range e.result.disputes {
		in, _ := e.instances.at(ctx, pair[0].InstanceIndex) // It has been made before, so only ctx can fail it.
		o, err := e.isolated(ctx, job{Settings: e.Settings, Problem: in.Problem, Run: pair[0], Rival: &pair[1]})
		if err != nil {
			return
		}
		if !o.Answered() {
			o.Note = "the search for a board that differs ended without one: " + cmp.Or(o.Note, string(o.Status))
		}
		say("on %s, %s", pair[0].Title(), o.Note)
	}
}

// Title names the instance, which for a file of diagonals takes its m too.
func (r Run) Title() string {
	if r.M == 0 {
		return r.Instance
	}
	return fmt.Sprintf("%s (m=%d)", r.Instance, r.M)
}

// blame is the note of a wrong run, with its strategy.
func (r Run) blame() string {
	if strings.HasPrefix(r.Note, string(r.Strategy)+" ") {
		return r.Note
	}
	return fmt.Sprintf("with %s, %s", r.Strategy, r.Note)
}

func (r Run) meetsExpectation() bool {
	switch {
	case r.Expected == string(Sat) || r.Expected == string(Unsat):
		return r.Expected == string(r.Status)
	case r.Limited:
		return cmp.Or(len(r.Expected)-len(r.BoardsFound), strings.Compare(r.Expected, string(r.BoardsFound))) >= 0
	case r.Goal == strategy.Solve:
		return (r.Expected == "0") == (r.Status == Unsat)
	}
	return r.Expected == string(r.Result)
}

func (r Run) claim() string {
	switch {
	case r.Status == Unsat:
		return fmt.Sprint(r.Strategy, " finds no solution")
	case r.Goal == strategy.Solve:
		return fmt.Sprint(r.Strategy, " finds a board")
	case r.Limited:
		return fmt.Sprintf("%s finds %s boards or more", r.Strategy, r.BoardsFound)
	}
	return fmt.Sprintf("%s finds %s boards", r.Strategy, r.Result)
}
