// Package frontier counts by dynamic programming. It sweeps the board, and adds up the partial boards that leave the
// same choices, so that it never visits a solution. Semi-queens are swept by diagonals, and pieces that only leap by rows.
//
// A state has a rank, so a layer of the sweep is an array of counts with no keys, whose size is known beforehand.
package frontier

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

const (
	// maxLeft keeps a set of lines in 32 bits, a total in 128, and the number of symmetric boards in 64.
	maxLeft = 30
	// maxSemiqueenSize bounds the sums of lines, and so the number of blocks.
	maxSemiqueenSize = 40
	// Garbage of over largeTables bytes is given back at once. The collector would wait until the heap had doubled.
	largeTables = 32 << 20
)

// TakesRule reports whether a rule is that of semi-queens or of a piece that only leaps, on a flat board with no regions.
func TakesRule(r board.Rule) bool {
	rides := slices.ContainsFunc(r.Piece.Moves(), func(m board.Move) bool { return m.Rides })
	return !r.Torus && r.Regions == nil && (isSemiqueen(r) || !rides)
}

func isSemiqueen(r board.Rule) bool {
	return slices.Equal(r.Piece.Moves(), []board.Move{{Down: 1, Across: -1, Rides: true}})
}

// A Cost is what a count takes: its additions roughly, and the most bytes that its tables have at one time.
type Cost struct{ Additions, Bytes float64 }

// A sweep is the plan of one count.
type sweep interface {
	cost() Cost
	count(ctx context.Context, j *job) (*big.Int, error)
	// countKept counts the boards that a symmetry of the problem keeps.
	countKept(ctx context.Context, j *job, y board.Symmetry) (uint64, error)
}

func plan(p board.Problem) (sweep, error) {
	switch left := p.Left(); {
	case !TakesRule(p.Rule):
		return nil, fmt.Errorf("the rule %v is %w by frontier", p.Rule, errors.ErrUnsupported)
	case left > maxLeft:
		return nil, fmt.Errorf("%d queens to place is %w for frontier, which takes up to %d", left, backtrack.ErrTooLarge, maxLeft)
	case !isSemiqueen(p.Rule):
		return planRows(remainder.Of(p)), nil
	case p.N > maxSemiqueenSize:
		return nil, fmt.Errorf("n=%d is %w for frontier, which takes semi-queens up to n=%d", p.N, backtrack.ErrTooLarge, maxSemiqueenSize)
	}
	return planDiagonals(remainder.Of(p)), nil
}

// CostOf returns the cost of counting a problem, or the reason why no memory would be enough.
func CostOf(p board.Problem) (Cost, error) {
	s, err := plan(p)
	if err != nil {
		return Cost{}, err
	}
	return s.cost(), nil
}

// An Engine is an engine.WholeCounter.
type Engine struct {
	// Memory returns the bytes that its tables may take.
	Memory func() uint64
	states uint64
}

// Fits reports whether the engine has the memory for a count.
func (e *Engine) Fits(c Cost) bool {
	const surely = 16 << 20 // Below this, the limit is not worth reading.
	return c.Bytes <= surely || c.Bytes <= float64(e.Memory())
}

func (e *Engine) plan(p board.Problem) (sweep, error) {
	s, err := plan(p)
	if err == nil && !e.Fits(s.cost()) {
		err = fmt.Errorf("this count is %w for frontier: its states would take %.2f GB, and there is room for %.2f GB",
			backtrack.ErrTooLarge, s.cost().Bytes/1e9, float64(e.Memory())/1e9)
	}
	return s, err
}

// Takes also refuses a problem whose states would not fit.
func (e *Engine) Takes(p board.Problem) error {
	_, err := e.plan(p)
	return err
}

// List always fails: this engine sees no boards.
func (e *Engine) List(context.Context, board.Problem, func([]board.Board) bool) error {
	return fmt.Errorf("a list is %w by frontier", errors.ErrUnsupported)
}

// Report adds the states of all layers, as nodes.
func (e *Engine) Report(sum *engine.Counters) { engine.Group(&sum.Tree).Nodes += e.states }

// Count counts a piece of a problem, on one thread.
func (e *Engine) Count(ctx context.Context, p board.Problem) (uint64, error) {
	total, err := e.CountWhole(ctx, p, board.Identity, 1, func(float64) {})
	if err != nil {
		return 0, err
	}
	if !total.IsUint64() {
		return 0, engine.ErrOverflow
	}
	return total.Uint64(), nil
}

// Work returns the additions of a count.
func (e *Engine) Work(p board.Problem) float64 {
	cost, _ := CostOf(p) // The problem has been taken.
	return cost.Additions
}

// CountWhole implements engine.WholeCounter.
func (e *Engine) CountWhole(ctx context.Context, p board.Problem, y board.Symmetry, threads int, advance func(float64)) (*big.Int, error) {
	s, err := e.plan(p)
	if err != nil {
		return nil, err
	}
	j := &job{threads: threads, advance: advance}
	defer func() { e.states += j.states }()
	if s.cost().Bytes > largeTables {
		debug.FreeOSMemory() // Those of an earlier count may still be there.
	}
	if y == board.Identity {
		return s.count(ctx, j)
	}
	kept, err := s.countKept(ctx, j, y)
	return new(big.Int).SetUint64(kept), err
}

// A job is one count as it runs.
type job struct {
	threads int
	advance func(share float64)

	mu     sync.Mutex
	states uint64
}

// did notes some states, which are a share of all the work.
func (j *job) did(states int, share float64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.states += uint64(states)
	j.advance(share)
}
