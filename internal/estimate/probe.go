package estimate

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/parallel"
	"github.com/nqueens/nqueens/internal/remainder"
)

// A Value is an estimate and its 95% interval, by the normal approximation.
type Value struct{ Mean, Low, High float64 }

// A tally gathers independent unbiased samples.
type tally struct{ count, sum, squares float64 }

func (t *tally) add(x float64) { t.merge(tally{1, x, x * x}) }

func (t *tally) merge(other tally) {
	*t = tally{t.count + other.count, t.sum + other.sum, t.squares + other.squares}
}

func (t tally) mean() float64 { return t.sum / t.count }

func (t tally) variance() float64 { return max(t.squares-t.sum*t.mean(), 0) / max(t.count-1, 1) }

func (t tally) value() Value {
	mean, margin := t.mean(), 1.96*math.Sqrt(t.variance()/t.count)
	return Value{mean, max(mean-margin, 0), mean + margin}
}

// A Tree is the size of the search that fills the empty rows in order.
type Tree struct {
	Nodes, Solutions Value
	// Hits is how many of the Probes reached a solution. With few, Solutions is not to be trusted.
	Probes, Hits int
}

// Probe estimates the tree by Knuth's method (1975): a probe follows random
// squares down from the root, and takes each node on its way to stand for as
// many as the product of the choices above it. At most 64 queens may be left.
func Probe(ctx context.Context, p board.Problem, probes int, seed uint64, workers int, progress func(done float64)) (Tree, error) {
	const perChunk = 1 << 14
	g := remainder.Of(p)
	attacks := attackTable(g)
	var all chunk
	err := parallel.Map(ctx, workers, (probes+perChunk-1)/perChunk, func(_ context.Context, i int) (chunk, error) {
		c := chunk{random: *rand.NewPCG(seed, uint64(i))}
		for range min(perChunk, probes-i*perChunk) {
			c.probe(g.Masks(), attacks)
		}
		return c, nil
	}, func(c chunk) bool {
		all.nodes.merge(c.nodes)
		all.solutions.merge(c.solutions)
		all.hits += c.hits
		progress(all.nodes.count / float64(probes))
		return true
	})
	return Tree{all.nodes.value(), all.solutions.value(), probes, all.hits}, err
}

// attackTable has, at [i][above][j], the squares of row i that a queen on (above, j) attacks.
func attackTable(g *remainder.Grid) [][][remainder.MaxMask]uint64 {
	table := make([][][remainder.MaxMask]uint64, g.Left())
	for i := range table {
		table[i] = make([][remainder.MaxMask]uint64, i)
		for above := range i {
			for j := range g.Cols {
				for k := range g.Cols {
					if g.Square(above, j).Attacks(g.Square(i, k)) {
						table[i][above][j] |= 1 << k
					}
				}
			}
		}
	}
	return table
}

type chunk struct {
	random           rand.PCG
	hits             int
	nodes, solutions tally
}

func (c *chunk) probe(rows []uint64, attacks [][][remainder.MaxMask]uint64) {
	var queens [remainder.MaxMask]uint8
	weight, nodes := 1.0, 1.0
	for i, open := range rows {
		for above := range attacks[i] {
			open &^= attacks[i][above][queens[above%remainder.MaxMask]%remainder.MaxMask]
		}
		choices := uint64(bits.OnesCount64(open))
		if weight *= float64(choices); choices == 0 {
			break
		}
		nodes += weight
		for skip, _ := bits.Mul64(c.random.Uint64(), choices); skip > 0; skip-- {
			open &= open - 1
		}
		queens[i] = uint8(bits.TrailingZeros64(open))
	}
	c.nodes.add(nodes)
	if c.solutions.add(weight); weight > 0 {
		c.hits++
	}
}
