package nqueens_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/instance/generate"
)

// pigeonhole has no solution, which only weights see soon: the top half of the
// rows, and one more, must share half of the columns.
func pigeonhole(n int) board.Problem {
	p := board.Problem{N: n}
	for row := range n/2 + 1 {
		for col := 0; col < n; col += 2 {
			p.Blocked = append(p.Blocked, board.Square{Row: row, Col: col})
		}
	}
	return p
}

func noGoroutineIsLeft(t *testing.T) {
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for range 200 {
			if runtime.NumGoroutine() <= before {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Errorf("%d goroutines are left", runtime.NumGoroutine()-before)
	})
}

// None of these searches would end soon. How soon they stop is in the benchmark.
func TestStoppedIsNeverAnAnswer(t *testing.T) {
	noGoroutineIsLeft(t)
	hard, _ := generate.Spec{Family: generate.Diagonals, N: 32, M: 31, K: 4}.Draw(t.Context(), 0, 2)
	for _, c := range contenders() {
		for _, c.Jobs = range []int{1, 3} {
			for name, ask := range map[string]func(context.Context) error{
				"solve": func(ctx context.Context) error { _, err := nqueens.Solve(ctx, hard, c.Options); return err },
				"count": func(ctx context.Context) error {
					total, err := nqueens.Count(ctx, board.Problem{N: 24}, c.Options)
					if total != nil {
						t.Errorf("%v gave the partial count %v", c, total)
					}
					return err
				},
				"all": func(ctx context.Context) (err error) {
					for _, err = range nqueens.All(ctx, board.Problem{N: 20}, c.Options) {
						continue
					}
					return err
				},
			} {
				ctx, cancel := context.WithTimeout(t.Context(), 6*time.Millisecond)
				if err := ask(ctx); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("%v, %s, %d jobs: got %v", c, name, c.Jobs, err)
				}
				cancel()
			}
		}
	}
}

func TestLeavingTheLoopStopsTheWork(t *testing.T) {
	noGoroutineIsLeft(t)
	for _, c := range contenders() {
		c.Jobs = 3
		for _, err := range nqueens.All(t.Context(), board.Problem{N: 19}, c.Options) {
			if err != nil {
				t.Errorf("%v: %v", c, err)
			}
			break
		}
	}
}
