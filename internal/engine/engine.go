// Package engine says what a search asks of an engine, and fits the simple ones to that.
package engine

import (
	"context"
	"math/big"
	"slices"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/portfolio"
)

// An Engine answers one piece of a problem at a time, on one thread.
type Engine interface {
	// Takes says why the engine cannot answer a problem, or returns nil.
	Takes(p board.Problem) error
	// List passes the solutions of p to yield, until it returns false. They come in
	// blocks, which are the engine's again if it goes on. An engine that cannot list passes one board.
	List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error
	// Report adds what the engine has done so far to a sum.
	Report(sum *Counters)
}

// A Counter is an engine that counts without listing.
type Counter interface {
	Engine
	Count(ctx context.Context, p board.Problem) (uint64, error)
}

// A WholeCounter is a Counter that is fastest on a whole problem, which it shares among threads by itself.
type WholeCounter interface {
	Counter
	// CountWhole returns the number of solutions that one of the problem's symmetries keeps.
	// It tells advance each share of the work that it has done, one call at a time.
	CountWhole(ctx context.Context, p board.Problem, y board.Symmetry, threads int, advance func(share float64)) (*big.Int, error)
	// Work is roughly in proportion to the time of a count, among the problems of one rule.
	Work(p board.Problem) float64
}

// Keep returns a copy of a block that outlasts the engine's next step.
func Keep(block []board.Board) []board.Board {
	columns, kept := []int(slices.Concat(block...)), make([]board.Board, len(block))
	for i, b := range block {
		kept[i], columns = columns[:len(b):len(b)], columns[len(b):]
	}
	return kept
}

// A Searcher finds boards one by one, and counts its nodes.
type Searcher interface {
	Takes(p board.Problem) error
	Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error
	Nodes() uint64
}

// OneByOne is the Engine of a Searcher.
type OneByOne struct{ Searcher }

// List passes on each board as soon as it is found.
func (e OneByOne) List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	block := make([]board.Board, 1)
	return e.Each(ctx, p, func(b board.Board) bool { block[0] = b; return yield(block) })
}

// Report adds the nodes.
func (e OneByOne) Report(sum *Counters) { Group(&sum.Tree).Nodes += e.Nodes() }

type native struct {
	OneByOne
	counter backtrack.Engine
}

// Native returns the Counter of a backtracking engine.
func Native(e backtrack.Engine) Counter { return native{OneByOne{e}, e} }

func (e native) Count(ctx context.Context, p board.Problem) (uint64, error) {
	return e.counter.Count(ctx, p)
}

type batch struct {
	Counter
	lister *backtrack.Batch
}

// Batch is like Native, but keeps the blocks in which that engine finds its boards.
func Batch(e *backtrack.Batch) Counter { return batch{Native(e), e} }

func (e batch) List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	defer e.spendSince(ctx, e.lister.Nodes())
	return e.lister.Blocks(ctx, p, yield)
}

func (e batch) Count(ctx context.Context, p board.Problem) (uint64, error) {
	defer e.spendSince(ctx, e.lister.Nodes())
	return e.lister.Count(ctx, p)
}

// spendSince prices a whole piece. Its nodes depend on the kernel, so no board may depend on these steps.
func (e batch) spendSince(ctx context.Context, nodes uint64) {
	const perPiece, perNode = 5000, 3
	_ = portfolio.Spend(ctx, portfolio.Steps(perPiece+perNode*(e.lister.Nodes()-nodes))) // The caller looks at the context.
}

type textbook struct {
	Counter
	program *backtrack.Textbook
}

// Textbook is like Native, but also reports the nodes by level.
func Textbook(e *backtrack.Textbook) Counter { return textbook{Native(e), e} }

func (e textbook) Report(sum *Counters) {
	e.Counter.Report(sum)
	for level, nodes := range e.program.Levels() {
		if level == len(sum.Tree.Levels) {
			sum.Tree.Levels = append(sum.Tree.Levels, 0)
		}
		sum.Tree.Levels[level] += nodes
	}
}

type withImages struct {
	Engine
	symmetries []board.Symmetry
}

// WithImages completes an engine that lists only one board of each class under some symmetries.
func WithImages(e Engine, symmetries []board.Symmetry) Engine { return withImages{e, symmetries} }

func (e withImages) List(ctx context.Context, p board.Problem, yield func([]board.Board) bool) error {
	return e.Engine.List(ctx, p, func(block []board.Board) bool {
		var all []board.Board
		for _, b := range block {
			class := len(all)
			for _, y := range e.symmetries {
				if image := y.Board(b); !slices.ContainsFunc(all[class:], func(held board.Board) bool { return slices.Equal(held, image) }) {
					all = append(all, image)
				}
			}
		}
		return yield(all)
	})
}
