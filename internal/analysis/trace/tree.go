package trace

import (
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/event"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// The largest tree that a page shows clearly.
const (
	maxLeaves = 80
	maxDepth  = 24
)

// A tree has a node for each decision, whose board includes all that follows from it.
// What is forced after a decision has been taken back is a node too: the last branch, which needs no guess.
type tree struct {
	problem  board.Problem
	line     string // that a textbook program fills at each level
	position *position
	nodes    []*node // in the order of the search, from the root
	current  *node
	leaves   int
}

type node struct {
	parent   *node
	children []*node
	depth    int
	isForced bool
	guess    []board.Square
	label    string

	queens, ruledOut []board.Square // only where a board can be drawn
	inherited        int            // the number of queens that were there before
	end              ending
	x                float64 // in leaves
}

type ending int

const (
	goesOn ending = iota
	deadEnd
	solution
)

func newTree(r *strategy.Recipe) *tree {
	p := r.Problem
	root := &node{queens: p.Queens, inherited: len(p.Queens)}
	return &tree{problem: p, line: lineFilledBy(r), position: newPosition(p), nodes: []*node{root}, current: root, leaves: 1}
}

// Add takes a step, and reports a tree that has grown too large to draw.
func (t *tree) Add(e event.Event) error {
	goesOnUnguessed := t.current.children != nil && (e.Kind == event.Force && len(e.Squares) > 0 || e.Kind == event.Solution)
	if e.Decides || goesOnUnguessed {
		t.branch(e)
	}
	t.position.apply(e)
	switch at := t.current; {
	case e.Kind == event.Undo:
		at.leave()
		for at.isForced {
			at = at.parent
		}
		t.current = at.parent
	case e.Kind == event.Solution:
		at.end = solution
	case e.Kind == event.Conflict:
		at.leave()
	case at.children == nil && t.problem.N <= largestBoard:
		at.queens, at.ruledOut = slices.Clone(t.position.queens), slices.Clone(t.position.ruledOut)
	}
	if t.leaves > maxLeaves || t.current.depth > maxDepth {
		return fmt.Errorf("a tree of over %d leaves or %d levels would not be clear", maxLeaves, maxDepth)
	}
	return nil
}

// branch starts a child of the current node with its first step.
func (t *tree) branch(e event.Event) {
	at := t.current
	child := &node{parent: at, depth: at.depth + 1, isForced: !e.Decides, label: t.label(e)}
	child.queens, child.inherited = slices.Clone(t.position.queens), len(t.position.queens)
	if e.Decides {
		child.guess = slices.Clone(e.Squares)
	}
	t.leaves += min(len(at.children), 1)
	at.children, t.nodes, t.current = append(at.children, child), append(t.nodes, child), child
}

func (t *tree) label(e event.Event) string {
	if len(e.Squares) != 1 {
		return ""
	}
	switch s := e.Squares[0]; {
	case t.line == "row":
		return fmt.Sprint(s.Col)
	case t.line == "column":
		return fmt.Sprint(s.Row)
	case e.Kind == event.RuleOut:
		return fmt.Sprintf("¬%d,%d", s.Row, s.Col)
	default:
		return fmt.Sprintf("%d,%d", s.Row, s.Col)
	}
}

// leave notes that the search is done with a node.
func (v *node) leave() {
	if v.end != solution && v.children == nil {
		v.end = deadEnd
	}
}

// levels places the leaves side by side and each parent over its children, and returns the nodes by their depth.
func (t *tree) levels() (levels [][]*node) {
	leaf := 0.0
	for _, v := range t.nodes {
		if v.depth == len(levels) {
			levels = append(levels, nil)
		}
		if levels[v.depth] = append(levels[v.depth], v); v.children == nil {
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
