package nqueens_test

import (
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
)

// BenchmarkCancel ends the context at moments spread over each engine's largest
// work, set-up included, and reports the longest wait for the call to return.
func BenchmarkCancel(b *testing.B) {
	type call func(context.Context, board.Problem, nqueens.Options)
	solve := func(ctx context.Context, p board.Problem, o nqueens.Options) { _, _ = nqueens.Solve(ctx, p, o) }
	count := func(ctx context.Context, p board.Problem, o nqueens.Options) { _, _ = nqueens.Count(ctx, p, o) }
	all := func(ctx context.Context, p board.Problem, o nqueens.Options) {
		for range nqueens.All(ctx, p, o) {
			if ctx.Err() != nil {
				break
			}
		}
	}
	plain := func(n int) board.Problem { return board.Problem{N: n} }
	for _, c := range []struct {
		name     string
		call     call
		problem  board.Problem
		strategy nqueens.Strategy
		span     time.Duration
	}{
		{"scan", solve, plain(256), "scan", time.Second / 4},
		{"bitmask", solve, plain(64), "bitmask", time.Second / 4},
		{"batch", all, plain(32), "batch", time.Second},
		{"join", count, plain(22), "join", time.Second},
		{"colours", count, plain(32), "colours", time.Second},
		{"cells", count, plain(32), "cells", time.Second},
		{"tightest", solve, pigeonhole(64), "tightest", time.Second},
		{"weights", solve, plain(2000), "weights", 2 * time.Second},
		{"local", solve, plain(board.MaxSize), "local", 8 * time.Second},
		{"construct", solve, plain(board.MaxSize), "construct", time.Second},
		{"cubes", all, plain(20), "sat", time.Second},
		{"gini, hard", solve, pigeonhole(64), "sat", 2 * time.Second},
		{"gini, n=500", all, plain(500), "sat", 2 * time.Second},
		{"gini, n=2000", solve, plain(2000), "sat", 12 * time.Second},
		{"cadical", solve, plain(1000), "cadical", 4 * time.Second},
	} {
		b.Run(c.name, func(b *testing.B) {
			var longest time.Duration
			idle := runtime.NumGoroutine()
			for b.Loop() {
				for after := c.span; after > time.Millisecond; after = after * 2 / 3 {
					ctx, cancel := context.WithTimeout(b.Context(), after)
					deadline, _ := ctx.Deadline()
					c.call(ctx, c.problem, nqueens.Options{Strategy: c.strategy})
					longest = max(longest, time.Since(deadline))
					cancel()
					for runtime.NumGoroutine() > idle {
						time.Sleep(time.Millisecond)
					}
				}
			}
			b.ReportMetric(longest.Seconds()*1000, "longest-ms")
		})
	}
}
