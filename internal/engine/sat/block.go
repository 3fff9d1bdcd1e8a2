package sat

import (
	"slices"

	"github.com/irifrance/gini/inter"
	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
)

// A Blocking is a kind of clause that forbids a model.
type Blocking int

// The kinds.
const (
	Queens  Blocking = iota // one of the board's queens must go
	Squares                 // some square must change
	Model                   // some variable must change, so a board may come again
	Minimal                 // one of a few queens must go, from which the rest follow
)

// A blocker makes the clauses for one formula.
type blocker struct {
	kind    Blocking
	formula *encode.Formula
	clause  []z.Lit
	forcing forcing
}

// mayRepeat reports whether a board can come again after its clause.
func (k *blocker) mayRepeat() bool {
	if k.kind == Squares { // The board need not decide all the variables in an encoder's literals.
		return k.formula.Numbering().Literals != nil
	}
	return k.kind == Model && !k.formula.OneModelPerBoard()
}

// against returns a clause that is valid until the next call.
func (k *blocker) against(b board.Board, model inter.Model) []z.Lit {
	k.clause = k.clause[:0]
	differIn := func(v z.Var) {
		if model.Value(v.Pos()) {
			k.clause = append(k.clause, v.Neg())
		} else {
			k.clause = append(k.clause, v.Pos())
		}
	}
	forbid := func(lits []z.Lit) {
		for _, lit := range lits {
			k.clause = append(k.clause, lit.Not())
		}
	}
	switch k.kind {
	case Squares:
		for _, v := range k.formula.Numbering().Variables() {
			differIn(v)
		}
	case Model:
		for v := range z.Var(k.formula.Variables()) {
			differIn(v + 1)
		}
	case Minimal:
		k.forcing.start(b, k.formula)
		// Queens at the edges go first. Those in the middle attack more, so a clause of them cuts more off.
		for i := range b {
			row := i / 2
			if i%2 == 1 {
				row = len(b) - 1 - row
			}
			queen := board.Square{Row: row, Col: b[row]}
			if lits, ok := k.formula.Lits(queen); ok && !k.forcing.drop(queen) {
				forbid(lits)
			}
		}
	case Queens:
		for row, col := range b {
			lits, _ := k.formula.Lits(board.Square{Row: row, Col: col})
			forbid(lits)
		}
	}
	return k.clause
}

// forcing finds queens of a board that follow from the others: each in turn is the only
// square left on its row or its column. No other board has those others, so none is lost.
type forcing struct {
	formula *encode.Formula
	rule    board.Rule
	// classic is for that rule with a variable for each square. They are then looked up directly, in the inner loop of a count.
	classic bool
	lines   []board.Lines // beyond the rows and columns
	leaps   []board.Move

	standing board.Board // with -1 for a queen that is lifted
	taken    [][]bool    // for each kind of line, those of the queens that stand
	dropped  []board.Square
}

func (f *forcing) start(b board.Board, formula *encode.Formula) {
	if formula != f.formula {
		f.formula, f.rule = formula, formula.Numbering().Problem.Rule
		f.classic = f.rule.Classic() && formula.Numbering().Literals == nil
		f.lines, f.leaps = f.rule.Lines(len(b))[2:], f.rule.Leaps(len(b))
		f.taken = slices.Grow(f.taken[:0], len(f.lines))[:len(f.lines)]
	}
	f.standing, f.dropped = append(f.standing[:0], b...), f.dropped[:0]
	for i := range f.lines {
		f.taken[i] = append(f.taken[i][:0], make([]bool, f.lines[i].Count)...)
	}
	for row, col := range b {
		f.set(board.Square{Row: row, Col: col}, true)
	}
}

func (f *forcing) set(queen board.Square, stands bool) {
	for i := range f.lines {
		f.taken[i][f.lines[i].Of(queen)] = stands
	}
	f.standing[queen.Row] = -1
	if stands {
		f.standing[queen.Row] = queen.Col
	}
}

func (f *forcing) isOpen(row, col int) bool {
	square := board.Square{Row: row, Col: col}
	if f.classic {
		_, hasVariable := f.formula.Lit(square)
		return hasVariable && !f.taken[0][row+col] && !f.taken[1][row-col+len(f.standing)-1]
	}
	_, hasVariable := f.formula.Lits(square)
	return hasVariable && !f.isAttacked(square)
}

func (f *forcing) isAttacked(square board.Square) bool {
	for i := range f.lines {
		if f.taken[i][f.lines[i].Of(square)] {
			return true
		}
	}
	return slices.ContainsFunc(f.leaps, func(m board.Move) bool { return f.hitsQueen(square, m) || f.hitsQueen(square, m.Back()) })
}

func (f *forcing) hitsQueen(from board.Square, m board.Move) bool {
	to, isOn := f.rule.Step(from, m, len(f.standing))
	return isOn && f.standing[to.Row] == to.Col
}

// drop reports whether a queen can go too. One that must stay never can later, so one pass leaves a minimal set.
func (f *forcing) drop(queen board.Square) bool {
	f.set(queen, false)
	f.dropped = append(f.dropped, queen)
	// Those that went before follow once this one is back, so the others are put back only until it is forced.
	left := f.dropped
	for i := len(left) - 1; i >= 0; i-- {
		if !f.isForced(left[i], left) {
			continue
		}
		if left[i] == queen {
			f.lift(f.dropped[:len(f.dropped)-len(left)])
			return true
		}
		f.set(left[i], true)
		left[0], left[i] = left[i], left[0]
		left = left[1:]
		i = len(left)
	}
	f.lift(f.dropped[:len(f.dropped)-len(left)])
	f.set(queen, true)
	f.dropped = f.dropped[:len(f.dropped)-1]
	return false
}

func (f *forcing) lift(queens []board.Square) {
	for _, q := range queens {
		f.set(q, false)
	}
}

// isForced looks only where the rows and columns of the missing queens cross, since no other square can be open.
func (f *forcing) isForced(q board.Square, missing []board.Square) bool {
	rowHasMore, colHasMore := false, false
	for _, other := range missing {
		if other.Row == q.Row {
			continue
		}
		rowHasMore, colHasMore = rowHasMore || f.isOpen(q.Row, other.Col), colHasMore || f.isOpen(other.Row, q.Col)
		if rowHasMore && colHasMore {
			return false
		}
	}
	return true
}
