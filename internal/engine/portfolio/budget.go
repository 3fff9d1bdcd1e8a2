package portfolio

import (
	"context"
	"errors"
	"sync/atomic"
)

// ErrOverBudget is the cause of a context that has used up its steps.
var ErrOverBudget = errors.New("the search used up its steps")

type budgetKey struct{}

type budget struct {
	limit Steps
	spent atomic.Uint64
	end   context.CancelCauseFunc
}

func (b *budget) spend(steps Steps) {
	if Steps(b.spent.Add(uint64(steps))) > b.limit {
		b.end(ErrOverBudget)
	}
}

// WithBudget is like context.WithTimeout, by the steps that are spent. On one thread it ends at the same point on any machine.
func WithBudget(parent context.Context, limit Steps) (context.Context, context.CancelFunc) {
	ctx, end := context.WithCancelCause(parent)
	return context.WithValue(ctx, budgetKey{}, &budget{limit: limit, end: end}), func() { end(nil) }
}
