package conflicts

import (
	"math"
	"slices"
)

// empty is the column of a row with no queen. No leap lands there.
const empty = math.MinInt32

// A Tally is some queens, at most one in a row. It is for one goroutine.
type Tally struct {
	*Model
	cols []int32  // by row
	load []uint16 // the queens on each line
	room [4][]int
}

// NewTally returns one with the given queens.
func (m *Model) NewTally() *Tally {
	t := &Tally{Model: m, cols: make([]int32, m.n), load: make([]uint16, m.lines)}
	for i := range t.room {
		t.room[i] = make([]int, len(m.kinds))
	}
	t.Reset()
	return t
}

// Reset leaves only the given queens.
func (t *Tally) Reset() {
	clear(t.load)
	for row := range t.cols {
		t.cols[row] = empty
	}
	for _, q := range t.given {
		if t.cols[q.Row] == empty {
			t.Put(q.Row, q.Col)
		}
	}
}

// Put places a queen in an empty row, and returns the conflicts that it brings.
func (t *Tally) Put(row, col int) int {
	conflicts := t.offLines(row, col)
	for _, line := range t.linesOf(row, col, t.room[0]) {
		conflicts += int(t.load[line])
		t.load[line]++
	}
	t.cols[row] = int32(col)
	return conflicts
}

// Lift undoes the Put of a row's queen.
func (t *Tally) Lift(row int) int {
	col := int(t.cols[row])
	conflicts := t.offLines(row, col)
	for _, line := range t.linesOf(row, col, t.room[0]) {
		t.load[line]--
		conflicts += int(t.load[line])
	}
	t.cols[row] = empty
	return conflicts
}

// IsFree reports whether a queen in an empty row would bring no conflict.
func (t *Tally) IsFree(row, col int) bool {
	for _, line := range t.linesOf(row, col, t.room[0]) {
		if t.load[line] > 0 {
			return false
		}
	}
	return t.offLines(row, col) == 0
}

// offLines counts the conflicts of a square by leaps and by excluded diagonals.
func (t *Tally) offLines(row, col int) int {
	conflicts := t.exclusions(row, col)
	for _, leap := range t.leaps {
		if r, c := t.land(row, col, leap); uint(r) < uint(len(t.cols)) && int(t.cols[r]) == c {
			conflicts++
		}
	}
	return conflicts
}

// Rise returns the conflicts that a Swap of two different rows would add.
func (t *Tally) Rise(a, b int) (rise int) {
	colA, colB := int(t.cols[a]), int(t.cols[b])
	oldA, oldB := t.linesOf(a, colA, t.room[0]), t.linesOf(b, colB, t.room[1])
	newA, newB := t.linesOf(a, colB, t.room[2]), t.linesOf(b, colA, t.room[3])
	for k := range oldA {
		fromA, fromB, toA, toB := oldA[k], oldB[k], newA[k], newB[k]
		rise += 2 + int(t.load[toA]) + int(t.load[toB]) - int(t.load[fromA]) - int(t.load[fromB])
		rise += same(fromA, fromB) + same(toA, toB)
		rise -= same(toA, fromA) + same(toA, fromB) + same(toB, fromA) + same(toB, fromB)
	}
	if t.leaps == nil && t.excluded == nil {
		return rise
	}
	// The queens leave and come one at a time, so that a leap between the two counts once.
	rise -= t.offLines(a, colA)
	t.cols[a] = empty
	rise += t.offLines(b, colA) - t.offLines(b, colB)
	t.cols[b] = int32(colA)
	rise += t.offLines(a, colB)
	t.cols[a], t.cols[b] = int32(colA), int32(colB)
	return rise
}

func same(a, b int) int {
	if a == b {
		return 1
	}
	return 0
}

// Swap exchanges the columns of two different rows.
func (t *Tally) Swap(a, b int) {
	colA, colB := int(t.cols[a]), int(t.cols[b])
	t.Lift(a)
	t.Lift(b)
	t.Put(a, colB)
	t.Put(b, colA)
}

// Attack reports whether the queens of two different rows attack each other.
func (t *Tally) Attack(a, b int) bool {
	colA, colB := int(t.cols[a]), int(t.cols[b])
	for _, leap := range t.leaps {
		if r, c := t.land(a, colA, leap); r == b && c == colB {
			return true
		}
	}
	linesA, linesB := t.linesOf(a, colA, t.room[0]), t.linesOf(b, colB, t.room[1])
	return slices.ContainsFunc(linesA, func(line int) bool { return slices.Contains(linesB, line) })
}
