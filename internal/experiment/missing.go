package experiment

import (
	"maps"
	"reflect"
	"slices"
)

// missingFrom returns how many planned runs no result has, and which shards they belong to, if that is known.
// Results of one plan may be its shares, or earlier and later states of it.
func missingFrom(results []*Result) (missing int, shards []int) {
	for _, plan := range byPlan(results) {
		fewest := plan[0].Missing()
		var unmerged []*Result // Only their indices are those of the plan.
		for _, r := range plan {
			fewest = min(fewest, r.Missing())
			if r.Round > 0 && (unmerged == nil || r.Planned == unmerged[0].Planned) {
				unmerged = append(unmerged, r)
			}
		}
		switch {
		case fewest == 0:
		case len(plan) > 1 && slices.ContainsFunc(plan, (*Result).isMergeOfShares):
			fewest = min(fewest, missingByName(plan))
		case unmerged != nil:
			var lacking int
			lacking, shards = missingByIndex(unmerged)
			fewest = min(fewest, lacking)
		}
		missing += fewest
	}
	return missing, shards
}

func byPlan(results []*Result) (plans [][]*Result) {
	for _, r := range results {
		i := slices.IndexFunc(plans, func(plan []*Result) bool {
			return plan[0].Fingerprint == r.Fingerprint && reflect.DeepEqual(plan[0].Settings, r.Settings)
		})
		if i < 0 {
			i, plans = len(plans), append(plans, nil)
		}
		plans[i] = append(plans[i], r)
	}
	return plans
}

func (r *Result) isMergeOfShares() bool {
	return r.Setups != nil && r.Shards > 0 && r.Fingerprint != "" && r.Where == nil
}

func missingByIndex(shares []*Result) (missing int, shards []int) {
	has := func(index int) bool {
		return slices.ContainsFunc(shares, func(r *Result) bool { return r.Runs.has(index) })
	}
	for index := range shares[0].Planned {
		if !has(index) {
			missing++
		}
	}
	return missing, shares[0].unfinishedShards(has)
}

// missingByName is for shares whose runs a merge has numbered anew.
func missingByName(shares []*Result) int {
	type place struct {
		label
		series
		repeat int
	}
	done, planned := map[place]bool{}, 0
	for _, r := range shares {
		own := map[place]bool{}
		for run := range r.Runs.All() {
			if run.Repeat < r.Settings.Repeat { // Later ones are second measurements.
				run.Strategy, _ = splitLabel(run.Strategy)
				own[place{run.label(), run.series(), run.Repeat}] = true
			}
		}
		planned = max(planned, len(own)+r.Missing())
		maps.Copy(done, own)
	}
	return max(planned-len(done), 0)
}
