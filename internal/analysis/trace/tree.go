package trace

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
)

// The largest tree that a page shows clearly.
const (
	maxLeaves = 80
	maxDepth  = 24
)

// A Tree is the partial boards that a search has visited. Give it each step in turn.
type Tree struct {
	// Cut says that the search has more steps than were added.
	Cut bool

	problem  board.Problem
	byColumn bool
	nodes    []*node // in the order of the search, from the empty board
	current  *node
	leaves   int
}

type node struct {
	parent   *node
	children []*node
	queens   []board.Square
	end      ending
	x        float64 // in leaves
}

type ending int

const (
	goesOn ending = iota
	deadEnd
	solution
)

// NewTree returns the tree of a search that has not begun.
func NewTree(p board.Problem, program backtrack.Program) *Tree {
	root := new(node)
	return &Tree{problem: p, byColumn: program == backtrack.Columns, nodes: []*node{root}, current: root, leaves: 1}
}

// Add takes a step, and reports a tree that has grown too large to draw.
func (t *Tree) Add(step backtrack.Step) error {
	switch at := t.current; step.Action {
	case backtrack.Place:
		t.current = &node{parent: at, queens: slices.Clone(step.Queens)}
		t.leaves += min(len(at.children), 1)
		at.children, t.nodes = append(at.children, t.current), append(t.nodes, t.current)
	case backtrack.Solution:
		at.end = solution
	case backtrack.Backtrack:
		t.Leave()
	}
	if t.leaves > maxLeaves || len(t.current.queens) > maxDepth {
		return fmt.Errorf("a tree of over %d leaves or %d levels would not be clear", maxLeaves, maxDepth)
	}
	return nil
}

// Leave notes that the search is done with its present board. At its end, that is the empty one.
func (t *Tree) Leave() {
	if at := t.current; at.end != solution && at.children == nil {
		at.end = deadEnd
	}
	t.current = cmp.Or(t.current.parent, t.current)
}

// levels places the leaves side by side and each parent over its children, and returns the nodes by their depth.
func (t *Tree) levels() (levels [][]*node) {
	leaf := 0.0
	for _, v := range t.nodes {
		if len(v.queens) == len(levels) {
			levels = append(levels, nil)
		}
		if levels[len(v.queens)] = append(levels[len(v.queens)], v); v.children == nil {
			v.x, leaf = leaf, leaf+1
		}
	}
	for _, v := range slices.Backward(t.nodes) {
		if v.children != nil {
			v.x = (v.children[0].x + v.children[len(v.children)-1].x) / 2
		}
	}
	return levels
}
