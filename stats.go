package nqueens

import (
	"cmp"
	"time"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search"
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

	Nodes  uint64   // partial boards, for a native engine; or as an outside program tells them
	Levels []uint64 // the nodes by their number of queens, for a textbook program

	Variables, Clauses                 uint64 // for a SAT solver
	Conflicts, Decisions, Propagations uint64 // for gini, and a solver that tells them
	BlockingClauses, BlockingLiterals  uint64 // for our blocking loop

	Elapsed    time.Duration
	EncodeTime time.Duration // spent on making formulas, or writing, grounding and flattening a model, summed over threads

	Failures uint64 // dead ends, for a constraint solver that tells them

	CheckedBy Strategy // if a Check confirmed the answer
}

func (s *Stats) fill(from *search.Stats) {
	r := from.Recipe
	if s == nil || r == nil {
		return
	}
	*s = Stats{
		Strategy: Strategy(r.Spec), Kernel: r.Kernel, Jobs: from.Threads, Symmetries: r.Selection.SymmetriesUsed(), Split: r.IsSplit(),
		Tasks: from.Pieces, Elapsed: from.Elapsed, CheckedBy: Strategy(from.CheckedBy),
	}
	if t := from.Tree; t != nil {
		s.Nodes, s.Levels = t.Nodes, t.Levels
	}
	if f := from.Formulas; f != nil {
		s.Variables, s.Clauses = f.Variables, f.Clauses
	}
	s.EncodeTime, _ = from.EncodeTime()
	if p := from.Program; p != nil && from.Tree == nil {
		s.Nodes, s.Failures = exact(p.Nodes), exact(p.Failures)
	}
	if w := from.Solver; w != nil {
		s.Conflicts, s.Decisions, s.Propagations = exact(w.Conflicts), exact(w.Decisions), exact(w.Propagations)
	}
	if b := from.Blocking; b != nil {
		s.BlockingClauses, s.BlockingLiterals = b.Clauses, b.Literals
	}
}

func exact(f engine.Figure) uint64 { return *cmp.Or(f.Exact(), new(uint64)) }
