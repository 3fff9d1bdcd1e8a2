package estimate

import (
	"context"
	"time"
)

// The shares of the remaining Time that a step may have before the real trials.
const (
	pilotShare = 1.0 / 4
	listShare  = 1.0 / 6
	countShare = 1.0 / 2
)

// within gives a step a share of what is left of the Time, if there is one. A step that runs out of it has no result.
func (e estimator) within(ctx context.Context, share float64, step func(context.Context) (Result, error)) (Result, error) {
	if e.Time == 0 {
		return step(ctx)
	}
	limited, cancel := context.WithTimeout(ctx, time.Duration(share*float64(time.Until(e.deadline))))
	defer cancel()
	r, err := step(limited)
	if err != nil && limited.Err() != nil {
		return Result{}, ctx.Err()
	}
	return r, err
}

// A method makes an estimate from so many probes or moves.
type method func(ctx context.Context, amount int64) (Result, error)

// fit runs a method on a fixed amount, or with a Time on as much as fits. It learns the speed from runs that
// double, and then makes one long run. If the deadline cuts that short, the run before it is the result.
func (e estimator) fit(ctx context.Context, run method, amount int64) (Result, error) {
	if e.Time == 0 {
		return run(ctx, amount)
	}
	const (
		longRun   = 16   // times as long as the run before it, at most
		leftToUse = 0.85 // The rest is for a machine that slows down.
	)
	amount = 256 * int64(max(e.Problem.Left(), 4)) // Walks take no less time for fewer moves.
	var latest Result
	for {
		start := time.Now()
		r, err := e.within(ctx, 1, func(ctx context.Context) (Result, error) { return run(ctx, amount) })
		if err != nil || r.Trials == 0 {
			return latest, err
		}
		latest = r
		growth := leftToUse * time.Until(e.deadline).Seconds() / time.Since(start).Seconds()
		if growth <= 1 || r.Probes == MostProbes {
			return latest, nil
		}
		if growth > longRun {
			growth = 2
		}
		amount = int64(min(growth*float64(amount), MostMoves))
	}
}
