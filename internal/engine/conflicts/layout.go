package conflicts

import (
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/text"
)

// A Layout is a full board with one queen in each row and column, whose conflicts are known.
// Here a queen on a blocked square is a conflict too. Callers only read its fields.
type Layout struct {
	// Queen i stands on (Rows[i], Cols[i]). The given queens are not among them.
	Rows, Cols []int32
	// Energy is the number of conflicts, once Set has been called.
	Energy int

	tally   *Tally
	blocked [][]int32 // the sorted columns of each row; nil if there is none
}

// NewLayout takes a valid problem whose givens do not contradict each other.
func NewLayout(p board.Problem) *Layout {
	l := &Layout{tally: NewModel(p).NewTally()}
	usedRow, usedCol := make([]bool, p.N), make([]bool, p.N)
	for _, q := range p.Queens {
		usedRow[q.Row], usedCol[q.Col] = true, true
	}
	for line := range int32(p.N) {
		if !usedRow[line] {
			l.Rows = append(l.Rows, line)
		}
		if !usedCol[line] {
			l.Cols = append(l.Cols, line)
		}
	}
	if len(p.Blocked) > 0 {
		l.blocked = make([][]int32, p.N)
	}
	for _, square := range p.Blocked {
		l.blocked[square.Row] = append(l.blocked[square.Row], int32(square.Col))
	}
	for _, cols := range l.blocked {
		slices.Sort(cols)
	}
	return l
}

// Set puts the queens on a permutation of Cols.
func (l *Layout) Set(cols []int32) {
	copy(l.Cols, cols)
	l.tally.Reset()
	l.Energy = 0
	for i, row := range l.Rows {
		l.Energy += l.tally.Put(int(row), int(cols[i])) + l.blocks(i, i)
	}
}

// blocks returns 1 if the square in queen i's row and queen j's column is blocked, or else 0.
func (l *Layout) blocks(i, j int) int {
	if l.blocked == nil {
		return 0
	}
	if _, found := slices.BinarySearch(l.blocked[l.Rows[i]], l.Cols[j]); found {
		return 1
	}
	return 0
}

// InConflict reports whether queen i has any conflict.
func (l *Layout) InConflict(i int) bool {
	l.tally.Lift(int(l.Rows[i]))
	return l.tally.Put(int(l.Rows[i]), int(l.Cols[i]))+l.blocks(i, i) > 0
}

// Rise returns the conflicts that a Swap would add.
func (l *Layout) Rise(i, j int) int {
	rise := l.tally.Rise(int(l.Rows[i]), int(l.Rows[j]))
	if l.blocked != nil {
		rise += l.blocks(i, j) + l.blocks(j, i) - l.blocks(i, i) - l.blocks(j, j)
	}
	return rise
}

// Swap exchanges the columns of two different queens.
func (l *Layout) Swap(i, j int) {
	l.Energy += l.Rise(i, j)
	l.tally.Swap(int(l.Rows[i]), int(l.Rows[j]))
	l.Cols[i], l.Cols[j] = l.Cols[j], l.Cols[i]
}

// Board returns all the queens, with the given ones.
func (l *Layout) Board() board.Board {
	b := make(board.Board, l.tally.n)
	for row, col := range l.tally.cols {
		b[row] = int(col)
	}
	return b
}

// SetEvent tells the whole board. Its reason starts with what the board is.
func (l *Layout) SetEvent(what string) event.Event {
	squares := make([]board.Square, len(l.Rows))
	for i := range squares {
		squares[i] = l.square(i, i)
	}
	reason := what + ": " + text.Plural(l.Energy, "conflict")
	return event.Event{Kind: event.Move, Squares: squares, Reason: reason, Energy: l.Energy}
}

// SwapEvent tells a Swap that is about to be made. Any remark ends its reason.
func (l *Layout) SwapEvent(i, j int, remark string) event.Event {
	after := l.Energy + l.Rise(i, j)
	change := "still " + text.Plural(after, "conflict")
	switch {
	case after < l.Energy:
		change = fmt.Sprintf("conflicts fall from %d to %d", l.Energy, after)
	case after > l.Energy:
		change = fmt.Sprintf("conflicts rise from %d to %d", l.Energy, after)
	}
	e := l.pairEvent(event.Move, "swap", i, j, change+remark)
	e.Energy = after
	return e
}

// TryEvent tells a Swap that is not made, and why.
func (l *Layout) TryEvent(i, j int, why string) event.Event {
	return l.pairEvent(event.Try, "do not swap", i, j, why)
}

func (l *Layout) pairEvent(kind event.Kind, verb string, i, j int, why string) event.Event {
	i, j = min(i, j), max(i, j)
	return event.Event{
		Kind: kind, Squares: []board.Square{l.square(i, j), l.square(j, i)}, Energy: l.Energy,
		Reason: fmt.Sprintf("%s rows %d and %d: %s", verb, l.Rows[i], l.Rows[j], why),
	}
}

// square returns the one in queen i's row and queen j's column.
func (l *Layout) square(i, j int) board.Square {
	return board.Square{Row: int(l.Rows[i]), Col: int(l.Cols[j])}
}
