package format

import (
	"bytes"
	"slices"

	"github.com/nqueens/nqueens/internal/text"
)

// maxDepth is the deepest that brackets may nest. A list of matrices needs 3.
const maxDepth = 8

// brackets is the state of reading nested lists, which may run over many lines.
// A record is an innermost list, or a line with no brackets.
type brackets struct {
	depth, opened int // opened is the line of the outermost bracket
	numbers       []int
	digits        []byte // the text of the record's first number, with any leading zeros
	rows          []drawnRow
}

func isSeparator(c byte) bool {
	return c == ' ' || c == ',' || c == '\t' || c == ';' || c == '"' || c == '\'' || c == '|'
}
func isOpening(c byte) bool { return c == '[' || c == '(' }
func isClosing(c byte) bool { return c == ']' || c == ')' }

func wholeNumber(word []byte) (number int, ok bool) {
	for _, c := range word {
		if c < '0' || c > '9' || number > 200_000_000 {
			return 0, false
		}
		number = 10*number + int(c-'0')
	}
	return number, len(word) > 0
}

func (in *boardReader) readLists(line []byte) error {
	in.makeRoom(line)
	for i := 0; i < len(line); i++ {
		var err error
		switch c := line[i]; {
		case isSeparator(c):
		case isOpening(c):
			err = in.open()
		case isClosing(c):
			err = in.close()
		default:
			start := i
			for i+1 < len(line) && (line[i+1]-'0' <= 9 || !isSeparator(line[i+1]) && !isOpening(line[i+1]) && !isClosing(line[i+1])) {
				i++
			}
			err = in.word(line[start : i+1])
		}
		if err != nil {
			return err
		}
	}
	if in.depth > 0 {
		return nil
	}
	if err := in.endRecord(); err != nil {
		return err
	}
	return in.endLine()
}

// makeRoom spares a huge board the copies of a growing slice.
func (in *boardReader) makeRoom(line []byte) {
	if len(line) < 1<<16 {
		return
	}
	numbers := 1
	for i, c := range line[:len(line)-1] {
		if isClosing(c) {
			break
		}
		if c-'0' <= 9 && line[i+1]-'0' > 9 {
			numbers++
		}
	}
	in.numbers = slices.Grow(in.numbers, min(numbers, maxQueens))
}

func (in *boardReader) word(word []byte) error {
	if len(in.numbers)+len(in.rows) == 0 {
		in.digits = append(in.digits[:0], word...)
	}
	if len(in.numbers)+len(in.rows) == maxQueens {
		return in.lines.Errorf("a board may have at most %d queens", maxQueens)
	}
	if number, ok := wholeNumber(word); ok {
		in.numbers = append(in.numbers, number)
		return nil
	}
	if whole, zeros, _ := bytes.Cut(word, []byte(".")); len(bytes.Trim(zeros, "0")) == 0 { // as a notebook prints it
		if number, ok := wholeNumber(whole); ok {
			in.digits, in.numbers = in.digits[:0], append(in.numbers, number)
			return nil
		}
	}
	if isBits(word) { // A row of a matrix, too long for a number.
		in.numbers = append(in.numbers, maxQueens+1)
		return nil
	}
	if row, ok := parseBoardRow(string(word)); ok {
		in.rows = append(in.rows, row)
		return nil
	}
	return in.lines.Errorf("%s is neither a number from 0 to %d nor a row of squares", text.Quote(word), maxQueens)
}

func isBits(word []byte) bool {
	return !slices.ContainsFunc(word, func(c byte) bool { return c != '0' && c != '1' })
}

func (in *boardReader) open() error {
	if len(in.numbers)+len(in.rows) > 0 {
		return in.lines.Errorf("a list holds both values and other lists")
	}
	if in.depth == 0 {
		in.opened = in.lines.Number()
	}
	if in.depth++; in.depth > maxDepth {
		return in.lines.Errorf("brackets may nest at most %d deep", maxDepth)
	}
	return nil
}

func (in *boardReader) close() error {
	if in.depth--; in.depth < 0 {
		return in.lines.Errorf("a bracket is closed that was never opened")
	}
	if len(in.numbers)+len(in.rows) == 0 { // The end of a list of records.
		return in.endBlock()
	}
	return in.endRecord()
}

func (in *boardReader) endRecord() error {
	numbers, rows := in.numbers, in.rows
	in.numbers, in.rows = nil, nil
	switch {
	case len(numbers) > 0 && len(rows) > 0:
		return in.lines.Errorf("a list mixes numbers and squares")
	case len(numbers) > 0:
		return in.addNumbers(numbers, in.digits)
	case len(rows) > 1 && !slices.ContainsFunc(rows, func(r drawnRow) bool { return r.width > 1 }):
		row := drawnRow{width: len(rows)} // The record is one row, square by square.
		for col, cell := range rows {
			if len(cell.queens) > 0 {
				row.queens = append(row.queens, col)
			}
		}
		return in.addRow(cellKind, row)
	}
	for _, row := range rows {
		if err := in.addRow(cellKind, row); err != nil {
			return err
		}
	}
	if len(rows) > 1 {
		return in.endBlock()
	}
	return nil
}
