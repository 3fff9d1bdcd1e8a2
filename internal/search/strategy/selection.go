package strategy

import (
	"math/big"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/search/split"
)

// A Selection says which of a problem's solutions are wanted, and how symmetry saves work on them.
// In each list of symmetries, Identity comes first.
type Selection struct {
	// A wanted board meets the Clauses, and is kept by the Turn.
	Clauses []encode.Clause
	Turn    board.Symmetry
	// Filtered says that the engine knows nothing of those two, so that its boards are tested one by one.
	Filtered bool

	// Classes are the symmetries under which only the least board is wanted.
	Classes []board.Symmetry

	// SplitBy are the symmetries by which the pieces save work, and Lex those by which the formulas do.
	SplitBy, Lex []board.Symmetry
	// CountsSymmetric says that a count has further pieces or tasks, for the boards that the turns keep.
	CountsSymmetric bool
}

// HasDemands reports whether some solutions may not be wanted, apart from their classes.
func (s Selection) HasDemands() bool { return len(s.Clauses) > 0 || s.Turn != board.Identity }

// Wants reports whether a solution meets the demands.
func (s Selection) Wants(b board.Board) bool {
	return s.Turn.Keeps(b) && !slices.ContainsFunc(s.Clauses, func(c encode.Clause) bool { return !c.Holds(b) })
}

// ByClass reports whether a board can stand for others in the answer.
func (s Selection) ByClass() bool { return len(s.Classes) > 1 }

// SymmetriesUsed returns how many save work: 1 if none.
func (s Selection) SymmetriesUsed() int { return max(len(s.SplitBy), len(s.Lex)) }

// Total turns the sums of a count into its answer: that of its boards, and that of its pieces of symmetric boards.
// By Burnside's lemma, to take each board once for each symmetry that keeps it counts every class as
// often as there are symmetries. So sums that do not divide are wrong, and it reports that.
func (s Selection) Total(p board.Problem, boards, symmetric *big.Int) (total *big.Int, isSound bool) {
	symmetries := len(s.Classes)
	if s.CountsSymmetric {
		symmetries = len(s.SplitBy)
	}
	sum := new(big.Int).Add(boards, symmetric)
	classes, rest := new(big.Int).QuoRem(sum, big.NewInt(int64(symmetries)), new(big.Int))
	if s.ByClass() {
		return classes, rest.Sign() == 0
	}
	// A symmetry that keeps no solution is a mirror, and then the boards come in pairs.
	hasMirror := len(split.Symmetric(p, s.SplitBy)) < len(s.SplitBy)-1
	isUnpaired := hasMirror && boards.Bit(0) != 0
	return new(big.Int).Set(boards), rest.Sign() == 0 && !isUnpaired
}
