package sat

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/engine"
)

// dpll is the procedure of Davis, Logemann and Loveland ("A machine program for theorem-proving", 1962): decide a
// literal, propagate the unit clauses, and on a conflict take the opposite of the latest decision. It learns nothing.
// Propagation watches two literals of each clause (Moskewicz, Madigan, Zhao, Zhang and Malik, 2001).
//
// It decides by the formula alone: it makes true the lowest variable of the shortest clause that has only
// positive literals. With no such clause left, it makes the lowest free variable false.
type dpll struct {
	// arena has each clause as its length and then its literals, of which the first two are watched.
	arena    []z.Lit
	adding   []z.Lit
	inAdding []bool    // by literal
	watches  [][]watch // by literal
	units    []clause  // that have not been looked at, with any empty clause
	positive []clause

	isTrue     []bool // by literal
	trail      []z.Lit
	position   []int32 // of each variable that is on the trail
	levels     []int   // the position of each decision
	propagated int     // how much of the trail
	lowestFree z.Var   // or lower

	started, exhausted bool
	failed             clause // one that came after a model, and is false in it

	conflicts, decisions, propagations uint64
	narrator                           *narrator // or nil
}

// A clause is the place of its first literal in the arena.
type clause uint32

const noClause clause = 0

// A watch also has some other literal of its clause. While that is true, the clause need not be read.
type watch struct {
	clause  clause
	blocker z.Lit
}

func newDPLL(variables int) *dpll {
	literals := 2 * (variables + 1)
	return &dpll{
		inAdding: make([]bool, literals), watches: make([][]watch, literals), isTrue: make([]bool, literals),
		position: make([]int32, variables+1), lowestFree: 1,
	}
}

func (s *dpll) literals(c clause) []z.Lit { return s.arena[c:][:s.arena[c-1]] }

func (s *dpll) Value(lit z.Lit) bool { return s.isTrue[lit] }

func (s *dpll) isFalse(lit z.Lit) bool { return s.isTrue[lit.Not()] }

func (s *dpll) isFree(lit z.Lit) bool { return !s.isTrue[lit] && !s.isFalse(lit) }

// Add takes any clauses before the search. After each model it takes one, which must be false in that model.
func (s *dpll) Add(lit z.Lit) {
	if lit != z.LitNull {
		if !s.inAdding[lit] {
			s.inAdding[lit], s.adding = true, append(s.adding, lit)
		}
		return
	}
	c := clause(len(s.arena) + 1)
	s.arena = append(append(s.arena, z.Lit(len(s.adding))), s.adding...)
	for _, lit := range s.adding {
		s.inAdding[lit] = false
	}
	s.adding = s.adding[:0]

	lits := s.literals(c)
	switch {
	case s.started: // Its latest literals are the first to become free, so they are the ones to watch.
		slices.SortFunc(lits, func(a, b z.Lit) int { return int(s.position[b.Var()] - s.position[a.Var()]) })
		s.failed = c
	case len(lits) < 2:
		s.units = append(s.units, c)
	case !slices.ContainsFunc(lits, func(lit z.Lit) bool { return !lit.IsPos() }):
		s.positive = append(s.positive, c)
	}
	for i, lit := range lits[:min(len(lits), 2)] {
		s.watches[lit] = append(s.watches[lit], watch{c, lits[(i+1)%min(len(lits), 2)]})
	}
}

// solve goes on from the last model, if there was one.
func (s *dpll) solve(ctx context.Context) (bool, error) {
	if len(s.arena) > math.MaxInt32 {
		return false, errTooManyLiterals
	}
	if !s.started {
		s.start()
	} else if s.failed != noClause {
		s.leaveModel()
	}
	for !s.exhausted {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if c := s.propagate(); c != noClause {
			s.conflict(c)
			s.backtrack()
			continue
		}
		lit, from := s.choose()
		if lit == z.LitNull {
			return true, nil
		}
		s.decisions++
		s.levels = append(s.levels, len(s.trail))
		s.assign(lit)
		s.narrator.decided(lit, from)
	}
	return false, nil
}

func (s *dpll) start() {
	s.started = true
	s.narrator.started()
	for _, c := range s.units {
		lits := s.literals(c)
		if len(lits) == 0 || s.isFalse(lits[0]) {
			s.conflict(c)
			s.exhausted = true
			return
		}
		if s.isFree(lits[0]) {
			s.assign(lits[0])
			s.narrator.forced(lits[0], c)
		}
	}
}

// leaveModel backtracks from the level at which the new clause became false. Later decisions cannot mend it.
func (s *dpll) leaveModel() {
	s.narrator.blocked(s.failed)
	latest := -1
	if lits := s.literals(s.failed); len(lits) > 0 {
		latest = int(s.position[lits[0].Var()])
	}
	for len(s.levels) > 0 && s.levels[len(s.levels)-1] > latest {
		s.undo()
	}
	s.failed = noClause
	s.backtrack()
}

func (s *dpll) assign(lit z.Lit) {
	s.isTrue[lit], s.position[lit.Var()] = true, int32(len(s.trail))
	s.trail = append(s.trail, lit)
}

// propagate returns a clause that has become false, if any.
func (s *dpll) propagate() clause {
	for s.propagated < len(s.trail) {
		lit := s.trail[s.propagated]
		s.propagated++
		s.propagations++
		if c := s.visitWatches(lit.Not()); c != noClause {
			return c
		}
	}
	return noClause
}

// visitWatches finds each clause that watches a false literal another to watch. Failing that, it is a unit or false.
func (s *dpll) visitWatches(falsified z.Lit) clause {
	watches := s.watches[falsified]
	kept := watches[:0]
	for i, w := range watches {
		if s.isTrue[w.blocker] {
			kept = append(kept, w)
			continue
		}
		lits := s.literals(w.clause)
		if len(lits) > 1 && lits[0] == falsified {
			lits[0], lits[1] = lits[1], lits[0]
		}
		other := lits[0]
		if !s.isTrue[other] && s.rewatch(w.clause, lits) {
			continue
		}
		kept = append(kept, watch{w.clause, other})
		if s.isFalse(other) {
			s.watches[falsified] = append(kept, watches[i+1:]...)
			return w.clause
		}
		if !s.isTrue[other] {
			s.assign(other)
			s.narrator.forced(other, w.clause)
		}
	}
	s.watches[falsified] = kept
	return noClause
}

// rewatch replaces the second literal by one that is not false, if there is one.
func (s *dpll) rewatch(c clause, lits []z.Lit) bool {
	for i := 2; i < len(lits); i++ {
		if !s.isFalse(lits[i]) {
			lits[1], lits[i] = lits[i], lits[1]
			s.watches[lits[1]] = append(s.watches[lits[1]], watch{c, lits[0]})
			return true
		}
	}
	return false
}

// choose returns the next decision and its clause, if any, or z.LitNull if every variable has a value.
func (s *dpll) choose() (decision z.Lit, from clause) {
	const shortestPossible = 2
	fewest := math.MaxInt
	for _, c := range s.positive {
		if lowest, free := s.freeIn(c, fewest); free < fewest {
			decision, from, fewest = lowest, c, free
		}
		if fewest == shortestPossible {
			break
		}
	}
	for ; from == noClause && int(s.lowestFree) < len(s.position); s.lowestFree++ {
		if lit := s.lowestFree.Neg(); s.isFree(lit) {
			return lit, noClause
		}
	}
	return decision, from
}

// freeIn counts a clause's free literals up to a limit, and finds the lowest. A true clause counts as the limit.
func (s *dpll) freeIn(c clause, limit int) (lowest z.Lit, free int) {
	lowest = math.MaxUint32
	for _, lit := range s.literals(c) {
		if s.isFalse(lit) {
			continue
		}
		free++
		if s.isTrue[lit] || free == limit {
			return z.LitNull, limit
		}
		lowest = min(lowest, lit)
	}
	return lowest, free
}

func (s *dpll) conflict(c clause) {
	s.conflicts++
	s.narrator.failed(c)
}

// backtrack takes the opposite of the latest decision, which then belongs to the level before.
func (s *dpll) backtrack() {
	if len(s.levels) == 0 {
		s.exhausted = true
		return
	}
	opposite := s.undo().Not()
	s.assign(opposite)
	s.narrator.flipped(opposite)
}

// undo closes the innermost level, and returns its decision.
func (s *dpll) undo() z.Lit {
	start := s.levels[len(s.levels)-1]
	decision := s.trail[start]
	for _, lit := range s.trail[start:] {
		s.isTrue[lit], s.lowestFree = false, min(s.lowestFree, lit.Var())
	}
	s.trail, s.levels, s.propagated = s.trail[:start], s.levels[:len(s.levels)-1], start
	s.narrator.undone(decision)
	return decision
}

func (s *dpll) close(work *engine.Solver) {
	exactly := func(count uint64) engine.Figure { return engine.Figure{Count: count, Told: true} }
	work.Add(engine.Solver{Conflicts: exactly(s.conflicts), Decisions: exactly(s.decisions), Propagations: exactly(s.propagations)})
}

var errTooManyLiterals = fmt.Errorf("%w: dpll keeps up to %d literals, with those of the blocking clauses", encode.ErrTooLarge, math.MaxInt32)
