package format

import (
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/output/diagram"
)

// The largest boards that the formats take.
const (
	maxDrawn     = 10_000 // 100 million cells
	maxAlgebraic = 26
)

// A style is one way to write boards.
type style struct {
	name    string
	largest int
	write   func(*Writer, board.Board)
	// finish, if set, follows the last board, if there was any.
	finish func(*Writer)
}

// styles is the one list of board formats.
func styles() []style {
	return []style{
		{"grid", maxDrawn, (*Writer).grid, nil},
		{"dashes", maxDrawn, func(w *Writer, b board.Board) { w.cells(b, " Q ", " - ", "") }, nil},
		{"matrix", maxDrawn, func(w *Writer, b board.Board) { w.cells(b, "1", "0", " ") }, nil},
		{"list", maxDrawn, (*Writer).list, func(w *Writer) { w.put("]\n") }},
		{"perm", board.MaxSize, func(w *Writer, b board.Board) { w.columns("", b, 0, ' ', "\n") }, nil},
		{"perm1", board.MaxSize, func(w *Writer, b board.Board) { w.columns("", b, 1, ' ', "\n") }, nil},
		{"pairs", board.MaxSize, (*Writer).pairs, nil},
		{"algebraic", maxAlgebraic, (*Writer).algebraic, nil},
		{"fen", board.MaxSize, (*Writer).fen, nil},
		{"json", board.MaxSize, func(w *Writer, b board.Board) {
			w.columns(`{"n":`+strconv.Itoa(len(b))+`,"columns":[`, b, 0, ',', "]}\n")
		}, nil},
		{"svg", diagram.MaxSize, (*Writer).hold, (*Writer).drawSheet},
	}
}

func (w *Writer) grid(b board.Board) {
	if w.problem.Rule.Regions != nil && (w.Color || w.RegionNames) {
		w.regionGrid(b)
		return
	}
	if !w.Color {
		w.cells(b, "Q", ".", "")
		return
	}
	const boldYellow, boldCyan, red, dim, reset = "\x1b[1;33m", "\x1b[1;36m", "\x1b[31m", "\x1b[2m", "\x1b[0m"
	given, ruledOut := w.givenColumns(), w.problem.RuledOut()
	w.rows(b, func(row int) {
		for col := range b {
			switch {
			case col == b[row] && given[row] >= 0:
				w.put(boldCyan + "Q" + reset)
			case col == b[row]:
				w.put(boldYellow + "Q" + reset)
			case ruledOut(board.Square{Row: row, Col: col}):
				w.put(red + "." + reset)
			default:
				w.put(dim + "." + reset)
			}
		}
	})
}

// givenColumns has the column of each given queen, and -1 in the other rows.
func (w *Writer) givenColumns() []int {
	given := slices.Repeat([]int{-1}, w.problem.N)
	for _, q := range w.problem.Queens {
		given[q.Row] = q.Col
	}
	return given
}

func (w *Writer) cells(b board.Board, queen, empty, gap string) {
	w.rows(b, func(row int) { w.row(len(b), b[row], queen, empty, gap) })
}

// rows draws a line for each row.
func (w *Writer) rows(b board.Board, draw func(row int)) {
	w.joined(len(b), "\n", "\n", draw)
	if w.Spaced {
		w.put("\n")
	}
}

func (w *Writer) row(n, queenCol int, queen, empty, gap string) {
	line := w.out.AvailableBuffer()
	for col := range n {
		if col > 0 {
			line = append(line, gap...)
		}
		if col == queenCol {
			line = append(line, queen...)
		} else {
			line = append(line, empty...)
		}
	}
	w.putBytes(line)
}

func (w *Writer) joined(count int, separator, end string, write func(i int)) {
	for i := range count {
		if i > 0 {
			w.put(separator)
		}
		write(i)
	}
	w.put(end)
}

func (w *Writer) list(b board.Board) {
	if w.written == 1 {
		w.put("[[")
	} else {
		w.put(", [")
	}
	w.joined(len(b), ", ", "]", func(row int) { w.row(len(b), b[row], "Q", ".", "") })
}

func (w *Writer) pairs(b board.Board) {
	w.joined(len(b), " ", "\n", func(row int) { w.put("(" + strconv.Itoa(row) + "," + strconv.Itoa(b[row]) + ")") })
}

// algebraic goes file by file, as chess players list squares.
func (w *Writer) algebraic(b board.Board) {
	queens := b.Queens()
	slices.SortStableFunc(queens, func(a, b board.Square) int { return a.Col - b.Col })
	w.joined(len(b), " ", "\n", func(i int) { w.put(string(rune('a'+queens[i].Col)) + strconv.Itoa(len(b)-queens[i].Row)) })
}

func (w *Writer) fen(b board.Board) {
	run := func(squares int) string {
		if squares == 0 {
			return ""
		}
		return strconv.Itoa(squares)
	}
	w.joined(len(b), "/", "\n", func(row int) { w.put(run(b[row]) + "Q" + run(len(b)-1-b[row])) })
}
