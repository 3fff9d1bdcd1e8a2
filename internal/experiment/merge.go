package experiment

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A label is what an instance goes by.
type label struct {
	name string
	n, m int
}

func (r Run) label() label { return label{path.Clean(r.Instance), r.N, r.M} }

// A slot is a run's place in any plan.
type slot struct {
	instance int
	series
	repeat int
}

func (r Run) slot(instance int) slot { return slot{instance, r.series(), r.Repeat} }

// conflicts says why the runs of two experiments answer different questions.
func (s Settings) conflicts(other Settings) (why []string) {
	kind := func(s Settings) string {
		if s.Sweep == nil {
			return "a comparison"
		}
		return "a sweep of " + s.Sweep.Family
	}
	if kind(s) != kind(other) {
		why = append(why, kind(s)+" and "+kind(other))
	}
	if s.Rule != other.Rule {
		why = append(why, fmt.Sprintf("the rule is %q and %q", s.Rule, other.Rule))
	}
	if s.Unique != other.Unique {
		why = append(why, "with and without --unique")
	}
	if s.Limit != other.Limit {
		why = append(why, fmt.Sprintf("--limit is %s and %s", shown(s.Limit), shown(other.Limit)))
	}
	return why
}

// differences says why their costs may not compare.
func (s Settings) differences(other Settings) (why []string) {
	differ := func(flag string, one, two string) {
		if one != two {
			why = append(why, fmt.Sprintf("%s is %s and %s", flag, one, two))
		}
	}
	differ("--timeout", shown(s.Timeout), shown(other.Timeout))
	differ("--memory", shown(s.Memory), shown(other.Memory))
	differ("--jobs", shown(s.Jobs), shown(other.Jobs))
	differ("--kernel", shown(s.Kernel), shown(other.Kernel))
	for _, one := range s.All() {
		for _, two := range other.All() {
			if strings.EqualFold(one.Name, two.Name) {
				differ(one.Name, shown(fmt.Sprintf("%q", one.Command)), shown(fmt.Sprintf("%q", two.Command)))
			}
		}
	}
	return why
}

func shown[T comparable](setting T) string {
	var unset T
	if setting == unset {
		return "not set"
	}
	return fmt.Sprint(setting)
}

// widen makes the header that of another experiment too.
func (h *Header) widen(other Header) {
	lasting := slices.DeleteFunc(slices.Clone(other.Unlike), other.explainsLabel)
	h.Unlike = union(h.Unlike, append(h.Settings.differences(other.Settings), lasting...))
	h.Where = union(h.Where, other.Where)
	s, more := &h.Settings, other.Settings
	s.Strategies, s.Seeds = union(s.Strategies, more.Strategies), union(s.Seeds, more.Seeds)
	s.Added = strategy.Added{Solvers: union(s.Solvers, more.Solvers), Encoders: union(s.Encoders, more.Encoders), Programs: union(s.Programs, more.Programs)}
	s.Repeat, s.Timeout, h.Seeds = max(s.Repeat, more.Repeat), max(s.Timeout, more.Timeout), s.Seeds
	if s.Goal != more.Goal {
		s.Goal = ""
	}
	if h.Fingerprint != other.Fingerprint {
		h.Fingerprint = ""
	}
}

func union[T any](first, second []T) []T {
	first = slices.Clip(first)
	for _, item := range second {
		if !slices.ContainsFunc(first, func(held T) bool { return reflect.DeepEqual(held, item) }) {
			first = append(first, item)
		}
	}
	return first
}

// Merge returns several results as one, in which their answers are judged against each other.
// A run that two of them have counts once, and another measurement of it is one more repeat.
func Merge(results ...*Result) (*Result, error) { return merge(results, false) }

// merge knows more of the parts of one directory: a name means one problem, and a later run takes the place of an earlier.
func merge(results []*Result, oneDirectory bool) (*Result, error) {
	variants := variantsOf(results)
	missing, shards := missingFrom(results)
	if len(results) == 1 && (results[0].Setups != nil || !variants.differ()) {
		results[0].UnfinishedShards = shards
		if oneDirectory {
			results[0].judge()
		}
		return results[0], nil
	}
	merged, unhashed := &Result{Header: results[0].Header, UnfinishedShards: shards}, map[string]bool{}
	merged.Setups, merged.Renamed, merged.Unlike = map[strategy.Spec]Setup{}, nil, nil
	for _, r := range results {
		if why := merged.Settings.conflicts(r.Settings); len(why) > 0 {
			return nil, fmt.Errorf("these results cannot be merged: %s", strings.Join(why, "; "))
		}
		merged.widen(r.Header)
		for run := range r.Runs.All() {
			unhashed[r.Fingerprint] = unhashed[r.Fingerprint] || run.InstanceHash == 0 && !oneDirectory
		}
	}
	pool := pool{numbers: map[question]int{}, places: map[slot]int{}}
	for _, r := range results {
		hurried := slices.ContainsFunc(results, func(o *Result) bool { return o.Settings.Timeout == 0 || o.Settings.Timeout > r.Settings.Timeout })
		for run := range r.Runs.All() {
			name, variant := r.variantOf(run)
			label, meaning := variants.label(name, variant)
			isRetried := r.Settings.retries(run) && (oneDirectory || !run.Wrong)
			if meaning != "" && isRetried && oneDirectory { // The program has been mended since.
				continue
			}
			if meaning != "" {
				merged.Unlike = union(merged.Unlike, []string{meaning})
			}
			if !unhashed[r.Fingerprint] { // Otherwise only the number tells it from its namesakes.
				run.Instance = cmp.Or(r.Renamed[run.Instance], run.Instance)
			}
			merged.Setups[label] = variant.Setup
			run.Strategy, run.Elsewhere = label, merged.elsewhere(cmp.Or(run.Elsewhere, r.Circumstances()))
			q := question{label: run.label(), goal: run.Goal, k: run.K}
			switch {
			case oneDirectory:
			case unhashed[r.Fingerprint]:
				q.problem = r.Fingerprint
			default: // The same file may have been reached by another path.
				q.name, q.problem = path.Base(q.name), fmt.Sprint(run.InstanceHash)
			}
			pool.add(q, run, run.Status == Skipped || run.Status == Timeout && hurried || isRetried)
		}
		if len(pool.runs)+missing > maxRuns {
			return nil, fmt.Errorf("a result may have at most %d runs", maxRuns)
		}
	}
	if merged.Settings.Sweep == nil { // A sweep shows no names, and has the same ones for every seed.
		var notes []string
		merged.Renamed, notes = pool.nameApart()
		merged.Unlike = union(merged.Unlike, notes)
	}
	merged.Runs, merged.Planned = pool.inOrder(), len(pool.runs)+missing
	merged.Shards, merged.Round = max(merged.Shards, results[len(results)-1].Shards), 0
	merged.judge()
	return merged, nil
}

// Keep drops the runs that are not wanted. The others stay as they were judged, so no disagreement of theirs is hidden.
func (r *Result) Keep(wanted func(Run) bool) {
	var kept Runs
	disputed := map[string]bool{}
	for run := range r.Runs.All() {
		if wanted(run) {
			if kept.add(run); run.Agrees == Disputed {
				disputed[run.Title()] = true
			}
		}
	}
	r.Disagreements = slices.DeleteFunc(r.Disagreements, func(d string) bool {
		for end := range d {
			if strings.HasPrefix(d[end:], ": ") && disputed[d[:end]] {
				return false
			}
		}
		return true
	})
	r.Runs, r.Planned, r.Round = kept, len(kept)+r.Missing(), 0
}
