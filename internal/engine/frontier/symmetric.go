package frontier

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
)

// Symmetric boards are made of orbits: a square with its images. They have far
// fewer states than all boards have, so their sweeps are plain ones, on one thread.

// orbitOf returns nil if the squares cannot all have a queen.
func orbitOf(g *remainder.Grid, attacks *remainder.Attacks, y board.Symmetry, s board.Square) (orbit []board.Square) {
	for ; !slices.Contains(orbit, s); s = y.Square(s, g.Left()) {
		isAttacked := func(t board.Square) bool { return t.Row == s.Row || attacks.In(t.Row, s.Row, s.Col)>>t.Col&1 != 0 }
		if !g.IsOpen(s.Row, s.Col) || slices.ContainsFunc(orbit, isAttacked) {
			return nil
		}
		orbit = append(orbit, s)
	}
	return orbit
}

// openSquares has a mask for each row, or filled for a row that has its queen.
type openSquares [maxLeft]uint32

const filled = 1 << maxLeft

// place returns what is open once an orbit has its queens, and whether every row can still be filled.
func (open openSquares) place(orbit []board.Square, attacks *remainder.Attacks, left int) (_ openSquares, possible bool) {
	for _, q := range orbit {
		if open[q.Row]>>q.Col&1 == 0 {
			return open, false
		}
		open[q.Row] = filled
	}
	for row := range left {
		for i := 0; i < len(orbit) && open[row] != filled; i++ {
			open[row] &^= uint32(attacks.In(row, orbit[i].Row, orbit[i].Col))
		}
	}
	return open, !slices.Contains(open[:left], 0)
}

// countKept merges the partial boards that leave the same squares open.
func (s *byRows) countKept(ctx context.Context, j *job, y board.Symmetry) (total uint64, err error) {
	g, attacks := s.grid, s.grid.Attacks()
	var start openSquares
	for row, open := range g.Masks()[:g.Left()] {
		start[row] = uint32(open)
	}
	layer := map[openSquares]uint64{start: 1}
	for row := range g.Left() {
		var orbits [][]board.Square
		for col := range g.Left() {
			if orbit := orbitOf(g, attacks, y, board.Square{Row: row, Col: col}); orbit != nil {
				orbits = append(orbits, orbit)
			}
		}
		next := map[openSquares]uint64{}
		for open, ways := range layer {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			if open[row] == filled {
				next[open] += ways
				continue
			}
			for _, orbit := range orbits {
				if after, possible := open.place(orbit, attacks, g.Left()); possible {
					next[after] += ways
				}
			}
		}
		layer = next
		j.did(len(layer), 0)
	}
	for _, ways := range layer {
		total += ways
	}
	return total, nil
}

// countKept takes each diagonal together with its image. A state has a bit for each line together with its image.
// The symmetries of semi-queens are their own inverses, so that is about n bits.
func (s *byDiagonals) countKept(ctx context.Context, j *job, y board.Symmetry) (uint64, error) {
	g, attacks := s.grid, s.grid.Attacks()
	lineBits, all := lineBitsOf(y, g.Left())
	ways := make([]uint64, all+1)
	ways[0] = 1
	for d, squares := range s.near.squares {
		var choices []uint32
		for _, square := range squares {
			orbit := orbitOf(g, attacks, y, square)
			isEarlier := func(t board.Square) bool { return g.Rows[t.Row]+g.Cols[t.Col] < d }
			if orbit != nil && !slices.ContainsFunc(orbit, isEarlier) {
				choices = append(choices, lineBits[square.Row]|lineBits[g.Left()+square.Col])
			}
		}
		if len(choices) == 0 {
			continue
		}
		for used := int(all); used >= 0; used-- { // Downwards, so that a state is read before it changes.
			if used%(1<<16) == 0 && ctx.Err() != nil {
				return 0, ctx.Err()
			}
			for i := 0; i < len(choices) && ways[used] != 0; i++ {
				if lines := int(choices[i]); used&lines == 0 {
					ways[used|lines] += ways[used]
				}
			}
		}
		j.did(len(ways), 0)
	}
	return ways[all], nil
}

// lineBitsOf returns the bit of each row and then of each column, and all of those bits.
func lineBitsOf(y board.Symmetry, left int) (lineBits []uint32, all uint32) {
	lineBits = make([]uint32, 2*left)
	for line := range lineBits {
		if lineBits[line] != 0 {
			continue
		}
		image := y.Square(board.Square{Row: line % left, Col: line % left}, left)
		other := image.Row
		if isRow, transposes := line < left, y&board.Transpose != 0; isRow == transposes {
			other = left + image.Col
		}
		lineBits[line], lineBits[other] = all+1, all+1
		all = 2*all + 1
	}
	return lineBits, all
}
