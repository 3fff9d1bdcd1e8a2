// Package format reads and writes boards as text, and reads problems.
//
// Row 0 is the top row, and a list of numbers gives the column of each row's
// queen, top row first. In chess notation the files are the columns and rank 1
// is the bottom row.
//
// The readers take files as people save them: with any line ending, a byte
// order mark, UTF-16 or gzip. Their errors name the line and the cause.
package format

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// ParseSquare reads "ROW,COL", counted from 0, or chess notation such as "b4",
// as a square on a board of size n.
func ParseSquare(s string, n int) (board.Square, error) {
	var square board.Square
	trimmed := strings.Trim(s, " ()[]")
	if col, rank, ok := parseAlgebraic(trimmed); ok {
		square = board.Square{Row: n - rank, Col: col}
	} else {
		row, col, _ := strings.Cut(trimmed, ",")
		var errRow, errCol error
		square.Row, errRow = strconv.Atoi(strings.TrimSpace(row))
		square.Col, errCol = strconv.Atoi(strings.TrimSpace(col))
		if errRow != nil || errCol != nil {
			return square, fmt.Errorf("%s is not a square: write ROW,COL from 0, or chess notation such as b4", text.Quote(s))
		}
	}
	if !square.On(n) {
		return square, fmt.Errorf("square %s is off the %dx%d board", text.Quote(s), n, n)
	}
	return square, nil
}

func parseAlgebraic(s string) (col, rank int, ok bool) {
	const lowerCase = 0x20
	if len(s) < 2 || s[0]|lowerCase < 'a' || s[0]|lowerCase > 'z' {
		return 0, 0, false
	}
	number, err := strconv.ParseUint(s[1:], 10, 30)
	return int(s[0] | lowerCase - 'a'), int(number), err == nil
}
