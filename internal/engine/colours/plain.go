package colours

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
	"github.com/nqueens/nqueens/internal/engine/colours/cells"
)

// Plain counts the same cells by plain backtracking, some thirty times as slowly. It is
// the reference that audits an Engine, so it shares no search, table or kernel with that.
type Plain struct {
	ctx   context.Context
	err   error
	nodes uint64
}

// Nodes returns the partial boards visited so far.
func (e *Plain) Nodes() uint64 { return e.nodes }

// taken is the lines that have a queen.
type taken struct{ rows, cols, rising, falling uint64 }

func (t taken) with(q board.Square) taken {
	return taken{t.rows | 1<<q.Row, t.cols | 1<<q.Col, t.rising | 1<<(q.Row+q.Col), t.falling | 1<<(q.Col-q.Row+cells.MaxSize)}
}

func (t taken) free(row int) uint32 {
	return ^uint32(t.cols | t.rising>>row | t.falling>>(cells.MaxSize-row) | -(t.rows >> row & 1))
}

func (e *Plain) visit() (more bool) {
	if e.nodes++; e.nodes%(1<<14) == 0 && e.err == nil {
		e.err = e.ctx.Err()
	}
	return e.err == nil
}

// A lane is a row and the columns that it may use.
type lane struct {
	row  int
	cols uint32
}

func (e *Plain) place(lanes []lane, t taken, byColumns map[uint32]uint64) {
	if len(lanes) == 0 {
		byColumns[uint32(t.cols)]++
		return
	}
	for open := lanes[0].cols & t.free(lanes[0].row); open != 0 && e.visit(); open &= open - 1 {
		e.place(lanes[1:], t.with(board.Square{Row: lanes[0].row, Col: bits.TrailingZeros32(open)}), byColumns)
	}
}

// CountBox returns the solutions in a box of cells, each by its cell's weight.
func (e *Plain) CountBox(ctx context.Context, box cells.Box) (uint64, error) {
	e.ctx, e.err = ctx, ctx.Err()
	const evenLines = 0x55555555
	sum, term, every := new(big.Int), new(big.Int), uint32(1<<box.Problem.N-1)
	for whiteRows, whiteEvenCols := range box.Colourings() {
		byColumns := [2]map[uint32]uint64{{}, {}}
		for colour, rows := range [2]uint32{whiteRows, every &^ whiteRows} {
			var onEven, onOdd []lane
			for ; rows != 0; rows &= rows - 1 {
				if row := bits.TrailingZeros32(rows); row%2 == colour {
					onEven = append(onEven, lane{row, box.Open[row] & [2]uint32{whiteEvenCols, evenLines &^ whiteEvenCols}[colour]})
				} else {
					onOdd = append(onOdd, lane{row, box.Open[row] &^ evenLines})
				}
			}
			e.place(append(onEven, onOdd...), taken{}, byColumns[colour])
		}
		if e.err != nil {
			return 0, e.err
		}
		for cols, whites := range byColumns[white] {
			blacks := byColumns[black][every&^cols] * uint64(box.WeightOf(whiteRows, cols))
			sum.Add(sum, term.Mul(term.SetUint64(whites), new(big.Int).SetUint64(blacks)))
		}
	}
	if !sum.IsUint64() {
		return 0, engine.ErrOverflow
	}
	return sum.Uint64(), nil
}

// CountKept returns the solutions of p that a symmetry keeps.
func (e *Plain) CountKept(ctx context.Context, p board.Problem, y board.Symmetry) (count uint64, err error) {
	e.ctx, e.err = ctx, ctx.Err()
	open := cells.New(p, nil).Open
	var fill func(t taken)
	fill = func(t taken) {
		row := bits.TrailingZeros64(^t.rows)
		if row == p.N {
			count++
			return
		}
		for cols := open[row] & t.free(row); cols != 0 && e.visit(); cols &= cols - 1 {
			first, next := board.Square{Row: row, Col: bits.TrailingZeros32(cols)}, t
			for q := first; (open[q.Row]&next.free(q.Row))>>q.Col&1 != 0; {
				if next, q = next.with(q), y.Square(q, p.N); q == first {
					fill(next)
				}
			}
		}
	}
	fill(taken{})
	return count, e.err
}
