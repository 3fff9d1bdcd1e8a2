// Package identity says what a problem consists of. Whatever stores, hashes, compares or writes
// a problem gets its parts from here, so that a new field of board.Problem cannot be dropped in one place.
//
// A problem has two forms. As given, it is its [Facts], with their order and their repeats.
// [Sorted], it is the same however its givens were listed.
package identity

import (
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
)

// A Fact is one thing that a problem states.
type Fact struct {
	Kind    Kind
	Numbers []int
}

// Facts yields all that p states, as given: its size, queens, blocked squares and diagonals.
func Facts(p board.Problem) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		more := true
		state := func(kind Kind, numbers ...int) { more = more && yield(Fact{kind, numbers}) }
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
	}
}

// AddTo is the inverse of [Facts]. It reports false for an unknown kind, or the wrong count of numbers.
func (f Fact) AddTo(p *board.Problem) bool {
	switch count := len(f.Numbers); {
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
	return true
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
		return x.Kind == y.Kind && slices.Equal(x.Numbers, y.Numbers)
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
			add(" "+string(f.Kind), f.Numbers...)
		}
	}
	return key
}
