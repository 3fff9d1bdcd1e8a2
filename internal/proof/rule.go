package proof

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// A Family divides the board into lines that have at most one queen each: the regions, or those along which a move rides.
type Family struct {
	// Move is the zero value for the regions.
	Move board.Move
	// Of has the line of each square, in board order. Lines are numbered as they first appear.
	Of    []int32
	Count int
	// Exact says that there are n lines. The n queens then leave none of them empty.
	Exact bool
}

// Families returns those of a rule beside the rows and the columns, the exact ones first. It finds them by
// taking the steps of the plain definition, and not from the arithmetic by which the engines number lines.
func Families(p board.Problem) []Family {
	var exact, others []Family
	if p.Rule.Regions != nil {
		regions := Family{Count: p.N, Exact: true}
		for _, region := range p.Rule.Regions.Numbers() {
			regions.Of = append(regions.Of, int32(region))
		}
		exact = append(exact, regions)
	}
	for _, m := range movesOf(p.Rule) {
		if !m.Rides {
			continue
		}
		if family := ride(p, m); family.Exact {
			exact = append(exact, family)
		} else {
			others = append(others, family)
		}
	}
	return append(exact, others...)
}

// movesOf puts the moves in the order that the format fixes.
func movesOf(rule board.Rule) []board.Move {
	return slices.SortedFunc(slices.Values(rule.Piece.Moves()), func(a, b board.Move) int {
		return cmp.Or(a.Down-b.Down, a.Across-b.Across)
	})
}

// ride follows each line from its first square, until it leaves the board or comes round. A move goes down, so none is missed.
func ride(p board.Problem, m board.Move) Family {
	const unseen = -1
	n := p.N
	family := Family{Move: m, Of: slices.Repeat([]int32{unseen}, n*n)}
	for first := range family.Of {
		if family.Of[first] != unseen {
			continue
		}
		s, isOn := board.Square{Row: first / n, Col: first % n}, true
		for isOn && family.Of[s.Row*n+s.Col] == unseen {
			family.Of[s.Row*n+s.Col] = int32(family.Count)
			s, isOn = p.Rule.Step(s, m, n)
		}
		family.Count++
	}
	family.Exact = family.Count == n
	return family
}

// A ruling is a rule other than the classic one, laid out on its board.
type ruling struct {
	n        int
	rule     board.Rule
	families []Family
	leaps    []board.Move
}

func newRuling(p board.Problem) *ruling {
	leaps := slices.DeleteFunc(movesOf(p.Rule), func(m board.Move) bool { return m.Rides })
	return &ruling{p.N, p.Rule, Families(p), leaps}
}

// lines returns how many there are, and how many at the start are exact.
func (r *ruling) lines() (all, exact int) {
	all, exact = 2*r.n, 2*r.n
	for _, family := range r.families {
		all += family.Count
		if family.Exact {
			exact += family.Count
		}
	}
	return all, exact
}

// appendLines numbers the rows from 0, the columns from n, and then the lines of one family after another.
func (r *ruling) appendLines(lines []int, s board.Square) []int {
	lines = append(lines, s.Row, r.n+s.Col)
	first := 2 * r.n
	for _, family := range r.families {
		lines = append(lines, first+int(family.Of[s.Row*r.n+s.Col]))
		first += family.Count
	}
	return lines
}

// leap returns where one step leads, if that is on the board and in another row and column.
func (r *ruling) leap(from board.Square, m board.Move) (board.Square, bool) {
	to, isOn := r.rule.Step(from, m, r.n)
	return to, isOn && to.Row != from.Row && to.Col != from.Col
}

// openSquares is [OpenSquares].
func (r *ruling) openSquares(g givens) (open []board.Square) {
	all, _ := r.lines()
	queens, leapedOn := make([]int32, all), map[board.Square]bool{}
	var lines []int
	for q := range g.queens {
		lines = r.appendLines(lines[:0], q)
		for _, line := range lines {
			queens[line]++
		}
		for _, m := range r.leaps {
			for _, step := range []board.Move{m, m.Back()} {
				if target, lands := r.leap(q, step); lands {
					leapedOn[target] = true
				}
			}
		}
	}
	for i := range r.n * r.n {
		s, own := board.Square{Row: i / r.n, Col: i % r.n}, int32(0)
		if g.queens[s] {
			own = 1
		}
		lines = r.appendLines(lines[:0], s)
		isAttacked := leapedOn[s] || slices.ContainsFunc(lines, func(line int) bool { return queens[line] > own })
		if !isAttacked && !g.rulesOut(s) {
			open = append(open, s)
		}
	}
	return open
}

// leapsOnQueen reports whether a queen has a leap down to another of the board.
func (r *ruling) leapsOnQueen(queen board.Square, columns []int32) bool {
	return slices.ContainsFunc(r.leaps, func(m board.Move) bool {
		target, lands := r.leap(queen, m)
		return lands && int(columns[target.Row]) == target.Col
	})
}

// keepsRule reports whether the symmetry maps each move onto a move, and each region onto a region.
func (y symmetry) keepsRule(p board.Problem) bool {
	moves := p.Rule.Piece.Moves()
	for _, m := range moves {
		step := y.of(board.Square{Row: m.Down, Col: m.Across}, 1) // A board of size 1 turns about (0,0).
		image := board.Move{Down: step.Row, Across: step.Col, Rides: m.Rides}
		if !slices.Contains(moves, image) && !slices.Contains(moves, image.Back()) {
			return false
		}
	}
	regions, images := p.Rule.Regions, map[int]int{}
	if regions == nil {
		return true
	}
	for i, region := range regions.Numbers() {
		image := regions.Of(y.of(board.Square{Row: i / p.N, Col: i % p.N}, p.N))
		if known, isKnown := images[region]; isKnown && known != image {
			return false
		}
		images[region] = image
	}
	return true
}

// isSameRule takes no notice of the regions' names.
func isSameRule(a, b board.Rule) bool {
	sameMoves := a.Piece.String() == b.Piece.String() && a.Torus == b.Torus
	if a.Regions == nil || b.Regions == nil {
		return sameMoves && a.Regions == b.Regions
	}
	return sameMoves && slices.Equal(a.Regions.Numbers(), b.Regions.Numbers())
}
