package encode

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// lines are those of a rule that have something to say about a grid's open squares.
// They are the lines of [board.Problem.Groups], but take no memory for a square until they are written.
type lines struct {
	grid  *remainder.Grid
	kinds []board.Lines
	all   []line // kind by kind
}

// A line has at most one queen.
type line struct {
	kind, number, length int32
	needsQueen           bool
}

// linesOf leaves out that a line needs a queen if that is redundant and the formula is lean. Only the rows then do.
func linesOf(g *remainder.Grid, kinds []board.Lines, lean bool) lines {
	l := lines{g, kinds, make([]line, 0, 6*g.Left())}
	lengths, hasEmpty := l.counters(), false
	for index, kind := range kinds {
		clear(lengths)
		for square := range g.OpenSquares() {
			lengths[kind.Of(square)]++
		}
		needsQueen := kind.Exact && (index == 0 || !lean)
		const taken = -1
		for row, col := range g.Placed {
			if needsQueen && col >= 0 {
				lengths[kind.Of(board.Square{Row: row, Col: col})] = taken
			}
		}
		if index == 0 && g.Left() > 0 && g.Placed[g.Rows[0]] >= 0 { // The givens contradict each other.
			lengths[g.Rows[0]] = 0
		}
		for number, length := range lengths[:kind.Count] {
			// One contradiction is enough.
			if length > 1 || needsQueen && (length == 1 || length == 0 && !hasEmpty) {
				l.all = append(l.all, line{int32(index), int32(number), length, needsQueen})
				hasEmpty = hasEmpty || length == 0
			}
		}
	}
	return l
}

// counters has room for the lines of any one kind.
func (l lines) counters() []int32 {
	most := 0
	for _, kind := range l.kinds {
		most = max(most, kind.Count)
	}
	return make([]int32, most)
}

func (l lines) hasEmpty() bool {
	return slices.ContainsFunc(l.all, func(line line) bool { return line.length == 0 })
}

// gather yields each line's index, and its literals, which are valid until the next.
func (l lines) gather(squares []z.Lit) iter.Seq2[int, []z.Lit] {
	return func(yield func(int, []z.Lit) bool) {
		lits, ends := make([]z.Lit, len(squares)), l.counters()
		for i, line := range l.all {
			if i == 0 || line.kind != l.all[i-1].kind {
				l.sort(l.all[i:], squares, lits, ends)
			}
			if end := ends[line.number]; !yield(i, lits[end-line.length:end:end]) {
				return
			}
		}
	}
}

// sort fills lits line by line for the kind of the first of some lines, and notes where each line ends.
func (l lines) sort(some []line, squares, lits []z.Lit, ends []int32) {
	const unwanted = -1
	for i := range ends {
		ends[i] = unwanted
	}
	total := int32(0)
	for _, line := range some {
		if line.kind != some[0].kind {
			break
		}
		ends[line.number] = total
		total += line.length
	}
	k, lineOf := l.grid.Left(), l.kinds[some[0].kind].Of
	for i := range k {
		for j, lit := range squares[i*k : (i+1)*k] {
			if lit == z.LitNull {
				continue
			}
			if end := &ends[lineOf(l.grid.Square(i, j))]; *end != unwanted {
				lits[*end] = lit
				*end++
			}
		}
	}
}

func (l lines) name(index int) string {
	rule, line := l.grid.Rule(), l.all[index]
	kind, number := l.kinds[line.kind], int(line.number)
	switch {
	case rule.Torus:
	case kind.Move == board.Move{Down: 1, Across: -1, Rides: true}:
		return fmt.Sprint("The diagonal r+c = ", number)
	case kind.Move == board.Move{Down: 1, Across: 1, Rides: true}:
		return fmt.Sprint("The diagonal r-c = ", number-len(l.grid.Placed)+1)
	}
	name := rule.LineName(kind, number)
	return strings.ToUpper(name[:1]) + name[1:]
}
