package colours

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

const (
	// A stem adds at most 2 to a count, so a bucket adds at most bucketGain.
	bucketGain = 2 * kernel.Depth
	// A cell has at most this many kinds, so the last round of buckets adds at most lastGain.
	lastGain = bucketGain * kernel.ClassLines * (kernel.ClassLines - 1) / 2
	// Once a count might have reached looseBound, the table is searched for its greatest. That may not reach countLimit.
	looseBound, countLimit = 1 << 24, 1 << 31
)

// A placer counts the placements of one colour, breadth first but a chunk at a time.
type placer struct {
	ctx context.Context
	err error
	set kernel.Set
	// unfinished says that an error may have left stems in the buckets.
	unfinished bool

	// The table that is being filled, and for whom.
	side   *side
	family int
	table  []kernel.Counts
	// No count is over most, or has gained more than held since the table was last widened.
	most, held uint64

	levels [cells.MaxSize + 1]*kernel.Placements
	// nextLook is the number of nodes at which to look at the context again.
	nodes, nextLook uint64
}

func (p *placer) fail(err error) {
	p.err, p.unfinished = cmp.Or(p.err, err), true
}

func (p *placer) look() {
	if err := p.ctx.Err(); err != nil {
		p.fail(err)
	}
	p.nextLook = p.nodes + 1<<18
}

func (p *placer) level(depth int) *kernel.Placements {
	if p.levels[depth] == nil {
		p.levels[depth] = new(kernel.Placements)
	}
	return p.levels[depth]
}

// fill counts a colour's placements with some rows on its even columns, and each member of a family on
// the odd ones. The list of seeds with that index is for those rows. It returns a bound on the counts.
func (p *placer) fill(s *side, family int, rows cells.Set, index int, table []kernel.Counts) (most uint64) {
	p.side, p.family, p.table, p.most, p.held = s, family, table, 0, 0
	clear(table)
	level, seeds := p.level(0), &s.seeds.lists[index]
	if seeds.kept {
		for start := seeds.start; start < seeds.end; start += kernel.Chunk {
			end := min(start+kernel.Chunk, seeds.end)
			copy(level.Rising[:], s.seeds.rising[start:end])
			level.Size = copy(level.Falling[:], s.seeds.falling[start:end])
			p.fromSeeds(0)
		}
	} else {
		level.Size, level.Rising[0], level.Falling[0] = 1, 0, 0
		level.SetPlaces(s.seeds.columns)
		start := len(s.seeds.rising)
		p.onEven(0, rows)
		*seeds = list{start, len(s.seeds.rising), !s.seeds.full}
	}
	if hasSeeds := !seeds.kept || seeds.start < seeds.end; hasSeeds && s.buckets != nil {
		p.finish(s.buckets.Kinds, lastGain)
		p.widen()
	}
	return p.most
}

// expand makes the next level from the chunk of this one that begins at start, and reports whether there was one.
func (p *placer) expand(depth, start int, row *kernel.Row) bool {
	from := p.levels[depth]
	if start >= from.Size || p.err != nil {
		return false
	}
	to := p.level(depth + 1)
	p.set.Expand(from, start, min(start+kernel.Chunk, from.Size), row, to)
	if p.nodes += uint64(to.Size); p.nodes > p.nextLook {
		p.look()
	}
	return true
}

// onEven lists the seeds, and goes on from them.
func (p *placer) onEven(depth int, rows cells.Set) {
	if rows == 0 {
		p.side.seeds.add(p.levels[depth])
		p.fromSeeds(depth)
		return
	}
	bit, rest := firstOf(rows)
	for start := 0; p.expand(depth, start, &p.side.rows[cells.Even][bit]); start += kernel.Chunk {
		p.onEven(depth+1, rest)
	}
}

func (p *placer) fromSeeds(depth int) {
	if p.side.buckets == nil {
		p.withoutPairs(p.levels[depth])
		return
	}
	p.levels[depth].SetPlaces(p.side.all)
	p.onOdd(depth, p.side.families[p.family].Base)
}

// onOdd lists the stems, and deals them into their buckets.
func (p *placer) onOdd(depth int, rows cells.Set) {
	if rows == 0 {
		stems, buckets := p.levels[depth], p.side.buckets
		for i := p.set.Deal(stems, 0, buckets); i < stems.Size; i = p.set.Deal(stems, i+1, buckets) {
			p.finish(buckets.KindOf(stems.Place[i]), bucketGain)
		}
		return
	}
	bit, rest := firstOf(rows)
	for start := 0; p.expand(depth, start, &p.side.rows[cells.Odd][bit]); start += kernel.Chunk {
		p.onOdd(depth+1, rest)
	}
}

// finish empties some buckets, which add at most gain to any count.
func (p *placer) finish(kinds []kernel.Kind, gain uint64) {
	if p.held+gain > kernel.MostHeld {
		p.widen()
	}
	p.held += gain
	p.set.Complete(p.side.buckets, kinds, &p.side.endings[p.family], p.table)
}

func (p *placer) widen() {
	p.set.Widen(p.side.buckets, p.table)
	p.most, p.held = p.most+p.held, 0
	if p.most < looseBound {
		return
	}
	p.most = 0
	for i := range p.table {
		for _, count := range &p.table[i] {
			p.most = max(p.most, uint64(count))
		}
	}
	if p.most >= countLimit {
		p.fail(engine.ErrOverflow)
	}
}

// withoutPairs is for a colour with at most one queen on the odd columns. It has at most two seeds, too.
func (p *placer) withoutPairs(seeds *kernel.Placements) {
	s := p.side
	p.most += uint64(seeds.Size)
	for lane, member := range s.families[p.family].Members {
		if member == 0 {
			p.table[s.cellOf[0]][lane] += uint32(seeds.Size)
			continue
		}
		row := s.rows[cells.Odd][bits.TrailingZeros32(uint32(member))]
		for i := range seeds.Size {
			for open := row.Open(s.all, seeds.Rising[i], seeds.Falling[i]); open != 0; open &= open - 1 {
				p.table[s.cellOf[open&-open]][lane]++
			}
		}
	}
}
