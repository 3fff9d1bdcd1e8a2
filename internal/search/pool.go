package search

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// A pool has the engines of one recipe, one for each thread.
type pool struct {
	*strategy.Recipe
	*tracker
	checker *board.Checker
	engines []engine.Engine // each is made when its thread first needs it
	// sharedBy is the threads of an engine that starts its own.
	sharedBy int
}

// newPool returns a pool, which must be closed for its work to show in the Stats.
func (t *tracker) newPool(r *strategy.Recipe) *pool {
	return &pool{Recipe: r, tracker: t, checker: board.NewChecker(r.Problem), engines: make([]engine.Engine, r.Threads)}
}

func (p *pool) engine(thread int) engine.Engine {
	if p.engines[thread] == nil {
		p.engines[thread] = p.NewEngine()
	}
	return p.engines[thread]
}

// close adds the engines' work to the Stats.
func (p *pool) close() {
	stats := p.watch.Stats
	if stats.Recipe != nil && stats.Recipe.Spec != p.Spec { // The steps of unlike engines do not add up.
		stats.Counters = engine.Counters{}
	}
	stats.Recipe, stats.Threads, stats.Elapsed = p.Recipe, 0, time.Since(p.start)
	p.engine(0) // Even an idle engine says which counters apply.
	for _, e := range p.engines {
		if e != nil {
			e.Report(&stats.Counters)
			stats.Threads++
		}
	}
	stats.Threads = max(stats.Threads, p.sharedBy)
}

// finishPiece notes the end of a piece.
func (p *pool) finishPiece(share float64) {
	p.advance(share)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watch.Stats.Pieces++
}

// advance notes that a share of the work is done.
func (p *pool) advance(share float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += share
	// How soon a search for one board will end is not known.
	if p.watch.Progress != nil && p.Goal != strategy.Solve && share > 0 {
		p.watch.Progress(min(p.done, 1))
	}
}

func (p *pool) pieces(ctx context.Context) iter.Seq[split.Piece] {
	cut, selection := p.Cut, p.Selection
	if cut == nil {
		return slices.Values([]split.Piece{split.Whole(p.Problem, selection.Classes)})
	}
	if lines, byLines := cut.(split.Lines); byLines && p.LooksAhead {
		lines.Skip, lines.SkipFrom = p.isUnsolvable, strategy.LookAheadNodes
		cut = lines
	}
	pieces := cut.Pieces(ctx, p.Problem, selection.SplitBy)
	if len(selection.SplitBy) > 1 || !selection.ByClass() {
		return pieces
	}
	return func(yield func(split.Piece) bool) {
		for piece := range pieces {
			// A cut that knows nothing of symmetry may put a symmetric board anywhere.
			piece.Keeps = selection.Classes
			if !yield(piece) {
				return
			}
		}
	}
}

// isUnsolvable looks ahead into a part of a list, of so many estimated nodes.
func (p *pool) isUnsolvable(ctx context.Context, part board.Problem, nodes float64) bool {
	return errors.Is(ask(ctx, strategy.LookAhead(part, nodes), part, p.Options(), 1).err, ErrNoSolution)
}
