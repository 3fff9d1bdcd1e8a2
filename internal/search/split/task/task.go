// Package task numbers the parts of a saved count. Run directories refer to tasks
// by number, so nothing here may ever give another result. Tests hold fingerprints of the tasks and their counts.
//
// What the numberings call is frozen with them, though the engines call it too. For orbits-1 that is split.Lines,
// split.Orbits and remainder.Guess. For colours-1 and colours-2 it is split.Symmetric and all of package cells, with
// its cuts and weights. An engine may pass them other sizes, but needs a copy to cut in another way.
// For torus-1 it is split.Shifts, split.Triples, and the theorems and classes of package torus.
package task

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/search/split"
)

// A Task is a numbered piece of a count.
type Task struct {
	Number uint64 // from 0
	split.Piece
}

// A Numbering names a way to cut a count into tasks.
type Numbering string

// The numberings.
const (
	// Orbits1 places queens, so that each task is a problem.
	Orbits1 Numbering = "orbits-1"
	// Colours1 gives boxes of cells, for boards up to n=32.
	Colours1 Numbering = "colours-1"
	// Colours2 gives boxes of another shape, which are counted some times as fast.
	Colours2 Numbering = "colours-2"
	// Torus1 uses the shifts of a torus with no givens, and for queens all its other symmetries.
	Torus1 Numbering = "torus-1"
	// Auto asks for one of those to be chosen.
	Auto Numbering = "auto"
)

// Names lists what a user may ask for.
func Names() []string {
	return []string{string(Auto), string(Colours1), string(Colours2), string(Orbits1), string(Torus1)}
}

// HasCells reports whether the tasks are boxes of cells.
func (n Numbering) HasCells() bool { return n == Colours1 || n == Colours2 }

// Takes reports a numbering that is unknown, or that a problem is too large for.
func (n Numbering) Takes(p board.Problem) error {
	if n.HasCells() && p.N > cells.MaxSize {
		return fmt.Errorf("the tasks of %s stop at n=%d; use %s", n, cells.MaxSize, Orbits1)
	}
	if n.HasCells() && !p.Classic() {
		return fmt.Errorf("the tasks of %s are for the classic rule; use %s", n, Orbits1)
	}
	if n == Torus1 && !suitsTorus1(p) {
		return fmt.Errorf("the tasks of %s are for a torus with no givens; use %s", n, Orbits1)
	}
	return n.Validate()
}

// Validate reports a name that is not among the Names.
func (n Numbering) Validate() error {
	if !slices.Contains(Names(), string(n)) {
		return fmt.Errorf("unknown tasks %q; choose from %s", n, strings.Join(Names(), ", "))
	}
	return nil
}

// ForDirectory returns the numbering that a new directory gets. Its manifest tells other machines and releases.
func ForDirectory(p board.Problem) Numbering {
	if n := For(p); n != Colours1 {
		return n
	}
	return Colours2
}

// For returns the numbering of a count that keeps no record of it. Machines and releases that share one must agree.
func For(p board.Problem) Numbering {
	if suitsTorus1(p) {
		return Torus1
	}
	if p.N > cells.MaxSize || !p.Classic() || p.Contradiction() != nil {
		return Orbits1
	}
	// A search by colours pays where the boards are many for the cells that it goes through.
	if p.Plain() || 64*sizeOf(p).Boards >= cells.Count(p) {
		return Colours1
	}
	return Orbits1
}

// Tasks yields the tasks in order, and ends early with the context.
func (n Numbering) Tasks(ctx context.Context, p board.Problem) iter.Seq[Task] {
	return func(yield func(Task) bool) {
		pieces, number := orbits1, uint64(0)
		switch n {
		case Colours1:
			pieces = colours1
		case Colours2:
			pieces = colours2
		case Torus1:
			pieces = torus1
		}
		pieces(ctx, p, func(piece split.Piece) bool { number++; return yield(Task{number - 1, piece}) })
	}
}

// Cost is a task's size beside the others of its count, by which they are dealt to shards.
func (t Task) Cost() float64 {
	switch t.Kind {
	case split.BoxOfCells:
		return t.Box.Size()
	case split.SymmetricBoards:
		return 1000
	case split.ClassOfTriples:
		return 1e9 * t.Share
	}
	// This is fitted to the time of a join: pairs grow with the boards, and lists with
	// their root. The nodes speak for a hard problem with few boards.
	size := sizeOf(t.Problem)
	return 1 + size.Boards + float64(1500*math.Sqrt(size.Boards)) + size.Nodes/1e4
}

// Mark identifies a task by what it adds to its problem, so that no count is ever taken for that of another task.
func (t Task) Mark(of board.Problem) uint32 {
	var numbers []uint32
	for _, q := range t.Problem.Queens[len(of.Queens):] {
		numbers = append(numbers, uint32(q.Row), uint32(q.Col))
	}
	if t.Kind == split.SymmetricBoards {
		numbers = append(numbers, uint32(t.Turn))
	}
	if t.Kind == split.BoxOfCells {
		for _, sets := range [][]cells.Set{t.Box.A, t.Box.B, t.Box.C} {
			numbers = append(numbers, uint32(sets[0]), uint32(sets[len(sets)-1]))
		}
	}
	content, _ := binary.Append(nil, binary.BigEndian, numbers) // They are of a fixed size.
	return crc32.ChecksumIEEE(content)
}
