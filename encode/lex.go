package encode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
)

// Lex-leader clauses (Crawford, Ginsberg, Luks and Roy, 1996) compare a board with its image row by row.
// A fresh variable for each row is true just when the two are the same up to there, so a board keeps one model.

// maxLexLines bounds these clauses, which have about k³/2 literals for each symmetry.
const maxLexLines = 400

const lastSymmetry = board.FlipRows | board.FlipCols | board.Transpose

// A candidate is a square of a row that has its queen, or may get it.
type candidate struct {
	col    int
	square board.Square // of the board itself
	given  bool
}

// breaksSymmetry reports whether these symmetries make any clauses.
func breaksSymmetry(lex []board.Symmetry) bool {
	return slices.ContainsFunc(lex, func(y board.Symmetry) bool { return y != board.Identity })
}

func (f *Formula) checkLex() error {
	switch k := f.grid.Left(); {
	case slices.ContainsFunc(f.options.Lex, func(y board.Symmetry) bool { return y > lastSymmetry }):
		return fmt.Errorf("the symmetries %v are not all among the eight", f.options.Lex)
	case len(f.options.Lex) > 0 && k > maxLexLines:
		return fmt.Errorf("%w: lex-leader clauses stop at %d rows of variables, and it has %d", ErrTooLarge, maxLexLines, k)
	}
	return nil
}

// rowsOf returns the candidates in each row of the board's image, from the left.
func (f *Formula) rowsOf(y board.Symmetry) [][]candidate {
	n := len(f.grid.Placed)
	rows := make([][]candidate, n)
	add := func(s board.Square, given bool) {
		image := y.Square(s, n)
		rows[image.Row] = append(rows[image.Row], candidate{image.Col, s, given})
	}
	for row, col := range f.grid.Placed {
		if col >= 0 {
			add(board.Square{Row: row, Col: col}, true)
		}
	}
	for i := range f.grid.Rows {
		for j := range f.grid.Cols {
			if f.grid.IsOpen(i, j) {
				add(f.grid.Square(i, j), false)
			}
		}
	}
	for _, row := range rows {
		slices.SortFunc(row, func(a, b candidate) int { return cmp.Compare(a.col, b.col) })
	}
	return rows
}

func (f *Formula) addLex(s *Sink) {
	if len(f.options.Lex) == 0 {
		return
	}
	own := f.rowsOf(board.Identity)
	for _, y := range f.options.Lex {
		if y == board.Identity {
			continue
		}
		s.begin(group{kind: lexGroup, index: int(y)})
		l := leader{f: f, sink: s}
		for row, image := range f.rowsOf(y) {
			if !l.compare(own[row], image, row == len(own)-1) {
				break
			}
		}
	}
}

// A leader writes the clauses for one symmetry.
type leader struct {
	f    *Formula
	sink *Sink
	same z.Lit // that the rows so far are the same, or z.LitNull while that is certain
}

// compare reports whether the next rows may matter.
func (l *leader) compare(own, image []candidate, last bool) bool {
	if len(own) == 1 && len(image) == 1 && own[0].given && image[0].given && own[0].col == image[0].col {
		return true
	}
	var both [][2]candidate
	for _, theirs := range image {
		upTo, shared := slices.BinarySearchFunc(own, theirs.col, func(c candidate, col int) int { return c.col - col })
		if shared {
			both, upTo = append(both, [2]candidate{own[upTo], theirs}), upTo+1
		}
		if upTo < len(own) {
			l.clause(l.same, []candidate{theirs}, own[:upTo], z.LitNull)
		}
	}
	if last || len(both) == 0 {
		return false
	}
	next := l.sink.Fresh()
	l.sink.decided++
	if l.same != z.LitNull {
		l.sink.Clause(next.Not(), l.same)
	}
	for _, ours := range own {
		i := slices.IndexFunc(both, func(pair [2]candidate) bool { return pair[0] == ours })
		if i < 0 {
			l.clause(next, []candidate{ours}, nil, z.LitNull)
			continue
		}
		l.clause(next, both[i][:1], both[i][1:], z.LitNull)
		l.clause(l.same, slices.Compact(both[i][:]), nil, next)
	}
	l.same = next
	return true
}

// clause says that if the literal "when" and all of some queens hold, then so does one of the others or the literal "or".
func (l *leader) clause(when z.Lit, queens, others []candidate, or z.Lit) {
	if slices.ContainsFunc(others, func(c candidate) bool { return c.given || len(queens) == 1 && c.square == queens[0].square }) {
		return
	}
	lit := func(c candidate) z.Lit {
		if l.sink.to == nil { // The squares may have no numbers yet.
			return z.Var(1).Pos()
		}
		lit, _ := l.f.Lit(c.square)
		return lit
	}
	var lits []z.Lit
	if when != z.LitNull {
		lits = append(lits, when.Not())
	}
	for _, c := range queens {
		if !c.given {
			lits = append(lits, lit(c).Not())
		}
	}
	for _, c := range others {
		lits = append(lits, lit(c))
	}
	if or != z.LitNull {
		lits = append(lits, or)
	}
	l.sink.require(lits...)
}
