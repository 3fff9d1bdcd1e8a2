package nqueens

import (
	"time"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/internal/kernel"
	"github.com/nqueens/nqueens/internal/sat"
	"github.com/nqueens/nqueens/internal/split"
)

// Stats describe a search, without its Check. Counters are sums over threads and cubes.
type Stats struct {
	Strategy Strategy // as run: never "auto"
	Kernel   string   // if the engine has kernels
	Jobs     int      // threads that did any work
	// Symmetries is how many of the eight were used to save work: 1 if none.
	Symmetries int
	// Split is false if the strategy takes the problem whole, and so on one thread.
	Split bool
	Tasks uint64 // pieces that the problem was split into

	Nodes  uint64   // partial boards, for a native engine
	Levels []uint64 // the nodes by their number of queens, for a textbook program

	Variables, Clauses                 uint64 // for a SAT solver
	Conflicts, Decisions, Propagations uint64 // for gini

	Elapsed    time.Duration
	EncodeTime time.Duration // spent on making formulas, summed over threads
}

func (s *search) finish(t split.Task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tasks++
	// How soon a search for one board will end is not known.
	if s.done += t.Share; s.Progress != nil && s.goal != solving && t.Share > 0 {
		s.Progress(min(s.done, 1))
	}
}

// report fills in the caller's Stats.
func (s *search) report(start time.Time) {
	if s.Stats == nil {
		return
	}
	stats := Stats{Strategy: s.spec.text, Symmetries: 1, Split: !s.whole || s.planned, Tasks: s.tasks, Elapsed: time.Since(start) - s.checked}
	if s.usesSymmetry() {
		stats.Symmetries = len(s.symmetries)
	}
	if set, err := kernel.Find(s.Kernel); err == nil && s.spec.hasKernel {
		stats.Kernel = set.Name
	}
	for _, e := range s.engines {
		switch e := e.(type) {
		case nil:
			continue
		case *sat.Engine:
			stats.Variables += e.Stats.Variables
			stats.Clauses += e.Stats.Clauses
			stats.Conflicts += e.Stats.Conflicts
			stats.Decisions += e.Stats.Decisions
			stats.Propagations += e.Stats.Propagations
			stats.EncodeTime += e.Stats.EncodeTime
		case interface{ Nodes() uint64 }:
			stats.Nodes += e.Nodes()
		}
		if textbook, ok := e.(*backtrack.Textbook); ok {
			stats.Levels = textbook.Levels()
		}
		stats.Jobs++
	}
	*s.Stats = stats
}
