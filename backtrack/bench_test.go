package backtrack_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/backtrack"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/remainder"
	"github.com/nqueens/nqueens/internal/search/split"
)

// BenchmarkPieces counts a fixed, even sample of the pieces of a plain board.
// Each engine gets them in pieces of about the size that it does in a whole count.
func BenchmarkPieces(b *testing.B) {
	upTo := func(pieces []split.Piece, left int) []split.Piece {
		return slices.Collect(split.Lines{Small: func(e remainder.Estimate) bool { return e.Left <= left }}.Refine(b.Context(), slices.Values(pieces)))
	}
	for _, n := range []int{20, 22, 24, 26} {
		p := board.Problem{N: n}
		orbits := slices.Collect(split.Orbits(split.Whole(p, p.Symmetries())))
		var sample []split.Piece
		const samples, queensLeft = 6, 18
		for i := range samples {
			t, within := pieceAt(orbits, (float64(i)+0.5)/samples)
			for t.Problem.Left() > queensLeft {
				t, within = pieceAt(upTo([]split.Piece{t}, t.Problem.Left()-1), within)
			}
			sample = append(sample, t)
		}
		for _, c := range []struct {
			name   string
			engine engine
			pieces []split.Piece
		}{{"batch", new(backtrack.Batch), upTo(sample, 16)}, {"join", new(backtrack.Join), sample}} {
			b.Run(fmt.Sprint(n, "/", c.name), func(b *testing.B) {
				var boards uint64
				nodes := c.engine.Nodes()
				for b.Loop() {
					for _, t := range c.pieces {
						count, err := c.engine.Count(b.Context(), t.Problem)
						if boards += count; err != nil {
							b.Fatal(err)
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(boards), "ns/board")
				b.ReportMetric(float64(c.engine.Nodes()-nodes)/float64(boards), "nodes/board")
			})
		}
	}
}

// pieceAt returns the piece that is this far through the work, from 0 to 1, and how far through that piece.
func pieceAt(pieces []split.Piece, at float64) (piece split.Piece, within float64) {
	total := 0.0
	for _, t := range pieces {
		total += t.Share
	}
	at *= total
	for _, piece = range pieces {
		if at < piece.Share {
			break
		}
		at -= piece.Share
	}
	return piece, at / piece.Share
}
