package backtrack

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/engine/kernel"
)

// A halfRow is a row as a join sees it. The free columns are numbered from 0.
type halfRow struct {
	open    uint32
	squares [maxBatch]kernel.Diagonals
}

type joinPlan struct {
	upper, lower []halfRow // each from the edge of the board to the cut
	shared       int       // diagonals
	halves       float64   // an estimate of what the larger side stores
}

// bestJoin turns the board so that the fewest diagonals cross the cut, which
// makes a pair of halves likeliest to fit. It reports false if r is too large.
func bestJoin(r *rows) (best joinPlan, found bool) {
	if r.count > maxJoinRows {
		return best, false
	}
	for _, side := range r.sides() {
		plan, ok := planJoin(&side)
		if ok && plan.halves <= 0.9*maxHalves && (!found || cmp.Or(plan.shared-best.shared, cmp.Compare(plan.halves, best.halves)) < 0) {
			best, found = plan, true
		}
	}
	return best, found
}

// planJoin cuts the rows into two equal halves, which beats a cut at the centre
// of the board, and gives a bit to each diagonal on which two queens could meet.
// It reports false if the diagonals do not fit in their words.
func planJoin(r *rows) (plan joinPlan, ok bool) {
	const diagonals = 4 * maxBatch
	middle := r.count / 2
	eachSquare := func(visit func(side, i, j int, through [2]int)) {
		for i, row := range r.row[:r.count] {
			for open := r.allowed[i]; open != 0; open &= open - 1 {
				col := bits.TrailingZeros32(open)
				visit(min(i/middle, 1), i, bits.OnesCount32(r.free&(1<<col-1)), [2]int{row + col, row - col + 3*maxBatch})
			}
		}
	}
	var squaresOn [2][diagonals]int
	eachSquare(func(side, _, _ int, through [2]int) {
		squaresOn[side][through[0]]++
		squaresOn[side][through[1]]++
	})

	var bit [2][diagonals]kernel.Diagonals
	var own [2]int
	for d := range diagonals {
		if squaresOn[0][d] > 0 && squaresOn[1][d] > 0 {
			bit[0][d].Shared, bit[1][d].Shared, plan.shared = 1<<plan.shared, 1<<plan.shared, plan.shared+1
			continue
		}
		for side := range 2 {
			if squaresOn[side][d] > 1 {
				bit[side][d].Own, own[side] = 1<<own[side], own[side]+1
			}
		}
	}
	if plan.shared > kernel.SharedBits || max(own[0], own[1]) > 32 {
		return plan, false
	}

	all := make([]halfRow, r.count)
	eachSquare(func(side, i, j int, through [2]int) {
		a, b := bit[side][through[0]], bit[side][through[1]]
		all[i].open |= 1 << j
		all[i].squares[j] = kernel.Diagonals{Shared: a.Shared | b.Shared, Own: a.Own | b.Own}
	})
	plan.upper, plan.lower = all[:middle], all[middle:]
	slices.Reverse(plan.lower)
	for _, half := range [][]halfRow{plan.upper, plan.lower} {
		stored := 0.5 // measured on joins of 16 and 17 rows
		for placed, row := range half[:len(half)-1] {
			stillOpen := float64(r.count-placed) / float64(r.count)
			stored *= float64(bits.OnesCount32(row.open)) * stillOpen * stillOpen
		}
		plan.halves = max(plan.halves, stored)
	}
	return plan, true
}
