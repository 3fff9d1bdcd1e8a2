package cells

import (
	"iter"
	"slices"

	"github.com/nqueens/nqueens/board"
)

// ByColumns is like New, but of the cells that the symmetries map to each other it counts those with the
// least b. Their weights are those that New gives on the transposed board. One b then goes with
// long lists of sets a and c, which is what an engine needs to fill its families.
func ByColumns(p board.Problem, symmetries []board.Symmetry) *Space {
	transposed := slices.Clone(symmetries)
	for i, y := range symmetries {
		const flips = board.FlipRows | board.FlipCols
		if y&flips != 0 && y&flips != flips {
			transposed[i] ^= flips
		}
	}
	s := New(p, transposed)
	s.byColumns = true
	return s
}

// A Sheet is a run of the sets b of a space from ByColumns, with every a and c that the first of them leaves.
type Sheet struct {
	// Size is that of its Box.
	Size float64
	box  Box // with all sets a and c of their size
}

// Sheets returns all the cells of a space from ByColumns, and their size.
// Each takes as many sets b as fit in the given size, and at least one.
func (s *Space) Sheets(size float64) (sheets []Sheet, total float64) {
	for _, box := range s.bySize() {
		rivalsA, rivalsC := sortedBy(box.A, s.rivalOfA), sortedBy(box.C, s.RivalOfC)
		for rest := box.B; len(rest) > 0; {
			beatenA, _ := slices.BinarySearch(rivalsA, rest[0])
			beatenC, _ := slices.BinarySearch(rivalsC, rest[0])
			area := int64(len(box.A)-beatenA) * int64(len(box.C)-beatenC)
			if area == 0 {
				break
			}
			depth := min(max(int64(size)/area, 1), int64(len(rest)))
			sheet := Sheet{float64(area * depth), Box{s, box.A, rest[:depth], box.C}}
			sheets, total, rest = append(sheets, sheet), total+sheet.Size, rest[depth:]
		}
	}
	return sheets, total
}

func (s *Space) rivalOfA(a Set) Set { return s.least(a, atB) }

func sortedBy(sets []Set, key func(Set) Set) []Set {
	keys := make([]Set, len(sets))
	for i, set := range sets {
		keys[i] = key(set)
	}
	slices.Sort(keys)
	return keys
}

// Box returns the sheet's cells.
func (s Sheet) Box() Box {
	b := s.box
	b.A = slices.DeleteFunc(slices.Clone(b.A), func(a Set) bool { return b.rivalOfA(a) < b.B[0] })
	b.C = slices.DeleteFunc(slices.Clone(b.C), func(c Set) bool { return b.RivalOfC(c) < b.B[0] })
	return b
}

// Panes cuts a box into Runs of up to edge sets a, and each of those into such Runs of sets c.
func (b Box) Panes(edge int) iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for _, as := range Runs(b.A, edge) {
			for _, cs := range Runs(b.C, edge) {
				if !yield(Box{b.Space, as, b.B, cs}) {
					return
				}
			}
		}
	}
}

// PaneEdge returns the edge at which a pane with one b takes up to some tens of seconds on vectors.
func PaneEdge(n int) int {
	edges := [...]int{1024, 640, 448, 288, 192, 128, 80, 56} // from n=25
	return edges[max(n-25, 0)]
}
