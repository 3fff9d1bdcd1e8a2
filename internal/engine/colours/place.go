package colours

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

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

// A run asks for a table of a colour's placements with some rows on its even columns.
type run struct {
	rows  cells.Set
	list  int // of the seeds for those rows
	table []kernel.Counts
}

// A placer counts the placements of one colour, breadth first but a chunk at a time.
type placer struct {
	ctx context.Context
	err error
	set kernel.Set
	// unfinished says that an error may have left stems in the buckets.
	unfinished bool

	// The tables that are being filled, and for whom.
	side   *side
	family int
	runs   []run
	// seeds is the depth at which those of all the runs are gathered.
	seeds int
	// No count is over most, or has gained more than held since the tables were last widened.
	most, held uint64

	levels []kernel.Placements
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

// fill does up to s.atOnce runs, with each member of a family on the odd columns. It returns a bound on the counts.
func (p *placer) fill(s *side, family int, runs []run) (most uint64) {
	p.side, p.family, p.runs, p.most, p.held = s, family, runs, 0, 0
	p.seeds = bits.OnesCount32(uint32(runs[0].rows)) + 1
	p.levels[p.seeds].Size = 0
	if s.atOnce == 1 { // Twins overwrite their tables.
		clear(runs[0].table)
	}
	hasSeeds := false
	for i, r := range runs {
		place, seeds := s.all|uint32(i)*kernel.Twin, &s.seeds.lists[r.list]
		if seeds.kept {
			p.gather(place, s.seeds.rising[seeds.start:seeds.end], s.seeds.falling[seeds.start:seeds.end])
		} else {
			root, start := &p.levels[0], len(s.seeds.rising)
			root.Size = 0
			root.Append(s.seeds.columns, []uint32{0}, []uint32{0})
			p.onEven(0, r.rows, place)
			*seeds = list{start, len(s.seeds.rising), !s.seeds.full}
		}
		hasSeeds = hasSeeds || !seeds.kept || seeds.start < seeds.end
	}
	p.fromSeeds()
	switch {
	case s.buckets == nil:
	case hasSeeds:
		p.finish(s.buckets.Kinds, lastGain)
		p.widen()
	case s.atOnce == 2:
		p.widen()
	}
	return p.most
}

// expand makes the next level from the chunk of this one that begins at start, and reports whether there was one.
func (p *placer) expand(depth, start int, row *kernel.Row) bool {
	from := &p.levels[depth]
	if start >= from.Size || p.err != nil {
		return false
	}
	to := &p.levels[depth+1]
	p.set.Expand(from, start, min(start+kernel.Chunk, from.Size), row, to)
	if p.nodes += uint64(to.Size); p.nodes > p.nextLook {
		p.look()
	}
	return true
}

// onEven lists the seeds, and gathers them with a Place.
func (p *placer) onEven(depth int, rows cells.Set, place uint32) {
	if rows == 0 {
		seeds := &p.levels[depth]
		p.side.seeds.add(seeds)
		p.gather(place, seeds.Rising[:seeds.Size], seeds.Falling[:seeds.Size])
		return
	}
	bit, rest := firstOf(rows)
	for start := 0; p.expand(depth, start, &p.side.rows[cells.Even][bit]); start += kernel.Chunk {
		p.onEven(depth+1, rest, place)
	}
}

// gather takes some seeds, and goes on from them whenever it has a chunk.
func (p *placer) gather(place uint32, rising, falling []uint32) {
	for seeds := &p.levels[p.seeds]; len(rising) > 0; {
		taken := min(len(rising), kernel.Chunk-seeds.Size)
		seeds.Append(place, rising[:taken], falling[:taken])
		rising, falling = rising[taken:], falling[taken:]
		if seeds.Size == kernel.Chunk {
			p.fromSeeds()
		}
	}
}

// fromSeeds uses up those that are gathered.
func (p *placer) fromSeeds() {
	seeds := &p.levels[p.seeds]
	if p.side.buckets == nil {
		p.withoutPairs(seeds)
	} else {
		p.onOdd(p.seeds, p.side.families[p.family].Base)
	}
	seeds.Size = 0
}

// onOdd lists the stems, and deals them into their buckets.
func (p *placer) onOdd(depth int, rows cells.Set) {
	if rows == 0 {
		stems, buckets := &p.levels[depth], p.side.buckets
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
	if s := p.side; s.atOnce == 2 {
		p.set.CompleteTwins(s.buckets, kinds, &s.endings[p.family], s.shared)
	} else {
		p.set.Complete(s.buckets, kinds, &s.endings[p.family], p.runs[0].table)
	}
}

func (p *placer) widen() {
	if s := p.side; s.atOnce == 2 {
		p.set.WidenTwins(s.shared, p.runs[0].table, p.runs[len(p.runs)-1].table, p.most > 0)
	} else {
		p.set.Widen(s.buckets, p.runs[0].table)
	}
	p.most, p.held = p.most+p.held, 0
	if p.most < looseBound {
		return
	}
	p.most = 0
	for _, r := range p.runs {
		for i := range r.table {
			p.most = max(p.most, uint64(slices.Max(r.table[i][:])))
		}
	}
	if p.most >= countLimit {
		p.fail(engine.ErrOverflow)
	}
}

// withoutPairs is for a colour with at most one queen on the odd columns. It has at most two seeds, too.
func (p *placer) withoutPairs(seeds *kernel.Placements) {
	s, table := p.side, p.runs[0].table
	p.most += uint64(seeds.Size)
	for lane, member := range s.families[p.family].Members {
		if member == 0 {
			table[s.cellOf[0]][lane] += uint32(seeds.Size)
			continue
		}
		row := s.rows[cells.Odd][bits.TrailingZeros32(uint32(member))]
		for i := range seeds.Size {
			for open := row.Open(s.all, seeds.Rising[i], seeds.Falling[i]); open != 0; open &= open - 1 {
				table[s.cellOf[open&-open]][lane]++
			}
		}
	}
}
