package chain

import (
	"context"
	"math"
)

// Anneal makes about so many moves, and returns the logarithm of an estimate of the number of solutions.
//
// This is annealed importance sampling (Jarzynski, 1997; Neal, 2001). At heat 1 all k! states weigh the same, and
// each cooling changes the weight of the one that the walk is in. The estimate is unbiased however badly the chain mixes.
func (s *Space) Anneal(ctx context.Context, moves int64, seed, number uint64) float64 {
	const stageMoves, leastStages = 64, 20
	k := max(s.Left(), 1)
	sweeps := (stageMoves + k - 1) / k
	stages := max(moves/int64(sweeps*k), leastStages)
	// At the end, most of the weight is on solutions. Each stage of the last fifth gives an estimate.
	step, last := (math.Log(float64(k))+3)/float64(stages), stages/5
	w := s.start(seed, number)
	var before, since int64 // sums of energies, before the last stages and in them
	solved := 0.0
	for stage := range stages {
		if ctx.Err() != nil {
			break
		}
		isLast := stage >= stages-last
		if isLast {
			since += int64(w.energy)
		} else {
			before += int64(w.energy)
		}
		w.setHeat(math.Exp(-step * float64(stage+1)))
		for range sweeps {
			w.sweep()
		}
		if isLast && w.energy == 0 {
			solved += math.Exp(-step * float64(since))
		}
	}
	logStates, _ := math.Lgamma(float64(s.Left() + 1))
	return logStates - step*float64(before) + math.Log(solved/float64(last))
}
