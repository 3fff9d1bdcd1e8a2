package estimate

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/sys/parallel"
)

// A Tree is the size of the search that fills the empty rows in order, by so many probes.
type Tree struct {
	Nodes  Value
	Probes int
}

// probe estimates the tree by Knuth's method (1975): a probe follows random
// squares down from the root, and takes each node on its way to stand for as
// many as the product of the choices above it. At most 64 queens may be left.
func (e estimator) probe(ctx context.Context, amount int64) (Result, error) {
	const perChunk = 1 << 14
	const enough = 100 // hits, and samples of equal weight
	probes := int(min(amount, MostProbes))
	g := remainder.Of(e.Problem)
	attacks := attackTable(g)
	var all chunk
	hits := 0
	err := parallel.Map(ctx, e.Workers, (probes+perChunk-1)/perChunk, func(_ context.Context, i int) (chunk, error) {
		c := chunk{random: *rand.NewPCG(e.Seed, uint64(i))}
		solution := slices.Clone(g.Placed)
		for range min(perChunk, probes-i*perChunk) {
			weight := c.probe(g.Masks(), attacks)
			for i := 0; weight > 0 && i < g.Left(); i++ {
				solution[g.Rows[i]] = g.Cols[c.queens[i]]
			}
			if weight == 0 || slices.ContainsFunc(e.Problem.Clauses, func(c board.Clause) bool { return !c.Holds(solution) }) {
				c.solutions.add(0)
				continue
			}
			c.solutions.add(weight)
			c.hits = append(c.hits, keyOf(solution))
		}
		return c, nil
	}, func(c chunk) bool {
		all.nodes.merge(c.nodes)
		all.solutions.merge(c.solutions)
		hits += len(c.hits)
		e.met.addKeys(c.hits...)
		e.Progress(all.nodes.count / float64(probes))
		return true
	})
	if err != nil {
		return Result{}, err
	}
	r := Result{Trials: probes, Hits: hits, Effort: Effort{Probes: probes}, Tree: Tree{all.nodes.value(enough), probes}}
	r.Logs, r.relativeError = all.solutions.value(enough).logs(), all.solutions.relativeError()
	if hits < enough {
		r.Logs = doubted(all.solutions.mean()).logs()
	}
	return r, nil
}

// attackTable has, at [i][above][j], the squares of row i that a queen on (above, j) attacks.
func attackTable(g *remainder.Grid) [][][remainder.MaxMask]uint64 {
	table, attacks := make([][][remainder.MaxMask]uint64, g.Left()), g.Attacks()
	for i := range table {
		table[i] = make([][remainder.MaxMask]uint64, i)
		for above := range i {
			for j := range g.Cols {
				table[i][above][j] = attacks.In(i, above, j)
			}
		}
	}
	return table
}

type chunk struct {
	random           rand.PCG
	queens           [remainder.MaxMask]uint8 // of the latest probe
	hits             []key
	nodes, solutions tally
}

// probe returns how many full boards the one that it reached stands for, or 0 at a dead end.
func (c *chunk) probe(rows []uint64, attacks [][][remainder.MaxMask]uint64) float64 {
	queens := &c.queens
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
	return weight
}
