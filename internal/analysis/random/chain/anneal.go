package chain

import (
	"context"
	"math"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// Anneal makes about so many moves, and returns the logarithm of an estimate of the number of solutions.
// It passes to met the solutions on which its stages end.
//
// This is annealed importance sampling (Jarzynski, 1997; Neal, 2001). At heat 1 all k! states weigh the same, and
// each cooling changes the weight of the one that the walk is in. The estimate is unbiased however badly the chain mixes.
func (s *Space) Anneal(ctx context.Context, moves int64, seed, number uint64, met func(board.Board)) float64 {
	const stageMoves, leastStages = 48, 20
	k := max(s.Left(), 1)
	sweeps := (stageMoves + k - 1) / k
	stages := max(moves/int64(sweeps*k), leastStages)
	// At the end, most of the weight is on solutions. Each stage of the last sixth gives an estimate.
	coldest, last := math.Log(float64(k))+3, stages/6
	w := s.start(seed, number)
	var lastMet []int32                     // A cold walk stays on one solution for many stages.
	var cold, before, since, solved float64 // cold is -ln(heat); before the last stages and since, the weight's logarithm has fallen so far
	for stage := int64(0); stage < stages && ctx.Err() == nil; stage++ {
		// Cooling is slowest in the middle: hot moves are dear, and at the end little is left to learn.
		t := float64(stage+1) / float64(stages)
		next := coldest * t * (1 + (1-t)*(0.8-1.2*t))
		isLast, fall := stage >= stages-last, (next-cold)*float64(w.energy)
		if cold = next; isLast {
			since += fall
		} else {
			before += fall
		}
		w.setHeat(math.Exp(-cold))
		for range sweeps {
			w.sweep()
		}
		if !w.isSolved() {
			continue
		}
		if lastMet == nil || !slices.Equal(lastMet, w.cols) {
			lastMet = append(lastMet[:0], w.cols...)
			met(w.board())
		}
		if isLast {
			solved += math.Exp(-since)
		}
	}
	logStates, _ := math.Lgamma(float64(s.Left() + 1))
	return logStates - before + math.Log(solved/float64(last))
}
