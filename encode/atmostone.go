package encode

import (
	"math"
	"math/bits"

	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"
)

// An AtMostOne adds clauses that let at most one of the literals be true. It is
// called for each line of two or more open squares: a row, a column, a diagonal, a region or the line of a rider.
//
// It is called more than once for a line, first only to measure, and from
// several goroutines. The numbers of clauses and of fresh variables must
// depend on nothing but len(lits). It must not keep or change lits. The Sink is never nil.
type AtMostOne func(s *Sink, lits []z.Lit)

// A Sink takes the clauses of an [AtMostOne] and hands out its auxiliary variables.
type Sink struct {
	to      inter.Adder // nil while measuring
	last    z.Var
	clauses int
	decided int         // fresh variables whose values follow from the squares
	began   func(group) // or nil

	units  map[z.Lit]bool // that require has written
	splits int            // units that it has written as two clauses
}

// Fresh returns the positive literal of a new variable.
func (s *Sink) Fresh() z.Lit {
	s.last++
	return s.last.Pos()
}

// Clause requires one of the literals to be true. With none, it adds three clauses over
// variables 1 and 2 that contradict each other, since some model counters misread an empty one.
func (s *Sink) Clause(lits ...z.Lit) {
	if len(lits) == 0 {
		s.Clause(z.Var(1).Pos())
		s.splitUnit(z.Var(1).Neg())
		return
	}
	s.clauses++
	if s.to == nil {
		return
	}
	for _, lit := range lits {
		s.to.Add(lit)
	}
	s.to.Add(z.LitNull)
}

func (s *Sink) fresh(count int) []z.Lit {
	lits := make([]z.Lit, count)
	for i := range lits {
		lits[i] = s.Fresh()
	}
	return lits
}

// An Encoding is an [AtMostOne] with a name. The zero value is a mix of two,
// the fastest that we know: pairwise on short lines and product on the others.
type Encoding struct {
	Name      string
	AtMostOne AtMostOne
}

// Encodings returns the six built-in encodings.
func Encodings() []Encoding {
	return []Encoding{
		{"pairwise", Pairwise}, {"sequential", Sequential}, {"binary", Binary},
		{"commander", Commander}, {"product", Product}, {"bimander", Bimander},
	}
}

// longestPairwise is the longest line that the mix encodes pairwise.
const longestPairwise = 16

func mixed(s *Sink, lits []z.Lit) {
	if len(lits) <= longestPairwise {
		Pairwise(s, lits)
	} else {
		Product(s, lits)
	}
}

// Pairwise forbids each pair: k(k-1)/2 clauses for k literals, and no variables.
func Pairwise(s *Sink, lits []z.Lit) {
	if s.to == nil { // Measuring must be quick even where the formula would never fit.
		s.clauses += len(lits) * (len(lits) - 1) / 2
		return
	}
	for i, a := range lits {
		for _, b := range lits[i+1:] {
			s.Clause(a.Not(), b.Not())
		}
	}
}

// Sequential passes "one is true so far" along the line: 3k-4 clauses and k-1
// variables (Sinz, 2005).
func Sequential(s *Sink, lits []z.Lit) {
	var before z.Lit
	for i, lit := range lits {
		if i > 0 {
			s.Clause(lit.Not(), before.Not())
		}
		if i == len(lits)-1 {
			break
		}
		soFar := s.Fresh()
		s.Clause(lit.Not(), soFar)
		if i > 0 {
			s.Clause(before.Not(), soFar)
		}
		before = soFar
	}
}

// Binary makes a true literal spell its index in ⌈log₂ k⌉ variables, with a
// clause for each literal and variable (Frisch, Peugniez, Doggett and Nightingale, 2005).
func Binary(s *Sink, lits []z.Lit) { spellGroups(s, lits, 1) }

// Bimander is pairwise within groups of two, and binary among the m groups:
// ⌊k/2⌋ + k⌈log₂ m⌉ clauses and ⌈log₂ m⌉ variables (Nguyen and Mai, 2015).
func Bimander(s *Sink, lits []z.Lit) { spellGroups(s, lits, 2) }

func spellGroups(s *Sink, lits []z.Lit, size int) {
	if len(lits) < 2 {
		return
	}
	digits := s.fresh(bits.Len(uint((len(lits) - 1) / size)))
	for i, lit := range lits {
		group := i / size
		if i%size == 0 {
			Pairwise(s, lits[i:min(i+size, len(lits))])
		}
		for place, digit := range digits {
			if group>>place&1 == 0 {
				digit = digit.Not()
			}
			s.Clause(lit.Not(), digit)
		}
	}
}

// Commander gives each group of three a variable that is true just when one of
// the group is, and repeats on those: about 3.5k clauses and k/2 variables
// (Klieber and Kwon, 2007). Like Pairwise, it has one model for each board.
func Commander(s *Sink, lits []z.Lit) {
	const size = 3
	for len(lits) > size {
		var commanders []z.Lit
		for ; len(lits) > 1; lits = lits[min(size, len(lits)):] {
			group, commander := lits[:min(size, len(lits))], s.Fresh()
			Pairwise(s, group)
			for _, lit := range group {
				s.Clause(lit.Not(), commander)
			}
			s.Clause(append([]z.Lit{commander.Not()}, group...)...)
			commanders = append(commanders, commander)
			s.decided++
		}
		lits = append(commanders, lits...) // A lone literal commands itself.
	}
	Pairwise(s, lits)
}

// Product lays the literals out on a p×q grid, p = ⌈√k⌉, and allows one of its
// rows and one of its columns: 2k + p(p-1)/2 + q(q-1)/2 clauses and p+q
// variables (Chen, 2010, one level).
func Product(s *Sink, lits []z.Lit) {
	if len(lits) < 2 {
		return
	}
	p := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	q := (len(lits) + p - 1) / p
	rows, cols := s.fresh(p), s.fresh(q)
	for i, lit := range lits {
		s.Clause(lit.Not(), rows[i/q])
		s.Clause(lit.Not(), cols[i%q])
	}
	Pairwise(s, rows)
	Pairwise(s, cols)
}
