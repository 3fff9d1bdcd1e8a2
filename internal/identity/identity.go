// Package identity says what a problem consists of. Whatever stores, hashes, compares or writes
// a problem gets its parts from here, so that a new field of board.Problem cannot be dropped in one place.
//
// A problem has two forms. As given, it is its [Facts], with their order and their repeats.
// [Sorted], it is the same however its givens were listed.
package identity

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/board"
)

// A Kind is a sort of fact. The names are stored in the comments of CNF files.
type Kind string

// The kinds, and the numbers of each.
const (
	Size    Kind = "n"       // the number of rows
	Queen   Kind = "queen"   // row, column
	Block   Kind = "block"   // row, column
	Rising  Kind = "rising"  // the index of an excluded diagonal
	Falling Kind = "falling" // likewise

	// A classic problem has none of these.
	Piece   Kind = "piece"   // none, but its Word is the name
	Torus   Kind = "torus"   // none
	Regions Kind = "regions" // the number of each square's region, row after row
	Clause  Kind = "clause"  // its literals, in which square (r,c) is r·n+c+1
)

// A Fact is one thing that a problem states.
type Fact struct {
	Kind    Kind
	Numbers []int
	Word    string
}

// Facts yields all that p states, as given: its size, queens, blocked squares, diagonals, rule and clauses.
// The names of regions are only labels, and no part of it.
func Facts(p board.Problem) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		more := true
		state := func(kind Kind, numbers ...int) { more = more && yield(Fact{Kind: kind, Numbers: numbers}) }
		state(Size, p.N)
		for _, q := range p.Queens {
			state(Queen, q.Row, q.Col)
		}
		for _, s := range p.Blocked {
			state(Block, s.Row, s.Col)
		}
		for _, d := range p.Diagonals {
			if d.Rising {
				state(Rising, d.Index)
			} else {
				state(Falling, d.Index)
			}
		}
		if piece := p.Rule.Piece.String(); piece != (board.Piece{}).String() {
			more = more && yield(Fact{Kind: Piece, Word: piece})
		}
		if p.Rule.Torus {
			state(Torus)
		}
		if p.Rule.Regions != nil {
			state(Regions, p.Rule.Regions.Numbers()...)
		}
		for _, c := range p.Clauses {
			state(Clause, Literals(c, p.N)...)
		}
	}
}

// AddTo is the inverse of [Facts]. It reports false for an unknown kind, or one that is badly stated.
// The Size must come before Regions and a Clause.
func (f Fact) AddTo(p *board.Problem) bool {
	var err error
	switch count := len(f.Numbers); {
	case f.Kind == Piece && count == 0:
		p.Rule.Piece, err = board.ParsePiece(f.Word)
	case f.Word != "":
		return false
	case f.Kind == Torus && count == 0:
		p.Rule.Torus = true
	case f.Kind == Regions:
		p.Rule.Regions, err = board.NumberedRegions(p.N, f.Numbers)
	case f.Kind == Clause:
		var c board.Clause
		c, err = ClauseOf(f.Numbers, p.N)
		p.Clauses = append(p.Clauses, c)
	case f.Kind == Size && count == 1:
		p.N = f.Numbers[0]
	case f.Kind == Queen && count == 2:
		p.Queens = append(p.Queens, f.Square())
	case f.Kind == Block && count == 2:
		p.Blocked = append(p.Blocked, f.Square())
	case (f.Kind == Rising || f.Kind == Falling) && count == 1:
		p.Diagonals = append(p.Diagonals, f.Diagonal())
	default:
		return false
	}
	return err == nil
}

// Literals returns those of a clause on a board of size n, where square (r,c) is variable r·n+c+1.
func Literals(c board.Clause, n int) []int {
	literals := make([]int, 0, len(c.Queen)+len(c.Empty))
	for _, s := range c.Queen {
		literals = append(literals, s.Row*n+s.Col+1)
	}
	for _, s := range c.Empty {
		literals = append(literals, -(s.Row*n + s.Col + 1))
	}
	return literals
}

// ClauseOf is the inverse of [Literals].
func ClauseOf(literals []int, n int) (c board.Clause, err error) {
	for _, literal := range literals {
		index := max(literal, -literal) - 1
		if n < 1 || index < 0 || index/n >= n {
			return c, fmt.Errorf("%d is no square of a board of size %d, whose variables run from 1 to %d", literal, n, int64(n)*int64(n))
		}
		if s := (board.Square{Row: index / n, Col: index % n}); literal > 0 {
			c.Queen = append(c.Queen, s)
		} else {
			c.Empty = append(c.Empty, s)
		}
	}
	return c, nil
}

// Square returns that of a Queen or a Block.
func (f Fact) Square() board.Square { return board.Square{Row: f.Numbers[0], Col: f.Numbers[1]} }

// Diagonal returns that of a Rising or a Falling.
func (f Fact) Diagonal() board.Diagonal {
	return board.Diagonal{Rising: f.Kind == Rising, Index: f.Numbers[0]}
}

// WithoutGivens returns p with no queens, blocked squares or diagonals, and all else as it is.
func WithoutGivens(p board.Problem) board.Problem {
	p.Queens, p.Blocked, p.Diagonals = nil, nil, nil
	return p
}

// Equal reports whether two problems are the same as given.
func Equal(a, b board.Problem) bool {
	return slices.EqualFunc(slices.Collect(Facts(a)), slices.Collect(Facts(b)), func(x, y Fact) bool {
		return x.Kind == y.Kind && x.Word == y.Word && slices.Equal(x.Numbers, y.Numbers)
	})
}

// AppendKey appends the text by which p, as given, is hashed.
// Experiments store such hashes, so the text of a problem may never change.
func AppendKey(key []byte, p board.Problem) []byte {
	add := func(tag string, numbers ...int) {
		key = append(key, tag...)
		for _, number := range numbers {
			key = strconv.AppendInt(append(key, ' '), int64(number), 10)
		}
	}
	for f := range Facts(p) {
		switch f.Kind {
		case Size:
			add("", f.Numbers...)
		case Queen:
			add(" 0", f.Numbers...)
		case Block:
			add(" 1", f.Numbers...)
		case Rising, Falling:
			top, bottom := f.Diagonal().Ends(p.N)
			add(" 2", top.Row, top.Col, bottom.Col)
		default:
			add(" "+string(f.Kind)+f.Word, f.Numbers...)
		}
	}
	return key
}
