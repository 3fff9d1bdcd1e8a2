package proof

import (
	"math"
	"slices"
)

// A literal is 2x for the variable x, and 2x+1 for its negation.
type literal int32

// A clause of three literals or more is watched by its first two.
type clause struct{ literals []literal }

type watch struct {
	other  literal // If it is true, the clause needs no look.
	clause *clause
}

// A checker holds clauses, and says what follows from them by unit propagation (Goldberg and Novikov, 2003).
//
// Lemmas in a row often start alike, so it keeps what it has assumed for one until the next differs. On the
// proof of a backtracking search that makes its work the search's own, as hints would. It is sound
// however it backtracks: every literal on the trail follows from clauses that were added and from the assumptions.
type checker struct {
	isTrue  []bool      // for each literal
	level   []int32     // for each literal that is true, the assumptions that it rests on
	implies [][]literal // for each literal, by the clauses of two, which are never deleted
	watches [][]watch   // for each literal, the clauses to look at when it turns false
	byHash  map[uint64]*clause

	trail    []literal
	assumed  []literal
	starts   []int // of each assumption's part of the trail
	conflict bool  // under all that is assumed
}

// makeRoom is for the variables up to the last.
func (c *checker) makeRoom(last int) {
	if more := 2*last + 2 - len(c.isTrue); more > 0 {
		c.isTrue, c.level = append(c.isTrue, make([]bool, more)...), append(c.level, make([]int32, more)...)
		c.implies, c.watches = append(c.implies, make([][]literal, more)...), append(c.watches, make([][]watch, more)...)
	}
}

// follows reports whether denying every literal of a lemma leads to a conflict.
func (c *checker) follows(lemma []literal) bool {
	alike := 0
	for alike < min(len(lemma), len(c.assumed)) && c.assumed[alike] == lemma[alike]^1 {
		alike++
	}
	c.backtrack(alike)
	for _, l := range lemma[alike:] {
		if c.conflict {
			break
		}
		c.assumed, c.starts = append(c.assumed, l^1), append(c.starts, len(c.trail))
		c.propagate(l ^ 1)
	}
	return c.conflict
}

// isRedundant reports whether every resolvent on the lemma's first literal follows, so that
// adding it leaves a satisfiable formula satisfiable (Järvisalo, Heule and Biere, 2012).
func (c *checker) isRedundant(lemma []literal) bool {
	if c.backtrack(0); len(lemma) == 0 || c.isTrue[lemma[0]^1] {
		return false
	}
	pivot := lemma[0]
	var others [][]literal
	for _, l := range c.implies[pivot] {
		others = append(others, []literal{l})
	}
	for l, watches := range c.watches {
		for _, w := range watches {
			if literals := w.clause.literals; literals[0] == literal(l) && slices.Contains(literals, pivot^1) {
				others = append(others, slices.DeleteFunc(slices.Clone(literals), func(l literal) bool { return l == pivot^1 }))
			}
		}
	}
	return !slices.ContainsFunc(others, func(rest []literal) bool { return !c.follows(slices.Concat(lemma, rest)) })
}

func (c *checker) backtrack(level int) {
	if level >= len(c.assumed) {
		return
	}
	for _, l := range c.trail[c.starts[level]:] {
		c.isTrue[l] = false
	}
	c.trail, c.assumed, c.starts, c.conflict = c.trail[:c.starts[level]], c.assumed[:level], c.starts[:level], false
}

// add takes a clause in, and reorders its literals.
func (c *checker) add(literals []literal) {
	if c.conflict && len(c.assumed) > 0 {
		c.backtrack(len(c.assumed) - 1)
	}
	if c.conflict || len(literals) == 0 {
		c.backtrack(0)
		c.conflict = true
		return
	}
	// The two that are not false, or else turned false last, go first.
	falseSince := func(l literal) int {
		if c.isTrue[l^1] {
			return int(c.level[l^1])
		}
		return math.MaxInt
	}
	for first := range min(2, len(literals)) {
		for i := first + 1; i < len(literals); i++ {
			if falseSince(literals[i]) > falseSince(literals[first]) {
				literals[first], literals[i] = literals[i], literals[first]
			}
		}
	}
	unitFrom := 0
	if len(literals) > 1 {
		c.attach(literals)
		unitFrom = falseSince(literals[1])
	}
	if unitFrom < math.MaxInt {
		c.backtrack(unitFrom)
		c.propagate(literals[0])
	}
}

func (c *checker) attach(literals []literal) {
	a, b := literals[0], literals[1]
	if len(literals) == 2 {
		c.implies[a^1], c.implies[b^1] = append(c.implies[a^1], b), append(c.implies[b^1], a)
		return
	}
	long := &clause{slices.Clone(literals)}
	c.watches[a], c.watches[b] = append(c.watches[a], watch{b, long}), append(c.watches[b], watch{a, long})
	c.byHash[hash(literals)] = long
}

// remove goes by the hash alone. To drop the wrong clause could only make a proof fail.
func (c *checker) remove(literals []literal) {
	key := hash(literals)
	if long := c.byHash[key]; long != nil {
		delete(c.byHash, key)
		for _, l := range long.literals[:2] {
			c.watches[l] = slices.DeleteFunc(c.watches[l], func(w watch) bool { return w.clause == long })
		}
	}
}

func hash(literals []literal) (sum uint64) {
	for _, l := range literals {
		x := uint64(l) * 0x9e3779b97f4a7c15
		sum += (x ^ x>>29) * 0xbf58476d1ce4e5b9
	}
	return sum
}

// set makes a literal true, and reports false if it cannot be.
func (c *checker) set(l literal) bool {
	if c.isTrue[l^1] {
		return false
	}
	if !c.isTrue[l] {
		c.isTrue[l], c.level[l], c.trail = true, int32(len(c.assumed)), append(c.trail, l)
	}
	return true
}

// propagate sets a literal and all that it forces, or notes a conflict.
func (c *checker) propagate(first literal) {
	next := len(c.trail)
	for c.conflict = !c.set(first); next < len(c.trail) && !c.conflict; next++ {
		l := c.trail[next]
		for _, implied := range c.implies[l] {
			if !c.isTrue[implied] && !c.set(implied) {
				c.conflict = true
				return
			}
		}
		c.conflict = len(c.watches[l^1]) > 0 && !c.visit(l^1)
	}
}

// visit finds the clauses that watch a false literal another, or else sets the one that they have left.
func (c *checker) visit(falsified literal) (consistent bool) {
	isTrue, watches := c.isTrue, c.watches[falsified]
	consistent = true
	for i := 0; i < len(watches) && consistent; i++ {
		if isTrue[watches[i].other] {
			continue
		}
		long := watches[i].clause
		literals := long.literals
		if literals[0] == falsified {
			literals[0], literals[1] = literals[1], falsified
		}
		if watches[i].other = literals[0]; isTrue[literals[0]] {
			continue
		}
		spare := 2
		for spare < len(literals) && isTrue[literals[spare]^1] {
			spare++
		}
		if spare == len(literals) {
			consistent = c.set(literals[0])
			continue
		}
		literals[1], literals[spare] = literals[spare], falsified
		c.watches[literals[1]] = append(c.watches[literals[1]], watches[i])
		watches[i], watches = watches[len(watches)-1], watches[:len(watches)-1]
		i--
	}
	c.watches[falsified] = watches
	return consistent
}
