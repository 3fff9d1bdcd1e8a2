// Package parallel runs a stream of items on several workers. Each and Ordered
// return only after every worker has stopped.
package parallel

import (
	"cmp"
	"context"
	"iter"

	"golang.org/x/sync/errgroup"
)

// Each calls work for every item, in any order, and stops at the first error.
// Workers are numbered from 0, so that each can keep state of its own.
func Each[T any](ctx context.Context, workers int, items iter.Seq[T],
	work func(ctx context.Context, worker int, item T) error,
) error {
	if workers == 1 {
		for item := range items {
			if err := work(ctx, 0, item); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	group, running := errgroup.WithContext(ctx)
	// The buffer keeps workers busy while this goroutine waits for a core.
	queue := make(chan T, 16*workers)
	started := 0
	for item := range items {
		if worker := started; worker < workers {
			started++
			group.Go(func() error {
				for item := range queue {
					if err := running.Err(); err != nil {
						return err
					}
					if err := work(running, worker, item); err != nil {
						return err
					}
				}
				return nil
			})
		}
		if !send(running, queue, item) {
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
// These bound what waits for the reader: for each worker, itemsAhead items of
// chunksAhead chunks of about maxChunk results.
const (
	itemsAhead  = 4
	chunksAhead = 16
	maxChunk    = 1024
)

// Ordered is like Each, but passes the results that work emits to yield, on
// the calling goroutine and in the order of the items. Memory is bounded: a
// worker that gets too far ahead waits. When yield or emit returns false the
// work is over, which is no error.
func Ordered[T, R any](ctx context.Context, workers int, items func(context.Context) iter.Seq[T],
	work func(ctx context.Context, worker int, item T, emit func([]R) bool) error, yield func([]R) bool,
) error {
	if workers == 1 {
		more := true
		emit := func(results []R) bool { more = more && yield(results); return more }
		for item := range items(ctx) {
			if err := work(ctx, 0, item, emit); err != nil || !more {
				return err
			}
		}
		return ctx.Err()
	}

	running, stop := context.WithCancel(ctx)
	order := make(chan *slot[T, R], itemsAhead*workers)
	slots := func(yield func(*slot[T, R]) bool) {
		for item := range items(running) {
			s := &slot[T, R]{item: item, chunks: make(chan []R, chunksAhead)}
			if !send(running, order, s) || !yield(s) {
				return
			}
		}
	}
	go func() {
		defer close(order)
		// An item's error is reported in its turn, so Each has none but the context's.
		_ = Each(running, workers, slots, func(ctx context.Context, worker int, s *slot[T, R]) error {
			s.fill(ctx, func(emit func([]R) bool) error { return work(ctx, worker, s.item, emit) })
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

// A slot carries one item's results from its worker to the reader.
type slot[T, R any] struct {
	item   T
	chunks chan []R
	err    error // set before chunks is closed
}

func (s *slot[T, R]) fill(ctx context.Context, work func(emit func([]R) bool) error) {
	defer close(s.chunks)
	// Chunks start small, so that an item's first results do not wait for later ones.
	var chunk []R
	enough := 1
	s.err = work(func(results []R) bool {
		if chunk = append(chunk, results...); len(chunk) < enough {
			return true
		}
		full := chunk
		enough = min(2*len(full), maxChunk)
		chunk = make([]R, 0, enough)
		return send(ctx, s.chunks, full)
	})
	if len(chunk) > 0 {
		send(ctx, s.chunks, chunk)
	}
	if s.err == nil {
		s.err = ctx.Err() // Results may have been dropped.
	}
}

func (s *slot[T, R]) drain(ctx context.Context, yield func([]R) bool) (more bool, err error) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case chunk, open := <-s.chunks:
			if !open {
				return true, s.err
			}
			if !yield(chunk) {
				return false, nil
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

// Map is Ordered for the numbers below count, with one result for each.
func Map[R any](ctx context.Context, workers, count int, work func(context.Context, int) (R, error), yield func(R) bool) error {
	numbers := func(context.Context) iter.Seq[int] {
		return func(yield func(int) bool) {
			for i := 0; i < count && yield(i); {
				i++
			}
		}
	}
	return Ordered(ctx, workers, numbers, func(ctx context.Context, _, i int, emit func([]R) bool) error {
		result, err := work(ctx, i)
		if err = cmp.Or(err, ctx.Err()); err == nil {
			emit([]R{result})
		}
		return err
	}, func(results []R) bool { return yield(results[0]) })
}
