package search

import (
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A Watch is how a caller follows a search. Any part may be nil.
type Watch struct {
	// Progress is told the share of the work that is done, one call at a time. It starts again for each pass of a check.
	Progress func(done float64)
	// Checking is called when the answer is there, and another engine is about to confirm it.
	Checking func()
	// Stats is filled in when the search ends, even with an error.
	Stats *Stats
}

// Stats describe a search, without its check.
type Stats struct {
	Recipe  *strategy.Recipe // the last that ran
	Threads int              // that did any work
	Pieces  uint64
	Elapsed time.Duration
	engine.Counters
	// CheckedBy is the strategy that confirmed the answer, if one did.
	CheckedBy strategy.Spec
	// Unconfirmed says that a check which nobody asked for was given up.
	Unconfirmed bool
	// Proved says that this search wrote the proof that was asked for.
	Proved bool
	// Boards is how far a list or a count has got, and Timeline how it got there. An engine that counts tells only whole pieces.
	Boards   uint64
	Timeline []Moment
}

// A meter follows one answer, through all the recipes that it takes.
type meter struct {
	watch Watch
	start time.Time

	mu   sync.Mutex // guards the rest
	done float64
	// A count of classes adds up each of them so many times over.
	boards, timesOver uint64
}

func newMeter(w Watch) *meter {
	if w.Stats == nil {
		w.Stats = new(Stats)
	}
	*w.Stats = Stats{}
	return &meter{watch: w, start: time.Now(), timesOver: 1}
}

// finish notes the end of a piece.
func (c *crew) finish(share float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watch.Stats.Pieces++
	// How soon a search for one board will end is not known.
	if c.done += share; c.watch.Progress != nil && c.Goal != strategy.Solve && share > 0 {
		c.watch.Progress(min(c.done, 1))
	}
}

func (c *crew) dismiss() {
	stats := c.watch.Stats
	if stats.Recipe != nil && stats.Recipe.Spec != c.Spec { // The steps of unlike engines do not add up.
		stats.Counters = engine.Counters{}
	}
	stats.Recipe, stats.Threads, stats.Elapsed = c.Recipe, 0, time.Since(c.start)
	c.engine(0) // Even an idle engine says which counters apply.
	for _, e := range c.engines {
		if e != nil {
			e.Report(&stats.Counters)
			stats.Threads++
		}
	}
}
