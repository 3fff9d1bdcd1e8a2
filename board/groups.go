package board

import (
	"iter"
	"slices"
)

// A Group is some squares of which at most one has a queen.
type Group struct {
	// Members are indices into the squares that were given to [Problem.Groups], in ascending order.
	Members []int
	// Exact says that one of them must have a queen. With no Members, there is then no solution.
	Exact bool
	// Lines and Number say which line it is. Lines is nil for a block of 2×2 squares under a king, and for the two ends of another leap.
	Lines  *Lines
	Number int
}

// Groups states the rule for some distinct squares, as models for solvers need it: two of them attack each other just if
// they share a group. They should be all those where a queen may still go, for a line with no given queen is Exact if its kind is.
// Lines come first, in the order of [Rule.Lines]. A group that says nothing is left out.
func (p Problem) Groups(squares []Square) iter.Seq[Group] {
	return func(yield func(Group) bool) {
		for _, kind := range p.Rule.Lines(p.N) {
			for g := range p.groupsOn(&kind, squares) {
				if (g.Exact || len(g.Members) > 1) && !yield(g) {
					return
				}
			}
		}
		p.groupsOfLeaps(squares)(yield)
	}
}

func (p Problem) groupsOn(kind *Lines, squares []Square) iter.Seq[Group] {
	members, isTaken := map[int][]int{}, map[int]bool{}
	for i, s := range squares {
		members[kind.Of(s)] = append(members[kind.Of(s)], i)
	}
	for _, q := range p.Queens {
		isTaken[kind.Of(q)] = true
	}
	return func(yield func(Group) bool) {
		for number := range kind.Count {
			if !yield(Group{members[number], kind.Exact && !isTaken[number], kind, number}) {
				return
			}
		}
	}
}

func (p Problem) groupsOfLeaps(squares []Square) iter.Seq[Group] {
	return func(yield func(Group) bool) {
		leaps := p.Rule.Leaps(p.N)
		if leaps == nil {
			return
		}
		index := make(map[Square]int, len(squares))
		for i, s := range squares {
			index[s] = i
		}
		blocks := map[Square]bool{} // by their top left squares
		for i, s := range squares {
			for _, m := range leaps {
				target, _ := p.Rule.Step(s, m, p.N)
				back, _ := p.Rule.Step(s, m.Back(), p.N)
				other, isOpen := index[target]
				if !isOpen || target == back && other < i {
					continue
				}
				ends := []Square{s, target}
				if m.String() == "king" {
					corner := Square{s.Row, s.Col}
					if m.Across < 0 {
						corner.Col = target.Col
					}
					if blocks[corner] {
						continue
					}
					blocks[corner], ends = true, append(ends, Square{s.Row, target.Col}, Square{target.Row, s.Col})
				}
				if !yield(Group{Members: indicesOf(ends, index)}) {
					return
				}
			}
		}
	}
}

func indicesOf(squares []Square, index map[Square]int) (indices []int) {
	for _, s := range squares {
		if i, isThere := index[s]; isThere {
			indices = append(indices, i)
		}
	}
	slices.Sort(indices)
	return indices
}
