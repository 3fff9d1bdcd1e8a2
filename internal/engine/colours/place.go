package colours

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/bits"

	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/kernel"
)

type colour int

const (
	white colour = iota
	black
)

// A root is the even columns of a search, and their part of each table.
type root struct {
	index   int
	columns cells.Set
}

// A goal is the rows that a search fills on odd columns, and the table for the outcome.
type goal struct {
	rows   cells.Set
	table  *kernel.Table
	leaves uint64
}

// A placer lists the placements of one colour, breadth first but a chunk at a time.
type placer struct {
	ctx   context.Context
	err   error
	set   kernel.Set
	space *cells.Space
	// rows has each colour's squares on the columns of a parity, by the row's bit in a Set.
	rows [2][2][kernel.ClassLines]kernel.Row
	// stride is the entries of a table for one root. The index is a mask of
	// odd columns without its lowest bit, which their number decides.
	stride int

	colour colour
	roots  []root
	goals  []goal // in an order that keeps those with the same first rows together
	sum    uint64

	levels [cells.MaxSize + 1]*kernel.Placements
	leaves *kernel.Leaves
	ending kernel.Ending
	// nextLook is the number of nodes at which to look at the context again.
	nodes, nextLook uint64
}

// squeeze returns the bits of a mask that stand for the lines of one parity.
func squeeze(mask uint32, parity int) uint32 {
	mask = mask >> parity & 0x55555555
	mask = (mask | mask>>1) & 0x33333333
	mask = (mask | mask>>2) & 0x0f0f0f0f
	mask = (mask | mask>>4) & 0x00ff00ff
	return (mask | mask>>8) & 0xffff
}

func (p *placer) prepare(ctx context.Context, kernelName string, s *cells.Space) (err error) {
	if p.leaves == nil {
		p.leaves = new(kernel.Leaves)
	}
	p.ctx, p.err, p.space, p.sum = ctx, ctx.Err(), s, 0
	p.stride = max(1<<len(s.Lines[cells.Odd])/2, kernel.LeastTable)
	for colour := range 2 {
		for parity := range 2 {
			for bit, row := range s.Lines[parity^colour] {
				p.rows[colour][parity][bit] = kernel.Row{
					Allowed: squeeze(s.Open[row], parity), Rising: uint32(row+parity) / 2, Falling: uint32(parity-row+s.Problem.N-1) / 2,
				}
			}
		}
	}
	p.set, err = kernel.Find(kernelName)
	return err
}

func (p *placer) level(depth int) *kernel.Placements {
	if p.levels[depth] == nil {
		p.levels[depth] = new(kernel.Placements)
	}
	return p.levels[depth]
}

// place fills some rows on the even columns of each root, and then the rows of each goal.
func (p *placer) place(c colour, rows cells.Set) {
	if len(p.goals) == 0 {
		return
	}
	p.colour = c
	list, evens := p.level(0), len(p.space.Lines[cells.Even])
	for i, r := range p.roots {
		list.Place[i], list.Rising[i], list.Falling[i] = uint32(r.index)<<evens|squeeze(p.space.Mask(r.columns, cells.Even), cells.Even), 0, 0
	}
	list.Size = len(p.roots)
	clear(list.Place[list.Size:][:kernel.LeastTable])
	p.onEven(0, rows)
}

func firstOf(rows cells.Set) (bit int, rest cells.Set) {
	bit = bits.Len32(uint32(rows)) - 1
	return bit, rows &^ (1 << bit)
}

// chunks yields the bounds of about equal parts of a list.
func (p *placer) chunks(list *kernel.Placements) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		if p.nodes += uint64(list.Size); p.nodes > p.nextLook {
			p.err, p.nextLook = cmp.Or(p.err, p.ctx.Err()), p.nodes+1<<18
		}
		parts := max((list.Size+kernel.Chunk-1)/kernel.Chunk, 1)
		length := ((list.Size+parts-1)/parts + 15) &^ 15
		for start := 0; start < list.Size && p.err == nil && yield(start, min(start+length, list.Size)); start += length {
			continue
		}
	}
}

// onEven fills some rows from the centre outward, since central queens attack the most squares.
func (p *placer) onEven(depth int, rows cells.Set) {
	list := p.levels[depth]
	if rows == 0 {
		evens, odds := len(p.space.Lines[cells.Even]), len(p.space.Lines[cells.Odd])
		for i, place := range list.Place[:list.Size] {
			list.Place[i] = place>>evens*uint32(2*p.stride) | (1<<odds - 1)
		}
		p.onOdd(depth, p.goals, math.MaxUint32)
		return
	}
	bit, rest := firstOf(rows)
	for start, end := range p.chunks(list) {
		p.set.Expand(list, start, end, &p.rows[p.colour][cells.Even][bit], p.level(depth+1))
		p.onEven(depth+1, rest)
	}
}

// onOdd goes on from placements that have filled the goals' rows outside a mask.
func (p *placer) onOdd(depth int, goals []goal, unfilled cells.Set) {
	list, rows := p.levels[depth], &p.rows[p.colour][cells.Odd]
	var flip uint32
	if p.colour == white { // Its index is the columns that it takes, and black's those that it leaves.
		flip = 1<<len(p.space.Lines[cells.Odd]) - 1
	}
	for start, end := range p.chunks(list) {
		switch bits.OnesCount32(uint32(goals[0].rows & unfilled)) {
		case 0:
			indices := p.leaves.Index[:0]
			for _, place := range list.Place[start:end] {
				indices = append(indices, (place^flip)>>1)
			}
			p.reach(&goals[0], indices)
		case 2:
			for i := range goals {
				g := &goals[i]
				first, rest := firstOf(g.rows & unfilled)
				second, _ := firstOf(rest)
				one, other := rows[first], rows[second]
				p.ending = kernel.Ending{Rows: [2]kernel.Row{one, other}, Distance: max(one.Rising, other.Rising) - min(one.Rising, other.Rising), Flip: flip}
				p.reach(g, p.leaves.Index[:p.set.End(list, start, end, &p.ending, p.leaves)])
			}
		default:
			for rest := goals; len(rest) > 0; {
				bit, _ := firstOf(rest[0].rows & unfilled)
				alike := 1
				for alike < len(rest) && (rest[alike].rows&unfilled)>>bit == 1 {
					alike++
				}
				p.set.Expand(list, start, end, &rows[bit], p.level(depth+1))
				p.onOdd(depth+1, rest[:alike], 1<<bit-1)
				rest = rest[alike:]
			}
		}
	}
}

// reach takes the finished placements of a goal to its table.
func (p *placer) reach(g *goal, indices []uint32) {
	p.nodes += uint64(len(indices))
	var carry uint64
	if p.colour == black {
		g.table.Add(indices)
		// No entry can wrap around before the table as a whole has had so many.
		g.leaves += uint64(len(indices))
		carry = g.leaves >> 32
	} else {
		p.sum, carry = bits.Add64(p.sum, g.table.Sum(indices), 0)
	}
	if carry != 0 {
		p.err = engine.ErrOverflow
	}
}
