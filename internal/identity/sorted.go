package identity

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Sorted is the canonical form of a problem: each list is in order, and has no repeats.
// Its JSON is stored in the manifest of a count.
type Sorted struct {
	N       int      `json:"n"`
	Queens  [][2]int `json:"queens"`
	Blocked [][2]int `json:"blocked"`
	Rising  []int    `json:"rising_diagonals"`
	Falling []int    `json:"falling_diagonals"`
	// A classic problem has none of these.
	Piece   string  `json:"piece,omitempty"`
	Torus   bool    `json:"torus,omitempty"`
	Regions []int   `json:"regions,omitempty"`
	Clauses [][]int `json:"clauses,omitempty"`
}

// Sort returns the canonical form of p.
func Sort(p board.Problem) Sorted {
	// An empty list is stored as [], and not as null.
	s := Sorted{Queens: [][2]int{}, Blocked: [][2]int{}, Rising: []int{}, Falling: []int{}}
	for f := range Facts(p) {
		switch f.Kind {
		case Size:
			s.N = f.Numbers[0]
		case Queen:
			s.Queens = append(s.Queens, [2]int(f.Numbers))
		case Block:
			s.Blocked = append(s.Blocked, [2]int(f.Numbers))
		case Rising:
			s.Rising = append(s.Rising, f.Numbers[0])
		case Falling:
			s.Falling = append(s.Falling, f.Numbers[0])
		case Piece:
			s.Piece = f.Word
		case Torus:
			s.Torus = true
		case Regions:
			s.Regions = f.Numbers
		case Clause:
			s.Clauses = append(s.Clauses, sortIndices(f.Numbers))
		}
	}
	s.Queens, s.Blocked = sortSquares(s.Queens), sortSquares(s.Blocked)
	s.Rising, s.Falling = sortIndices(s.Rising), sortIndices(s.Falling)
	slices.SortFunc(s.Clauses, slices.Compare)
	s.Clauses = slices.CompactFunc(s.Clauses, slices.Equal)
	return s
}

func sortSquares(squares [][2]int) [][2]int {
	slices.SortFunc(squares, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(squares)
}

func sortIndices(indices []int) []int {
	slices.Sort(indices)
	return slices.Compact(indices)
}

// Problem returns the problem that s states, or the reason why one that was read from a file is not valid.
func (s Sorted) Problem() (p board.Problem, err error) {
	state := func(f Fact) {
		if !f.AddTo(&p) && err == nil {
			err = fmt.Errorf("its %s is not valid", f.Kind)
		}
	}
	add := func(kind Kind, numbers ...int) { state(Fact{Kind: kind, Numbers: numbers}) }
	add(Size, s.N)
	for _, square := range s.Queens {
		add(Queen, square[:]...)
	}
	for _, square := range s.Blocked {
		add(Block, square[:]...)
	}
	for _, index := range s.Rising {
		add(Rising, index)
	}
	for _, index := range s.Falling {
		add(Falling, index)
	}
	if s.Piece != "" {
		state(Fact{Kind: Piece, Word: s.Piece})
	}
	if s.Torus {
		add(Torus)
	}
	if s.Regions != nil {
		add(Regions, s.Regions...)
	}
	for _, literals := range s.Clauses {
		add(Clause, literals...)
	}
	return p, cmp.Or(err, p.Validate())
}
