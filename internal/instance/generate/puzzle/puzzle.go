// Package puzzle makes region puzzles that have exactly one solution.
//
// It plants a solution and grows a region from each queen, a square at a time. A rival is any other solution on the
// squares given out so far, and between steps there is none. So a step need only look for rivals through its own square.
// All arithmetic is in whole numbers and all limits are in steps, so a seed gives the same puzzle everywhere.
package puzzle

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// MaxSize is the largest n, at which the letters run out.
const MaxSize = 26

const (
	// From this size no region is a single square, which would give its queen away, or has over half of the board.
	fairSize = 6

	maxAttempts   = 1000
	maxNodes      = 100_000_000 // of all searches for one puzzle
	repairsPerRow = 20          // in one attempt
)

// ErrGaveUp says that the steps ran out.
var ErrGaveUp = errors.New("the generator used up its steps")

// Exists reports whether there is a puzzle of size n. At n=2 and 3 some queens always touch.
func Exists(n int) bool { return n != 2 && n != 3 }

// Draw returns connected regions, named in order of first appearance. The size must be one that [Exists], from 1 to [MaxSize].
func Draw(ctx context.Context, n int, random *rand.Rand) (*board.Regions, error) {
	return drawWithin(ctx, n, random, maxNodes)
}

func drawWithin(ctx context.Context, n int, random *rand.Rand, nodesLeft int) (*board.Regions, error) {
	for attempt := 0; attempt < maxAttempts && nodesLeft > 0; attempt++ {
		g := newGrower(plant(n, random), random)
		isDone := g.fill(ctx, nodesLeft)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if isDone && (n < fairSize || slices.Max(g.sizes[:]) <= n*n/2) {
			return g.regions()
		}
		nodesLeft -= g.finder.nodes
	}
	return nil, ErrGaveUp
}

// plant shuffles the columns until no queens touch. At worst, at n=4, one shuffle in 12 succeeds.
func plant(n int, random *rand.Rand) []int {
	for {
		cols := random.Perm(n)
		touch := false
		for row := 1; row < n; row++ {
			touch = touch || cols[row] == cols[row-1]+1 || cols[row] == cols[row-1]-1
		}
		if !touch {
			return cols
		}
	}
}
