package remainder

import (
	"slices"

	"github.com/nqueens/nqueens/board"
)

// closeAttacked closes what the given queens attack under any rule, and reports false if they attack each other.
func (g *Grid) closeAttacked() bool {
	n := len(g.Placed)
	if g.Left() == n {
		return true
	}
	queens := slices.DeleteFunc(g.Placed.Queens(), func(q board.Square) bool { return q.Col < 0 })
	for _, kind := range g.rule.Lines(n)[2:] {
		taken := make([]uint64, kind.Count/64+1)
		isTaken := func(line int) bool { return taken[line/64]>>(line%64)&1 != 0 }
		for _, q := range queens {
			line := kind.Of(q)
			if isTaken(line) {
				return false
			}
			taken[line/64] |= 1 << (line % 64)
		}
		for i := range g.Rows {
			for j := range g.Cols {
				if g.IsOpen(i, j) && isTaken(kind.Of(g.Square(i, j))) {
					g.open[i*g.words+j/64] &^= 1 << (j % 64)
				}
			}
		}
	}
	var targets []board.Square
	leaps := g.rule.Leaps(n)
	for _, q := range queens {
		targets = g.appendTargets(targets, q, leaps)
	}
	return g.block(targets)
}

func (g *Grid) appendTargets(targets []board.Square, from board.Square, leaps []board.Move) []board.Square {
	for _, m := range leaps {
		for _, step := range [...]board.Move{m, m.Back()} {
			if target, isOn := g.rule.Step(from, step, len(g.Placed)); isOn {
				targets = append(targets, target)
			}
		}
	}
	return targets
}

// Rule returns that of the problem.
func (g *Grid) Rule() board.Rule { return g.rule }

// Attacks says which squares of a grid attack each other, under any rule. It is for one goroutine.
type Attacks struct {
	grid *Grid
	// The classic rule needs only the index of each of the board's columns in the grid, or -1.
	colIndex []int8
	// Any other has a table, with a mask for each row, which is filled in for a square on first use.
	table [][]uint64
	lines [][]int32 // for each kind beyond rows and columns, the line of each square
	leaps []board.Move
}

// Attacks returns those of a grid with at most MaxMask queens left.
func (g *Grid) Attacks() *Attacks {
	a, n, k := &Attacks{grid: g}, len(g.Placed), g.Left()
	if g.rule.Classic() {
		a.colIndex = slices.Repeat([]int8{-1}, n)
		for j, col := range g.Cols {
			a.colIndex[col] = int8(j)
		}
		return a
	}
	a.table, a.leaps = make([][]uint64, k*k), g.rule.Leaps(n)
	for _, kind := range g.rule.Lines(n)[2:] {
		lines := make([]int32, k*k)
		for square := range lines {
			lines[square] = int32(kind.Of(g.Square(square/k, square%k)))
		}
		a.lines = append(a.lines, lines)
	}
	return a
}

// In returns the squares of another row that a queen on (i, j) attacks, as a mask like those of [Grid.Masks]. They may be closed already.
func (a *Attacks) In(row, i, j int) uint64 {
	g := a.grid
	if a.table == nil {
		distance := g.Rows[row] - g.Rows[i]
		return 1<<j | a.bit(g.Cols[j]+distance) | a.bit(g.Cols[j]-distance)
	}
	masks := &a.table[i*g.Left()+j]
	if *masks == nil {
		*masks = a.masksOf(i, j)
	}
	return (*masks)[row]
}

// bit returns the one that a column of the board has in a mask, or 0.
func (a *Attacks) bit(col int) uint64 {
	if uint(col) >= uint(len(a.colIndex)) {
		return 0
	}
	return 1 << uint8(a.colIndex[col])
}

func (a *Attacks) masksOf(i, j int) []uint64 {
	g, k := a.grid, a.grid.Left()
	masks := slices.Repeat([]uint64{1 << j}, k)
	for _, lines := range a.lines {
		own := lines[i*k+j]
		for square, line := range lines {
			if line == own {
				masks[square/k] |= 1 << (square % k)
			}
		}
	}
	for _, target := range g.appendTargets(nil, g.Square(i, j), a.leaps) {
		row, inRows := slices.BinarySearch(g.Rows, target.Row)
		if col, inCols := slices.BinarySearch(g.Cols, target.Col); inRows && inCols {
			masks[row] |= 1 << col
		}
	}
	return masks
}
