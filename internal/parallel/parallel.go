// Package parallel runs a stream of tasks on several workers. Each and Ordered
// return only after every worker has stopped.
package parallel

import (
	"context"
	"iter"

	"golang.org/x/sync/errgroup"
)

// Each calls work for every task, in any order, and stops at the first error.
// Workers are numbered from 0, so that each can keep state of its own.
func Each[T any](ctx context.Context, workers int, tasks iter.Seq[T],
	work func(ctx context.Context, worker int, task T) error,
) error {
	if workers == 1 {
		for task := range tasks {
			if err := work(ctx, 0, task); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	group, running := errgroup.WithContext(ctx)
	// The buffer keeps workers busy while this goroutine waits for a core.
	queue := make(chan T, 16*workers)
	started := 0
	for task := range tasks {
		if worker := started; worker < workers {
			started++
			group.Go(func() error {
				for task := range queue {
					if err := running.Err(); err != nil {
						return err
					}
					if err := work(running, worker, task); err != nil {
						return err
					}
				}
				return nil
			})
		}
		if !send(running, queue, task) {
			break
		}
	}
	close(queue)
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Results travel in chunks, so that a channel's cost is shared among many.
// These bound what waits for the reader: for each worker, tasksAhead tasks of
// chunksAhead chunks of up to maxChunk results.
const (
	tasksAhead  = 4
	chunksAhead = 16
	maxChunk    = 1024
)

// Ordered is like Each, but passes the results that work emits to yield, on
// the calling goroutine and in the order of the tasks. Memory is bounded: a
// worker that gets too far ahead waits. When yield or emit returns false the
// work is over, which is no error.
func Ordered[T, R any](ctx context.Context, workers int, tasks func(context.Context) iter.Seq[T],
	work func(ctx context.Context, worker int, task T, emit func(R) bool) error, yield func(R) bool,
) error {
	if workers == 1 {
		more := true
		emit := func(result R) bool { more = more && yield(result); return more }
		for task := range tasks(ctx) {
			if err := work(ctx, 0, task, emit); err != nil || !more {
				return err
			}
		}
		return ctx.Err()
	}

	running, stop := context.WithCancel(ctx)
	order := make(chan *slot[T, R], tasksAhead*workers)
	slots := func(yield func(*slot[T, R]) bool) {
		for task := range tasks(running) {
			s := &slot[T, R]{task: task, chunks: make(chan []R, chunksAhead)}
			if !send(running, order, s) || !yield(s) {
				return
			}
		}
	}
	go func() {
		defer close(order)
		// A task's error is reported in its turn, so Each has none but the context's.
		_ = Each(running, workers, slots, func(ctx context.Context, worker int, s *slot[T, R]) error {
			s.fill(ctx, func(emit func(R) bool) error { return work(ctx, worker, s.task, emit) })
			return nil
		})
	}()
	defer func() {
		stop()
		for range order { // It closes when the workers have stopped.
			continue
		}
	}()
	for s := range order {
		if more, err := s.drain(ctx, yield); err != nil || !more {
			return err
		}
	}
	return ctx.Err()
}

// A slot carries one task's results from its worker to the reader.
type slot[T, R any] struct {
	task   T
	chunks chan []R
	err    error // set before chunks is closed
}

func (s *slot[T, R]) fill(ctx context.Context, work func(emit func(R) bool) error) {
	defer close(s.chunks)
	// Chunks start small, so that a task's first results do not wait for later ones.
	chunk := make([]R, 0, 1)
	s.err = work(func(result R) bool {
		if chunk = append(chunk, result); len(chunk) < cap(chunk) {
			return true
		}
		full := chunk
		chunk = make([]R, 0, min(2*len(full), maxChunk))
		return send(ctx, s.chunks, full)
	})
	if len(chunk) > 0 {
		send(ctx, s.chunks, chunk)
	}
	if s.err == nil {
		s.err = ctx.Err() // Results may have been dropped.
	}
}

func (s *slot[T, R]) drain(ctx context.Context, yield func(R) bool) (more bool, err error) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case chunk, open := <-s.chunks:
			if !open {
				return true, s.err
			}
			for _, result := range chunk {
				if !yield(result) {
					return false, nil
				}
			}
		}
	}
	return false, ctx.Err()
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
