package board

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// Faults yields every reason why the queens are not a solution of p: their
// number, a queen off the board or on a square that is ruled out, each pair
// that attacks, each given queen that is missing, and each clause that fails.
func (p Problem) Faults(queens []Square) iter.Seq[error] {
	return func(yield func(error) bool) {
		distinct := sortedBy(queens, func(s Square) int { return s.Row })
		if len(distinct) != p.N && !yield(fmt.Errorf("the number of queens is %d, not %d", len(distinct), p.N)) {
			return
		}
		for fault := range p.misplaced(distinct) {
			if !yield(fault) {
				return
			}
		}
		hasQueen := func(s Square) bool {
			_, found := slices.BinarySearchFunc(distinct, s, compareSquares)
			return found
		}
		for _, given := range p.Queens {
			if !hasQueen(given) && !yield(fmt.Errorf("the given queen %v is missing", given)) {
				return
			}
		}
		for i, c := range p.Clauses {
			if !c.holdsIf(hasQueen) && !yield(fmt.Errorf("clause %d does not hold: it wants %s", i+1, c.wish())) {
				return
			}
		}
	}
}

// misplaced yields the faults that no further queen could mend.
func (p Problem) misplaced(queens []Square) iter.Seq[error] {
	return func(yield func(error) bool) {
		out := p.ruledOut()
		for _, q := range queens {
			if fault := out.fault(q); fault != nil && !yield(fault) {
				return
			}
		}
		for a := range p.AttacksAmong(queens) {
			if !yield(a) {
				return
			}
		}
	}
}

// An Attack is two queens that break the rule. It is one kind of the errors from [Problem.Faults].
type Attack struct {
	From, To Square
	// Move leads from one to the other, or is the zero value if they share a row, a column or a region.
	Move Move
	// How says it in words, as in "along row 3" or "by a knight's move".
	How string
	// InRegion says that they share a region.
	InRegion bool
}

func (a Attack) Error() string {
	switch {
	case a.InRegion:
		return fmt.Sprintf("%v and %v are two queens %s", a.From, a.To, a.How)
	case a.Move.String() == "king":
		return fmt.Sprintf("%v and %v touch, and so attack each other %s", a.From, a.To, a.How)
	}
	return fmt.Sprintf("%v and %v attack each other %s", a.From, a.To, a.How)
}

// AttacksAmong yields each two queens that share a line, and then those that are a leap apart.
func (p Problem) AttacksAmong(queens []Square) iter.Seq[Attack] {
	return func(yield func(Attack) bool) {
		if !p.Rule.Classic() { // Its lines end at the edge.
			if p.Validate() != nil {
				return
			}
			queens = slices.DeleteFunc(slices.Clone(queens), func(q Square) bool { return !q.On(p.N) })
		}
		for _, kind := range p.Rule.Lines(p.N) {
			sorted := sortedBy(queens, kind.Of)
			for i, q := range sorted {
				for j := i + 1; j < len(sorted) && kind.Of(sorted[j]) == kind.Of(q); j++ {
					if !yield(p.attackOn(kind, q, sorted[j])) {
						return
					}
				}
			}
		}
		p.leapsAmong(queens)(yield)
	}
}

func (p Problem) attackOn(kind Lines, from, to Square) Attack {
	name := p.Rule.LineName(kind, kind.Of(from))
	if kind.Kind == "region" {
		return Attack{From: from, To: to, How: "in " + name, InRegion: true}
	}
	return Attack{From: from, To: to, Move: kind.Move, How: "along " + name}
}

func (p Problem) leapsAmong(queens []Square) iter.Seq[Attack] {
	return func(yield func(Attack) bool) {
		leaps := p.Rule.Leaps(p.N)
		if leaps == nil {
			return
		}
		sorted := sortedBy(queens, func(s Square) int { return s.Row })
		for _, q := range sorted {
			for _, m := range leaps {
				target, _ := p.Rule.Step(q, m, p.N)
				back, _ := p.Rule.Step(q, m.Back(), p.N)
				_, isHit := slices.BinarySearchFunc(sorted, target, compareSquares)
				if !isHit || target == back && compareSquares(target, q) < 0 { // That pair has been told from its other end.
					continue
				}
				how := fmt.Sprintf("by a %v's move", m)
				if target != (Square{q.Row + m.Down, q.Col + m.Across}) {
					how += " around the torus"
				}
				if !yield(Attack{From: q, To: target, Move: m, How: how}) {
					return
				}
			}
		}
	}
}

func (r ruledOut) fault(queen Square) error {
	if !queen.On(r.n) {
		return fmt.Errorf("the queen %v is off the board", queen)
	}
	if r.blocked[queen] {
		return fmt.Errorf("square %v has a queen and is blocked", queen)
	}
	for _, d := range queen.Diagonals(r.n) {
		if r.diagonals[d] {
			return fmt.Errorf("square %v has a queen and is on the excluded %v", queen, d)
		}
	}
	return nil
}

// sortedBy returns the distinct squares in the order of their lines.
func sortedBy(squares []Square, line func(Square) int) []Square {
	sorted := slices.Clone(squares)
	slices.SortFunc(sorted, func(a, b Square) int {
		return cmp.Or(cmp.Compare(line(a), line(b)), compareSquares(a, b))
	})
	return slices.Compact(sorted)
}

func compareSquares(a, b Square) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}
