package task

import (
	"context"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// colours1 yields boxes of cells, and then the pieces for the boards that the turns keep.
// There are some hundreds of boxes, or as many more as keep each to about 20 seconds on vectors.
func colours1(ctx context.Context, p board.Problem, yield func(split.Piece) bool) {
	const tasks, leastTasks, leastDepth, leastEdge = 512, 128, 4, 3
	boxes, edge := cells.New(p, p.Symmetries()).Boxes(), 24
	total := cells.Size(boxes, edge)
	for edge > leastEdge && total < float64(leastTasks*leastDepth*edge*edge) {
		edge /= 2
		total = cells.Size(boxes, edge)
	}
	// The time for one a, b and c grows 2.6-fold with each size.
	most := 1 << min((273-7*p.N)/5, 30)
	size := min(max(int(min(total/tasks, 1<<30)), leastDepth*edge*edge), most)
	for _, box := range boxes {
		for tile := range box.Tiles(edge, max(size/(edge*edge), 1)) {
			if ctx.Err() != nil || !yield(split.OfBox(tile, total)) {
				return
			}
		}
	}
	turned(p, yield)
}

// colours2 is like colours1, but its boxes have few sets b and many sets a and c, which suits the engine's families.
func colours2(ctx context.Context, p board.Problem, yield func(split.Piece) bool) {
	const tasks = 512
	space, edge := cells.ByColumns(p, p.Symmetries()), cells.PaneEdge(p.N)
	_, total := space.Sheets(0)
	sheets, total := space.Sheets(min(total/tasks, float64(edge*edge)))
	for _, sheet := range sheets {
		for pane := range sheet.Box().Panes(edge) {
			if ctx.Err() != nil || !yield(split.OfBox(pane, total)) {
				return
			}
		}
	}
	turned(p, yield)
}

// turned yields the pieces for the boards that the turns keep.
func turned(p board.Problem, yield func(split.Piece) bool) {
	for _, piece := range split.Symmetric(p, p.Symmetries()) {
		var rows []int // one from 22 queens left, and two from 29
		if empty := remainder.Of(p).Rows; piece.Turn == board.HalfTurn {
			rows = empty[:max(len(empty)-15, 0)/7]
		}
		if !withQueens(piece, rows, yield) {
			return
		}
	}
}

// withQueens yields a piece with every choice of a square in each of some rows.
func withQueens(piece split.Piece, rows []int, yield func(split.Piece) bool) bool {
	if len(rows) == 0 {
		return yield(piece)
	}
	for col := range piece.Problem.N {
		part := piece
		if part.Problem = piece.Problem.With(board.Square{Row: rows[0], Col: col}); !withQueens(part, rows[1:], yield) {
			return false
		}
	}
	return true
}
