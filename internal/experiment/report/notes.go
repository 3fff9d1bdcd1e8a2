package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/experiment"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/text"
)

// runNotes says how the runs went. Here and below, the runs are the result's distinct ones.
func runNotes(r *Result, runs []Run) []string {
	return slices.Concat(agreementNotes(r, runs), repetitionNotes(r, runs), unlikeNotes(runs), givensNotes(runs), troubleNotes(runs))
}

func agreementNotes(r *Result, runs []Run) []string {
	if cell(runs).agrees() != experiment.Confirmed {
		return nil
	}
	what := "answers"
	if !slices.ContainsFunc(runs, func(r Run) bool { return r.Goal != strategy.List || r.Limited }) {
		what = "sets of boards"
	}
	note := fmt.Sprintf("The %s agree wherever there was something to compare with.", what)
	if slices.ContainsFunc(runs, func(r Run) bool { return r.Expected != "" }) {
		var expected, met int
		for group := range r.Runs.ByInstance() {
			if group[0].Expected != "" {
				expected++
				if cell(group).agrees() != experiment.Uncompared {
					met++
				}
			}
		}
		note += fmt.Sprintf(" %d of %d expected answers were confirmed.", met, expected)
	}
	return []string{note}
}

// repetitionNotes says why strategies that gave the same answers were not said to agree.
func repetitionNotes(result *Result, runs []Run) (notes []string) {
	for _, alike := range groupBy(where(runs, func(r Run) bool { return r.Answered() && wasMade(r) && r.Agrees == experiment.Uncompared }), result.FamilyOf) {
		if names := strategiesOf(alike); len(names) > 1 {
			notes = append(notes, fmt.Sprintf("Not confirmed: %s ran the same engine, %s.", strings.Join(names, " and "), alike[0].Worker()))
		}
	}
	return slices.Compact(notes)
}

// where returns the runs that are such.
func where[T any](items []T, such func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !such(item) })
}

// strategiesOf names each once.
func strategiesOf(runs []Run) []string {
	name := func(r Run) string { return string(r.Strategy) }
	return text.Map(groupBy(runs, name), func(alike []Run) string { return name(alike[0]) })
}

// unlikeNotes says what help some strategies had, and others not.
func unlikeNotes(runs []Run) (notes []string) {
	made := where(runs, func(r Run) bool { return wasMade(r) && r.Engine != "" })
	always := func(Run) bool { return true }
	for _, help := range []struct {
		phrase       string
		applies, had func(Run) bool
	}{
		{"used symmetry", always, func(r Run) bool { return r.Symmetries > 1 }},
		{"used several threads", always, func(r Run) bool { return r.Threads > 1 }},
		{"had shuffled variables", func(r Run) bool { return r.Numbering != "" }, func(r Run) bool { return r.Numbering == "shuffled" }},
		{"had steering in cubes", func(r Run) bool { return r.Steering != "" }, func(r Run) bool { return r.Steering == "steered" }},
	} {
		with := strategiesOf(where(made, help.had))
		without := strategiesOf(where(made, func(r Run) bool { return help.applies(r) && !slices.Contains(with, string(r.Strategy)) }))
		if len(with) > 0 && len(without) > 0 {
			notes = append(notes, fmt.Sprintf("Not alike: %s %s, and %s did not.", strings.Join(with, ", "), help.phrase, strings.Join(without, ", ")))
		}
	}
	return notes
}

func givensNotes(runs []Run) []string {
	if !slices.ContainsFunc(runs, byGivens) {
		return nil
	}
	return []string{"Where the givens settle an instance, no strategy is run, and none has a time or any effort."}
}

// seedNotes names the strategies whose seeds were one search.
func seedNotes(lines []line) []string {
	var unmoved []string
	seeded := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return len(l.bySeed()) < 2 })
	for _, alike := range groupBy(seeded, func(l line) strategy.Spec { return l.cell[0].Strategy }) {
		if !slices.ContainsFunc(alike, line.seedsMatter) {
			unmoved = append(unmoved, string(alike[0].cell[0].Strategy))
		}
	}
	if unmoved == nil {
		return nil
	}
	return []string{fmt.Sprintf("The seed changed nothing for %s, whose seeds count as repeats.", strings.Join(unmoved, ", "))}
}

// stepNotes says what the nodes of each heuristic count.
func stepNotes(runs []Run) (notes []string) {
	for _, name := range strategiesOf(runs) {
		if steps := strategy.Spec(name).Steps(); steps != "" {
			notes = append(notes, fmt.Sprintf("The nodes of %s are its steps: %s.", name, steps))
		}
	}
	return notes
}

// taskNotes points the way for those who gave a heuristic a task that it cannot do, as the default for sizes is.
func taskNotes(runs []Run) []string {
	cannot := strategiesOf(where(runs, func(r Run) bool {
		return r.Status == experiment.Unsupported && r.Goal != strategy.Solve && r.Strategy.Steps() != ""
	}))
	if len(cannot) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("To run %s, take --task solve.", strings.Join(cannot, ", "))}
}

// troubleNotes gives each strategy's first reason for each way of not answering.
func troubleNotes(runs []Run) (notes []string) {
	for _, alike := range groupBy(where(runs, func(r Run) bool { return r.Status == experiment.Skipped }), func(r Run) string { return r.Note }) {
		notes = append(notes, fmt.Sprintf("%s skipped the larger sizes of a task: %s.", strings.Join(strategiesOf(alike), ", "), alike[0].Note))
	}
	troubled := where(runs, func(r Run) bool { return r.Note != "" && r.Status != experiment.Skipped && !r.Wrong })
	for _, alike := range groupBy(troubled, func(r Run) string { return fmt.Sprint(r.Strategy, " ", r.Status) }) {
		notes = append(notes, fmt.Sprintf("%s on %s, %s: %s.", alike[0].Strategy, alike[0].Instance, alike[0].Status, alike[0].Note))
	}
	return notes
}

// Unlike says which runs were made in other circumstances, or by other settings, than the rest.
func Unlike(r *Result) (notes []string) {
	runs := r.Runs.Distinct()
	where := func(run Run) string { return cmp.Or(run.Elsewhere, r.Circumstances()) }
	if groups := groupBy(runs, where); len(groups) > 1 {
		notes = append(notes, fmt.Sprintf("Not alike: the runs come from different machines or versions: %s.", strings.Join(text.Map(groups, func(alike []Run) string {
			return fmt.Sprintf("%s ran %s", where(alike[0]), strings.Join(strategiesOf(alike), ", "))
		}), "; ")))
	}
	solver := func(run Run) string {
		if name, _, _ := strings.Cut(string(run.Strategy), ":"); name != "minizinc" {
			return name
		}
		return string(run.Strategy)
	}
	for _, alike := range groupBy(slices.DeleteFunc(runs, func(run Run) bool { return run.SolverVersion == "" }), solver) {
		if versions := groupBy(alike, func(run Run) string { return run.SolverVersion }); len(versions) > 1 {
			notes = append(notes, fmt.Sprintf("Not alike: %s has the versions %s.", solver(alike[0]), strings.Join(text.Map(versions, func(v []Run) string { return v[0].SolverVersion }), " and ")))
		}
	}
	for _, difference := range r.Unlike {
		notes = append(notes, fmt.Sprintf("Not alike: among these results, %s.", difference))
	}
	return notes
}

// warnings come last, where they are seen.
func warnings(r *Result) []string {
	notes := Unlike(r)
	if r.Where != nil {
		notes = append(notes, fmt.Sprintf("These are only the runs that match %s.", strings.Join(r.Where, ", ")))
	}
	if r.Missing() > 0 {
		notes = append(notes, fmt.Sprintf("UNFINISHED: these are %d of %d runs.", r.Runs.Len(), r.Planned))
	}
	for _, disagreement := range r.Disagreements[:min(len(r.Disagreements), experiment.MostShown)] {
		notes = append(notes, "DISAGREEMENT on "+disagreement+".")
	}
	return notes
}

func noiseNotes(lines []line) (notes []string) {
	some := func(such func(line) bool) bool { return slices.ContainsFunc(lines, such) }
	if some(func(l line) bool { return l.bounds(true) != "" }) {
		notes = append(notes, "An interval is that of the median time over the seeds.")
	}
	if some(func(l line) bool { return l.bounds(false) != "" }) {
		notes = append(notes, fmt.Sprintf("Times are medians, with the range of the runs: a 95%% interval needs %d seeds that change the search.", samplesForInterval))
	}
	switch {
	case some(func(l line) bool { return l.versus == "tie" }):
		notes = append(notes, "A tie is a difference that chance could explain, or one under 5%.")
	case some(func(l line) bool { return l.versus != "" }) && !some(func(l line) bool { return l.versus == "fastest" }):
		notes = append(notes, fmt.Sprintf("No strategy is called the fastest on under %d seeds, or with one seed under %[1]d repeats.", runsForWin))
	}
	return notes
}
