// Package kernel holds the inner loops of the native engines, once for each
// instruction set. The assembly comes from the program in gen.
//
// Go cannot preempt assembly, so every call does a small, bounded piece of work.
package kernel

import (
	"fmt"
	"strings"
	"sync"
)

//go:generate go run -C gen . -out ../kernel_amd64.s -stubs ../stubs_amd64.go -pkg kernel

// A Set is the inner loops for one instruction set.
type Set struct {
	Name string
	// Ahead is the look-ahead that suits the set, and Endgame the number of last
	// rows for which it pays to look at all of them.
	Ahead, Endgame int
	// Step gives one child each to the newest Batch boards of from, and adds those
	// that survive the look-ahead to to. Boards with no child left leave from.
	Step func(from, to *Level, plan *Plan)
	// StepKnights is Step for queens that also move as knights.
	StepKnights func(from, to *Level, plan *Plan)
	// Narrow sets to, which may be from, to the squares of from that are not closed, and counts them.
	Narrow func(to, from, closed []Plane, c *Census)

	// Lanes is the number of halves in a vector. A stored list starts at a multiple of it.
	Lanes int
	// Extend writes the list for a set of columns at an index, and returns its length.
	// For each of the given columns, it adds that queen to the halves on the rest of the set.
	// Finish is the same for a list that needs only Shared, and is next passed to Clashes.
	Extend, Finish func(h *Halves, set, columns uint32, at int) int
	// Clashes counts the pairs from two lists, neither empty, that have a diagonal in common.
	Clashes func(a, b []uint32, t *Tables) uint64

	// Expand sets to to the children in a row of from's placements from start to end.
	Expand func(from *Placements, start, end int, row *Row, to *Placements)
	// Deal puts stems into their buckets, from start on. It returns the index of one that has filled its bucket, or else Size.
	Deal func(stems *Placements, start int, b *Buckets) int
	Finisher
	// Transpose takes Members tables that start stride cells apart. In so many
	// cells of each, at least one, it exchanges the lanes with the tables.
	Transpose func(tables []Counts, stride, cells int)
	// Dot sums the products of two tables of one length, which is not 0.
	Dot func(x, y []Counts, sums *Sums)
}

// A Finisher counts the ways to give stems their last two queens.
type Finisher struct {
	// Prepare makes the Ending for some pairs of rows, each the lesser first. The rows are those of a class, from the top.
	Prepare func(e *Ending, rows []Row, pairs [][2]int)
	// Complete empties the buckets of some kinds, at least one, and counts what their stems lead to. A stem adds at most 2 to a count.
	Complete func(b *Buckets, kinds []Kind, e *Ending, table []Counts)
	// Widen adds to the table whatever Complete has held back. It is due before any count has gained more than MostHeld.
	Widen func(b *Buckets, table []Counts)

	// CompleteTwins is Complete for the buckets of twins, or nil. Each list has half of every count in shared, the first the low half.
	CompleteTwins func(b *Buckets, kinds []Kind, e *Ending, shared []Counts)
	// WidenTwins moves those halves to the two tables, or adds them, and is due as Widen is.
	// If the second list is empty, the tables may be one.
	WidenTwins func(shared, first, second []Counts, add bool)
}

// Sets returns the sets that this CPU and this build can run, fastest first.
var Sets = sync.OnceValue(func() []Set {
	return append(vectorSets(), Set{
		Name: "portable", Ahead: 1, Endgame: 1, Step: stepPortable, StepKnights: stepKnightsPortable, Narrow: narrowPortable,
		Lanes: 1, Extend: extendPortable, Finish: extendPortable, Clashes: clashesPortable,
		Expand: expandPortable, Deal: dealPortable, Transpose: transposePortable, Dot: dotPortable,
		Finisher: Finisher{Prepare: preparePortable, Complete: finishPortable, Widen: widenPortable},
	})
})

// Variants returns the Sets, and any that an older CPU has under one of their names. It is for tests.
func Variants() []Set { return append(olderSets(), Sets()...) }

// Names lists the sets of every CPU.
func Names() []string { return []string{"avx512", "avx2", "portable"} }

// Find returns the set of that name, or the fastest if the name is empty.
func Find(name string) (Set, error) {
	var names []string
	for _, set := range Sets() {
		if name == "" || strings.EqualFold(name, set.Name) {
			return set, nil
		}
		names = append(names, set.Name)
	}
	return Set{}, fmt.Errorf("kernel %q is not available on this CPU and build; choose from %s", name, strings.Join(names, ", "))
}
