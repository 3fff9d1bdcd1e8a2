package parallel

import "context"

// Detached returns the result of work, or the context's error as soon as it ends.
// It is the one way to abandon a step that cannot be interrupted, such as allocating
// gigabytes or waiting on a pipe. The step then runs out on its own, so it must write to nothing shared.
// Work that is not long is spared the goroutine.
func Detached[T any](ctx context.Context, long bool, work func() (T, error)) (result T, err error) {
	if !long {
		return work()
	}
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	var late T // not result, which the step would write to after an early return
	done := make(chan error, 1)
	go func() {
		var err error
		late, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return late, err
	case <-ctx.Done():
		return result, ctx.Err()
	}
}
