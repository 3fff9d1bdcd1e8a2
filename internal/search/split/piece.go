// Package split cuts a problem into pieces, most of them again problems, whose
// solutions together are the problem's own. Pieces are the unit of work for
// threads and for SAT cubes. They depend on nothing but the problem.
package split

import (
	"context"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/torus"
)

// A Kind says what a piece asks for.
type Kind int

// The kinds.
const (
	// Subproblem asks for all the solutions of its Problem.
	Subproblem Kind = iota
	// BoxOfCells asks for those in its Box, each counted by its cell's weight.
	BoxOfCells
	// SymmetricBoards asks for those that its Turn keeps. Other pieces
	// count them as well: this is their further term in Burnside's lemma.
	SymmetricBoards
	// ClassOfTriples asks for those of its Problem, each counted by the weight that its Class gives it.
	ClassOfTriples
)

// A Piece is a part of a problem that may stand for its mirror images too.
type Piece struct {
	Kind    Kind
	Problem board.Problem
	// Images take each solution of the piece to the solutions that it stands
	// for, Identity first.
	Images []board.Symmetry
	// Shifts, unless it is 0, is the number of boards of a torus that each image stands for in a count.
	Shifts int
	// Keeps holds every symmetry of the whole problem that might map a solution
	// of the piece to itself, Identity first.
	Keeps []board.Symmetry
	// Share is the piece's part of the whole, for showing progress.
	Share float64

	Box   *cells.Box     // of a BoxOfCells
	Turn  board.Symmetry // of SymmetricBoards
	Class *torus.Class   // of a ClassOfTriples
}

// Weight returns the number of solutions that each of the piece's own stands for.
func (p Piece) Weight() int { return len(p.Images) * max(p.Shifts, 1) }

// A Cut is a way to cut work into pieces. Its sequences end early with the context.
type Cut interface {
	// Pieces returns those of a whole problem, saving work by these symmetries.
	Pieces(ctx context.Context, p board.Problem, symmetries []board.Symmetry) iter.Seq[Piece]
	// Refine cuts up the pieces of any other Cut.
	Refine(ctx context.Context, pieces iter.Seq[Piece]) iter.Seq[Piece]
	// Sampler returns a function that draws random pieces of about so many nodes, for timing.
	Sampler(ctx context.Context, p board.Problem, symmetries []board.Symmetry) func(nodes float64, random *rand.Rand) Sample
}

// A Sample is a random piece, and the number of like pieces that it stands for, which is 0 for a dead end.
type Sample struct {
	Piece
	Times float64
	// Shrunk says that a larger piece was to be had.
	Shrunk bool
	// LongEnough, if set, is the time that a piece must take for the cost of starting it not to matter.
	LongEnough time.Duration
}

// Whole returns p as one piece. Symmetries are those of p, or some subgroup.
func Whole(p board.Problem, symmetries []board.Symmetry) Piece {
	return Piece{Problem: p, Images: []board.Symmetry{board.Identity}, Keeps: symmetries, Share: 1}
}
