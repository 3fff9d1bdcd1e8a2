package experiment

import "slices"

// A Shard is share Index of Count, from 0. The zero value is the whole.
type Shard struct{ Index, Count int }

// shardOf deals the runs out by rounds. A round is one run of each strategy, which so are compared on one machine.
func (h Header) shardOf(index, shards int) int { return index / max(h.Round, 1) % shards }

// isOurs reports whether this process is to do a run.
func (e *Experiment) isOurs(index int) bool {
	return e.Shard.Count == 0 || e.result.shardOf(index, e.Shard.Count) == e.Shard.Index
}

// Remaining follows Conduct, and returns how many of this process's runs are not done.
func (e *Experiment) Remaining() (runs int) {
	for index := range e.result.Runs {
		if e.isOurs(index) && !e.result.Runs.has(index) {
			runs++
		}
	}
	return runs
}

// unfinishedShards returns those that lack a run, given which are there.
func (h Header) unfinishedShards(has func(index int) bool) (shards []int) {
	lacks := map[int]bool{}
	for index := 0; index < h.Planned && h.Shards > 0; index++ {
		if shard := h.shardOf(index, h.Shards); !has(index) && !lacks[shard] {
			lacks[shard], shards = true, append(shards, shard)
		}
	}
	slices.Sort(shards)
	return shards
}
