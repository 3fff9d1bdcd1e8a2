// Package board holds the vocabulary that every other package shares: squares,
// boards, problems, rules, the eight symmetries, and the checkers.
//
// Rows and columns count from 0, starting at the top left.
package board

import (
	"fmt"
	"strconv"
)

// A Square is a place on the board.
type Square struct{ Row, Col int }

// String returns the square as "(row,col)".
func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

// On reports whether s lies on a board of size n.
func (s Square) On(n int) bool { return 0 <= s.Row && s.Row < n && 0 <= s.Col && s.Col < n }

// Attacks reports whether s and t are two squares of one row, column or diagonal. For other pieces, see [Rule.Attacks].
func (s Square) Attacks(t Square) bool {
	down, across := s.Row-t.Row, s.Col-t.Col
	return s != t && (down == 0 || across == 0 || down == across || down == -across)
}

// A Board has one queen in each row: element r is the column of row r's queen.
type Board []int

// Queens returns the squares of the queens, top row first.
func (b Board) Queens() []Square {
	queens := make([]Square, len(b))
	for row, col := range b {
		queens[row] = Square{row, col}
	}
	return queens
}

// String returns the columns, separated by spaces.
func (b Board) String() string {
	var text []byte
	for row, col := range b {
		if row > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(col), 10)
	}
	return string(text)
}

// A Diagonal is one of the 2·(2n-1) diagonals of a board of size n.
type Diagonal struct {
	// Rising diagonals (/) hold the squares with Row+Col == Index.
	// The others (\) hold those with Row-Col+n-1 == Index.
	Rising bool
	Index  int
}

// Diagonals returns the two diagonals through s on a board of size n.
func (s Square) Diagonals(n int) [2]Diagonal {
	return [2]Diagonal{{true, s.Row + s.Col}, {false, s.Row - s.Col + n - 1}}
}

// Ends returns the top and the bottom square of d, which must be on a board of size n.
func (d Diagonal) Ends(n int) (top, bottom Square) {
	return d.at(max(0, d.Index-n+1), n), d.at(min(d.Index, n-1), n)
}

func (d Diagonal) at(row, n int) Square {
	if d.Rising {
		return Square{row, d.Index - row}
	}
	return Square{row, row - d.Index + n - 1}
}

// String names the diagonal by its direction and index.
func (d Diagonal) String() string {
	if d.Rising {
		return "rising diagonal " + strconv.Itoa(d.Index)
	}
	return "falling diagonal " + strconv.Itoa(d.Index)
}
