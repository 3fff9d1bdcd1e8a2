package split

import (
	"context"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/remainder"
)

// A cross says where the queens of four lines stand: the columns of those in
// the two central rows, then the rows of those in the two central columns. For
// odd n these are the lines either side of the middle, so that every symmetry
// maps the four lines onto themselves.
type cross [4]int

func (c cross) image(y board.Symmetry, n int) cross {
	if y&board.FlipRows != 0 {
		c = cross{c[1], c[0], n - 1 - c[2], n - 1 - c[3]}
	}
	if y&board.FlipCols != 0 {
		c = cross{n - 1 - c[0], n - 1 - c[1], c[3], c[2]}
	}
	if y&board.Transpose != 0 {
		c = cross{c[2], c[3], c[0], c[1]}
	}
	return c
}

// Cross splits a whole problem by the queens of its central rows and columns.
// Of the placements that its symmetries map to each other, only the least
// becomes a task.
func Cross(ctx context.Context, whole Task) iter.Seq[Task] {
	if whole.Problem.N == 1 || len(whole.Keeps) == 1 {
		return slices.Values([]Task{whole})
	}
	return func(yield func(Task) bool) {
		s := crossSearch{ctx: ctx, whole: whole, grid: remainder.Of(whole.Problem)}
		tasks := 0
		s.fill(0, func() bool { tasks++; return true })
		s.fill(0, func() bool { return yield(s.task(1 / float64(tasks))) })
	}
}

type crossSearch struct {
	ctx    context.Context
	whole  Task
	grid   *remainder.Grid
	cross  cross
	queens []board.Square // those of the cross that are not given
}

// fill calls found for each least cross that keeps the lines before line as they are.
func (s *crossSearch) fill(line int, found func() bool) bool {
	if line == len(s.cross) {
		return !s.least() || found()
	}
	n, isRow := s.whole.Problem.N, line < 2
	at := [2]int{n/2 - 1, n - n/2}[line%2]
	// along puts a square's line first, so that rows and columns are treated alike.
	along := func(q board.Square) (int, int) {
		if isRow {
			return q.Row, q.Col
		}
		return q.Col, q.Row
	}
	for _, queens := range [...][]board.Square{s.queens, s.whole.Problem.Queens} {
		for _, q := range queens {
			if on, place := along(q); on == at {
				s.cross[line] = place
				return s.fill(line+1, found)
			}
		}
	}
	index, free := slices.BinarySearch(s.grid.Cols, at)
	if isRow {
		index, free = slices.BinarySearch(s.grid.Rows, at)
	}
	if !free { // Only contradictory givens leave a line with no queen and no place for one.
		return true
	}
	for other := range s.grid.Left() {
		i, j := along(board.Square{Row: index, Col: other})
		q := s.grid.Square(i, j)
		if !s.grid.IsOpen(i, j) || slices.ContainsFunc(s.queens, q.Attacks) {
			continue
		}
		_, s.cross[line] = along(q)
		s.queens = append(s.queens, q)
		more := s.fill(line+1, found)
		s.queens = s.queens[:len(s.queens)-1]
		if !more {
			return false
		}
	}
	return s.ctx.Err() == nil
}

func (s *crossSearch) least() bool {
	for _, y := range s.whole.Keeps[1:] {
		if image := s.cross.image(y, s.whole.Problem.N); slices.Compare(image[:], s.cross[:]) < 0 {
			return false
		}
	}
	return true
}

func (s *crossSearch) task(share float64) Task {
	t := Task{Problem: s.whole.Problem.With(s.queens...), Share: share}
	seen := make([]cross, 0, 8)
	for _, y := range s.whole.Keeps {
		image := s.cross.image(y, t.Problem.N)
		if image == s.cross {
			t.Keeps = append(t.Keeps, y)
		}
		if !slices.Contains(seen, image) {
			seen, t.Images = append(seen, image), append(t.Images, y)
		}
	}
	return t
}
