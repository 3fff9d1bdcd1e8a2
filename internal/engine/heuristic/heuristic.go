// Package heuristic has the three heuristics of the classroom: [Hill], [Anneal] and [Genetic].
// Each keeps one queen in every row and column, and looks for a board with no conflicts.
// They prove nothing: when one gives up, there may still be a solution.
package heuristic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/conflicts"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/text"
)

// MaxSize is the largest n that the heuristics take.
const MaxSize = 10_000

// ErrGaveUp is the class of the error of a search that used up its steps or restarts.
var ErrGaveUp = errors.New("the heuristic gave up")

// A Method is a heuristic with its settings.
type Method interface {
	name() string
	// UsualSteps is its limit on any board but a tiny one.
	UsualSteps() uint64
	// run starts from a random board with conflicts, and returns when it has none or the search must end.
	run(s *search)
}

// An Engine is for one goroutine.
type Engine struct {
	Method Method
	Seed   uint64
	// Steps is the most that one search takes, or 0 to go by the method and the size.
	Steps uint64
	taken uint64
}

// Nodes returns the steps taken so far.
func (e *Engine) Nodes() uint64 { return e.taken }

// Takes refuses a problem that is too large.
func (e *Engine) Takes(p board.Problem) error {
	if p.N > MaxSize {
		return fmt.Errorf("%s stops at n=%d", e.Method.name(), MaxSize)
	}
	if g, isGenetic := e.Method.(Genetic); isGenetic {
		return g.fits(p.N)
	}
	return nil
}

// Each yields one solution of p, whose givens must not contradict each other.
func (e *Engine) Each(ctx context.Context, p board.Problem, yield func(board.Board) bool) error {
	s := &search{Layout: conflicts.NewLayout(p), ctx: ctx, random: rand.NewPCG(e.Seed, 2), tell: event.From(ctx)}
	s.limit = cmp.Or(e.Steps, stepsFor(len(s.Rows), e.Method.UsualSteps()))
	s.startAfresh("start from a random board")
	if s.Energy > 0 && len(s.Rows) > 1 { // One queen has none to swap with.
		e.Method.run(s)
	}
	e.taken += s.steps
	if s.Energy > 0 {
		const message = "%s gave up after %s, which does not show that there is no solution"
		gaveUp := fmt.Errorf(message, e.Method.name(), text.Plural(int(s.steps), "step"))
		return cmp.Or(ctx.Err(), engine.Classed(gaveUp, ErrGaveUp))
	}
	yield(s.Board())
	return nil
}

// stepsFor allows at most a hundred steps for each way to arrange the queens, so that a tiny search soon gives up.
func stepsFor(queens int, usual uint64) uint64 {
	steps := uint64(100)
	for k := 2; k <= queens && steps < usual; k++ {
		steps *= uint64(k)
	}
	return min(steps, usual)
}

// A search is the current board, and what every method needs beside it.
type search struct {
	*conflicts.Layout
	ctx          context.Context
	random       *rand.PCG
	tell         event.Observer // nil if nobody traces
	steps, limit uint64
}

// goesOn reports whether there is reason and leave for another step.
// The limit is in steps, not time, so that a seed gives one outcome everywhere.
func (s *search) goesOn() bool { return s.Energy > 0 && s.steps < s.limit && s.ctx.Err() == nil }

// shuffle makes the board a random one.
func (s *search) shuffle() {
	cols := slices.Clone(s.Cols)
	for i := range cols {
		j := s.pick(i + 1)
		cols[i], cols[j] = cols[j], cols[i]
	}
	s.Set(cols)
}

func (s *search) startAfresh(why string) {
	s.shuffle()
	if s.tell != nil {
		s.tell(s.SetEvent(why))
	}
}

// pick returns a random number below n.
func (s *search) pick(n int) int {
	high, _ := bits.Mul64(s.random.Uint64(), uint64(n))
	return int(high)
}

// partner returns a random queen other than i.
func (s *search) partner(i int) int {
	j := s.pick(len(s.Rows) - 1)
	if j >= i {
		j++
	}
	return j
}

// happens returns true with some chance.
func (s *search) happens(chance float64) bool { return float64(s.random.Uint64()>>11) < chance*(1<<53) }

// swap makes and tells one. Any remark ends its reason.
func (s *search) swap(i, j int, remark string) {
	if s.tell != nil {
		s.tell(s.SwapEvent(i, j, remark))
	}
	s.Swap(i, j)
}
