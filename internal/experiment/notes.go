package experiment

import (
	"fmt"
	"slices"
	"strings"
)

func agreementNotes(runs []Run) []string {
	verdict := Cell(runs).agrees()
	if verdict == nil || !*verdict {
		return nil
	}
	what := "answers"
	if !slices.ContainsFunc(runs, func(r Run) bool { return r.Task != All }) {
		what = "sets of boards"
	}
	note := fmt.Sprintf("The %s agree wherever there was something to compare with.", what)
	if slices.ContainsFunc(runs, func(r Run) bool { return r.Expected != "" }) {
		var expected, met int
		for group := range adjacent(runs, func(r Run) int { return r.InstanceIndex }) {
			if group[0].Expected != "" {
				expected++
				if Cell(group).agrees() != nil {
					met++
				}
			}
		}
		note += fmt.Sprintf(" %d of %d expected answers were confirmed.", met, expected)
	}
	return []string{note}
}

// strategiesWhere names the strategies that have such a run.
func strategiesWhere(runs []Run, holds func(Run) bool) []string {
	var names []string
	for _, r := range runs {
		if holds(r) && !slices.Contains(names, string(r.Strategy)) {
			names = append(names, string(r.Strategy))
		}
	}
	return names
}

// unlikeNotes says what some strategies were allowed, and others not.
func unlikeNotes(runs []Run) (notes []string) {
	for _, advantage := range []struct {
		name string
		had  func(Run) bool
	}{
		{"symmetry", func(r Run) bool { return r.Symmetries > 1 }},
		{"several threads", func(r Run) bool { return r.Threads > 1 }},
	} {
		with := strategiesWhere(runs, advantage.had)
		without := strategiesWhere(runs, func(r Run) bool { return r.Engine != "" && !slices.Contains(with, string(r.Strategy)) })
		if len(with) > 0 && len(without) > 0 {
			notes = append(notes, fmt.Sprintf("Not alike: %s used %s, and %s did not.", strings.Join(with, ", "), advantage.name, strings.Join(without, ", ")))
		}
	}
	return notes
}

// troubleNotes gives each strategy's first reason for each way of not answering.
func troubleNotes(runs []Run) (notes []string) {
	type trouble struct {
		strategy string
		status   Status
	}
	told := map[trouble]bool{}
	skipped := slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return r.Status != Skipped })
	for _, alike := range groupBy(skipped, func(r Run) string { return r.Note }) {
		names := strategiesWhere(alike, func(Run) bool { return true })
		notes = append(notes, fmt.Sprintf("%s skipped the larger sizes of a task: %s.", strings.Join(names, ", "), alike[0].Note))
	}
	for _, r := range runs {
		if t := (trouble{string(r.Strategy), r.Status}); r.Note != "" && r.Status != Skipped && !r.Wrong && !told[t] {
			told[t] = true
			notes = append(notes, fmt.Sprintf("%s on %s, %s: %s.", r.Strategy, r.Instance, r.Status, r.Note))
		}
	}
	return notes
}

func noiseNotes(lines []line) []string {
	if slices.ContainsFunc(lines, func(l line) bool { return len(l.times) >= runsForWin }) {
		return []string{"Times are medians, and the spread is half the range. A tie is a difference within the noise."}
	}
	return []string{fmt.Sprintf("With under %d runs each, no strategy is called the fastest; --repeat %[1]d measures the noise.", runsForWin)}
}
