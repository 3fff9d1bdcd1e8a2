package encode

import "github.com/irifrance/gini/z"

// Some model counters misread a contradiction that is stated too plainly: sharpSAT finds
// a model for an empty clause, and drops one of two unit clauses that oppose each other.
// So our formulas have neither.

// require adds a clause that may be empty, or a unit that opposes an earlier one.
func (s *Sink) require(lits ...z.Lit) {
	switch {
	case len(lits) == 0:
		s.require(z.Var(1).Pos())
		s.require(z.Var(1).Neg())
	case len(lits) > 1 || s.to == nil:
		s.Clause(lits...)
	case s.units[lits[0].Not()]:
		s.splitUnit(lits[0])
		s.splits++
	default:
		if s.units == nil {
			s.units = map[z.Lit]bool{}
		}
		s.units[lits[0]] = true
		s.Clause(lits...)
	}
}

// splitUnit states a literal in two clauses, one for each value of variable 1 or 2.
func (s *Sink) splitUnit(lit z.Lit) {
	other := z.Var(1)
	if lit.Var() == other {
		other++
	}
	s.Clause(lit, other.Pos())
	s.Clause(lit, other.Neg())
}

// countSplits returns how many unit clauses will be split, and so take a clause more than was measured.
func (f *Formula) countSplits() int {
	o := f.options
	hasNegativeUnits := o.Full || len(o.Lex) > 0 || len(o.Clauses) > 0 || f.lines.hasEmpty()
	if !hasNegativeUnits {
		return 0
	}
	s := &Sink{to: discard{}, last: z.Var(f.squares + f.aux)}
	if f.cnf != nil {
		_ = f.addCNF(s, func() error { return nil })
	} else {
		for line, lits := range f.lines.gather(f.lits) {
			if f.lines.all[line].needsQueen {
				s.require(lits...)
			}
		}
	}
	f.addLex(s)
	f.addDemands(s)
	return s.splits
}

type discard struct{}

func (discard) Add(z.Lit) {}
