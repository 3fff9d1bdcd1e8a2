package prover

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/proof"
)

// tooLarge returns about how many bytes a refutation would take, if that is more than the room. Otherwise it returns 0.
func (s *search) tooLarge(room float64) (size float64) {
	variables, clauses := s.formula.Clauses(func([]int32) {})
	literal := math.Ceil(math.Log10(float64(variables+1))) + 2
	formula := float64(clauses) * (2*literal + 2)
	if size = formula + literal*s.literals(); size <= room {
		return 0
	}
	// Probes overrate a search that has yet to learn which lines fail, so it first gets a moment to finish.
	const moment = 30_000_000
	if size = formula; !s.run(moment) {
		size += literal * s.literals()
	}
	if size <= room {
		return 0
	}
	return size
}

// literals estimates those of the lemmas and the boards, from random paths down the tree (Knuth, 1975).
func (s *search) literals() float64 {
	const mostProbes, mostWork = 1000, 5_000_000
	random, root, stop := rand.New(rand.NewPCG(1, 1)), s.mark(), s.work+mostWork
	sum, probes := 0.0, 0.0
	for ; probes == 0 || probes < mostProbes && s.work < stop; probes++ {
		alike, choices, alive := 1.0, 0.0, !s.hopeless
		for ; alive && len(s.queens) < s.formula.N; alive = s.settle() {
			open := slices.DeleteFunc(slices.Clone(s.formula.Lines[s.tightest()]), func(x int32) bool { return s.closed[x] })
			taken := random.IntN(len(open))
			// Each square but the last has a lemma, which is written again to delete it.
			sum, alike = sum+alike*float64(len(open)-1)*(2*choices+3), alike*float64(len(open))
			if s.place(open[taken]); taken < len(open)-1 {
				choices++
			}
		}
		if alive { // A board is listed, blocked and deleted.
			sum += alike * 2.5 * float64(s.formula.N)
		}
		s.undo(root)
	}
	return sum / probes
}

// Core takes a problem with no solution, and returns a test for the closed squares that a short search relies
// on to refute it. If that takes a long one, it relies on all.
func Core(ctx context.Context, p board.Problem) (needs func(board.Square) bool) {
	const short = 1 << 20
	if proof.Takes(p) == nil {
		s, solvable := newSearch(ctx, proof.NewFormula(p)), false
		if s.found = func([]int32) { solvable = true }; s.run(short) && !solvable {
			isUsed := func(line int) bool { return line < len(s.used) && s.used[line] }
			return func(q board.Square) bool { return slices.ContainsFunc(s.formula.AppendLines(nil, q), isUsed) }
		}
	}
	return func(board.Square) bool { return true }
}
