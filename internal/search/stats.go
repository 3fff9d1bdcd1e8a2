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

// A tracker follows one answer, through all the recipes that it takes.
type tracker struct {
	watch Watch
	start time.Time

	mu   sync.Mutex // guards the rest
	done float64
	// A count of classes adds up each of them so many times over.
	boards, timesOver uint64
}

func newTracker(w Watch) *tracker {
	if w.Stats == nil {
		w.Stats = new(Stats)
	}
	*w.Stats = Stats{}
	return &tracker{watch: w, start: time.Now(), timesOver: 1}
}
