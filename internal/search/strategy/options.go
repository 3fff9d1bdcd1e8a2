package strategy

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/kernel"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/proof"
)

// A Goal is the question that is asked of a problem. Experiments store these words.
type Goal string

// The goals.
const (
	Solve Goal = "solve"
	List  Goal = "all"
	Count Goal = "count"
	// Encode asks only for the formula. It has no recipe.
	Encode Goal = "encode"

	// Decide asks a member of a Portfolio whether there is a board, but not for one.
	Decide Goal = "decide"
	// Argue asks it only for a counting argument, with no search.
	Argue Goal = "argue"
)

// MaxJobs is the most threads for one answer.
const MaxJobs = 4096

// Options are what a user may ask for, as nqueens.Options describes them.
type Options struct {
	Strategy  Spec
	Jobs      int
	Seed      uint64
	Kernel    string
	Unique    bool
	Symmetry  board.Symmetry
	Check     bool
	CheckWith Spec
	AtMostOne encode.AtMostOne
	Clauses   []encode.Clause
	Proof     string
	Added
}

// Validate reports options that are wrong for any problem.
func (o Options) Validate() error {
	if o.Jobs < 0 || o.Jobs > MaxJobs {
		return fmt.Errorf("jobs must be from 1 to %d, or 0 for all cores, not %d", MaxJobs, o.Jobs)
	}
	if o.Unique && len(o.Clauses) > 0 {
		return errors.New("clauses turn symmetry off, so Unique cannot go with them")
	}
	if o.Proof != "" && (len(o.Clauses) > 0 || o.Symmetry != board.Identity) {
		return errors.New("a proof is about all the boards of a problem, and cannot go with a symmetry or clauses")
	}
	if !slices.Contains([]board.Symmetry{board.Identity, board.HalfTurn, board.QuarterTurn}, o.Symmetry) {
		return errors.New("the symmetry must be the half turn or the quarter turn")
	}
	_, errKernel := kernel.Find(o.Kernel)
	if err := o.validate(); err != nil {
		return err
	}
	spec, errSpec := o.Strategy.parse(o.Added)
	_, errCheck := o.CheckWith.parse(o.Added)
	if err := cmp.Or(errKernel, errSpec, errCheck); err != nil {
		return err
	}
	takesEncoding := spec.text.IsAuto() || spec.can.Has(SolvesCNF) && spec.sat.encoding.Name == ""
	if o.AtMostOne != nil && !takesEncoding {
		return fmt.Errorf("strategy %s leaves no place for an AtMostOne of your own", spec.text)
	}
	return nil
}

// validateFor reports what no strategy could do.
func (o Options) validateFor(p board.Problem, g Goal) error {
	if err := cmp.Or(p.Validate(), o.Validate()); err != nil {
		return err
	}
	for _, c := range o.Clauses {
		if err := c.Validate(p.N); err != nil {
			return err
		}
	}
	const maxPlainCount, maxTurned = 32, 1000
	switch {
	case o.Proof != "" && proof.Takes(p) != nil:
		return unsupportedf("%w", proof.Takes(p))
	case o.isSettledByTheorem(p):
	case o.Symmetry != board.Identity && p.N > maxTurned:
		return unsupportedf("a search for symmetric boards stops at n=%d", maxTurned)
	case g == Count && o.Symmetry == board.Identity && p.Plain() && p.N > maxPlainCount:
		return unsupportedf("counting stops at n=%d on a plain board, and n=%d would never finish", maxPlainCount, p.N)
	case g == Count && p.Left() > remainder.MaxMask && !IsSparse(p):
		return unsupportedf("counting stops at %d queens left to place unless the problem is sparse, and this one has %d", remainder.MaxMask, p.Left())
	}
	return nil
}

// ErrUnsupported is wrapped by the error for a problem that is past a limit, or that the strategy cannot take.
var ErrUnsupported = errors.New("unsupported")

func unsupportedf(format string, args ...any) error {
	return engine.Classed(fmt.Errorf(format, args...), ErrUnsupported)
}

// Threads returns how many an answer may use.
func (o Options) Threads() int { return cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)) }
