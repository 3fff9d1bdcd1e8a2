// Package portfolio lets several searches take turns, by a clock of steps. Who wins
// then depends on the searches alone, and not on the machine or its threads.
package portfolio

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// Steps measure work. Each engine prices its own, so that one takes roughly a nanosecond.
type Steps uint64

// Forever is the limit of a portfolio that has none.
const Forever Steps = math.MaxUint64 / 4

// A Member is a search that calls [Spend] as it goes. Its total must be the same in every run.
type Member struct {
	// Handicap multiplies its steps, so that an unlikely winner gets less of the time.
	Handicap Steps
	// Run reports whether it has an answer. If not, it has given up.
	Run func(ctx context.Context) (answered bool)
}

type state int

const (
	waiting state = iota
	running
	answered
	out
)

// A lane is a member's side of the portfolio. Only Run keeps its standing.
type lane struct {
	index              int
	handicap, turnEnds Steps
	clock              atomic.Uint64 // An abandoned step may still be spending as the member returns.
	turn               chan Steps
	reports            chan<- standing
}

type standing struct {
	index int
	clock Steps
	state state
}

type laneKey struct{}

// Spend notes work that is done or about to be, and in a portfolio may wait for the next turn. It returns the context's error.
func Spend(ctx context.Context, steps Steps) error {
	if b, ok := ctx.Value(budgetKey{}).(*budget); ok {
		b.spend(steps)
	}
	if l, ok := ctx.Value(laneKey{}).(*lane); ok {
		if Steps(l.clock.Add(uint64(steps*l.handicap))) >= l.turnEnds {
			l.report(ctx, waiting)
			l.await(ctx)
		}
	}
	return ctx.Err()
}

func (l *lane) report(ctx context.Context, s state) {
	select {
	case l.reports <- standing{l.index, Steps(l.clock.Load()), s}:
	case <-ctx.Done():
	}
}

func (l *lane) await(ctx context.Context) {
	select {
	case l.turnEnds = <-l.turn:
	case <-ctx.Done():
	}
}

// Run returns the member that answers in the fewest steps, or -1 if none does within the limit or the context ends.
// So many may run at once. All have stopped when it returns.
func Run(ctx context.Context, atOnce int, limit Steps, members []Member) (winner int) {
	var all sync.WaitGroup
	defer all.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	reports, lanes, field := make(chan standing), make([]*lane, len(members)), make([]standing, len(members))
	for i, e := range members {
		l := &lane{index: i, handicap: max(e.Handicap, 1), turn: make(chan Steps, 1), reports: reports}
		lanes[i], field[i].index = l, i
		all.Go(func() {
			if l.await(ctx); ctx.Err() == nil && e.Run(context.WithValue(ctx, laneKey{}, l)) && ctx.Err() == nil {
				l.report(ctx, answered)
			} else {
				l.report(ctx, out)
			}
		})
	}
	for {
		field = slices.DeleteFunc(field, func(s standing) bool { return s.state == out || s.clock > limit })
		slices.SortFunc(field, func(a, b standing) int { return cmp.Or(cmp.Compare(a.clock, b.clock), a.index-b.index) })
		if len(field) == 0 {
			return -1
		}
		if field[0].state == answered { // Nobody can finish in fewer steps now.
			return field[0].index
		}
		grant(field, lanes, atOnce)
		select {
		case s := <-reports:
			field[slices.IndexFunc(field, func(f standing) bool { return f.index == s.index })] = s
		case <-ctx.Done():
			return -1
		}
	}
}

// grant gives turns to those that are furthest behind. Turns grow, so that changing over costs little.
func grant(field []standing, lanes []*lane, free int) {
	const shortest = 250_000
	for _, s := range field {
		if s.state == running {
			free--
		}
	}
	ends := field[0].clock + field[0].clock/16 + shortest
	for i, s := range field {
		// One that is far ahead would only spend memory on a search that may soon be over.
		if free == 0 || s.state == answered || s.clock > 2*ends {
			return
		}
		if s.state == waiting {
			field[i].state, free = running, free-1
			lanes[s.index].turn <- s.clock + ends - field[0].clock
		}
	}
}
