package format

import (
	"bytes"
	"encoding/csv"
	"slices"

	"github.com/nqueens/nqueens/internal/text"
)

// A table is what a heading says of the lines below it. Its other columns are remarks.
type table struct {
	separator byte
	width     int
	data      []int // the columns of a square's row and column, or of a board's rows
}

// separatorOf returns what parts the cells of a line, which is a blank if nothing else does.
func separatorOf(line []byte) byte {
	for _, separator := range []byte("\t;|,") {
		if bytes.IndexByte(line, separator) >= 0 {
			return separator
		}
	}
	return ' '
}

// splitCells returns the cells of a line, with the empty ones, and without blanks or quotes around them.
func splitCells(line []byte, separator byte) [][]byte {
	if separator == ' ' {
		return bytes.Fields(line)
	}
	cells := bytes.Split(line, []byte{separator})
	if bytes.IndexByte(line, '"') >= 0 {
		r := csv.NewReader(bytes.NewReader(line))
		r.Comma, r.LazyQuotes = rune(separator), true
		if fields, err := r.Read(); err == nil {
			cells = cells[:0]
			for _, field := range fields {
				cells = append(cells, []byte(field))
			}
		}
	}
	for i, cell := range cells {
		cells[i] = bytes.Trim(cell, " \t\"'")
	}
	return cells
}

// tableOf returns the table that a line is the heading of, or nil. A heading names
// a row and a column, or has a numbered column for each row beside some others.
func tableOf(line []byte) *table {
	const mostWords = 4 // More, with only blanks between them, are a sentence.
	p, separator := pattern(), separatorOf(line)
	names := splitCells(line, separator)
	if len(names) < 2 || slices.ContainsFunc(names, isWhole) || separator == ' ' && len(names) > mostWords {
		return nil
	}
	t := &table{separator: separator, width: len(names)}
	row, col := slices.IndexFunc(names, p.rowName().Match), slices.IndexFunc(names, p.colName().Match)
	if row < 0 || col < 0 { // As in bare pairs, the first is the row.
		x, y := slices.IndexFunc(names, isNamed("x")), slices.IndexFunc(names, isNamed("y"))
		row, col = min(x, y), max(x, y)
	}
	if row >= 0 && col >= 0 {
		t.data = []int{row, col}
		return t
	}
	var stem []byte
	hasRemarks := false
	for i, name := range names {
		word := bytes.TrimRight(name, "0123456789")
		if len(word) < len(name) && (stem == nil || bytes.Equal(word, stem)) {
			stem, t.data = word, append(t.data, i)
		} else if len(name) > 0 || i == 0 {
			hasRemarks = true
		}
	}
	if separator == ' ' || !hasRemarks || len(t.data) < smallestSolved || t.data[len(t.data)-1]-t.data[0] >= len(t.data) || !p.stem().Match(stem) {
		return nil
	}
	return t
}

func isNamed(name string) func([]byte) bool {
	return func(cell []byte) bool { return bytes.EqualFold(cell, []byte(name)) }
}

// readTable reads a line if it is the heading of a table, or a row under one.
func (in *lineReader) readTable(line heldLine) bool {
	if len(line.content) > longestRow {
		return false
	}
	if in.table != nil && in.readTableRow(line) {
		return true
	}
	if in.boards > 0 || len(in.rows) > 1 || in.size()+in.held.count > 0 || len(bytes.Trim(line.content, "0123456789.,Q- \t")) == 0 {
		return false
	}
	t := tableOf(line.content)
	if t == nil || len(t.data) == 2 && !in.allows("pairs") {
		return false
	}
	in.endBoard()
	in.table = t
	in.skip(line.number)
	return true
}

func (in *lineReader) readTableRow(line heldLine) bool {
	t := in.table
	cells := splitCells(line.content, t.separator)
	if len(cells) > t.width && !slices.ContainsFunc(cells, func(cell []byte) bool { return !isWhole(cell) }) {
		if cells = cells[1:]; len(cells) > t.width { // pandas and R give their index no heading.
			return false
		}
	}
	if len(cells) <= slices.Max(t.data) {
		isCutShort := len(cells) == 1 && len(cells[0]) > 0 && len(bytes.Trim(cells[0], "0123456789.")) == 0
		if isCutShort && in.size() > 0 {
			in.failSpoilt(line)
		}
		return false
	}
	if pattern().summary().Match(cells[0]) {
		in.endBoard()
		in.skip(line.number)
		return true
	}
	var data, bad [][]byte
	for _, column := range t.data {
		if data = append(data, cells[column]); !isWhole(cells[column]) {
			bad = append(bad, cells[column])
		}
	}
	switch {
	case slices.ContainsFunc(bad, func(cell []byte) bool { return isTitleWord(cell, t.separator) }):
		return false
	case len(bad) == len(data) && len(data) == 2 && (t.separator == ' ' || tableOf(line.content) != nil || isRule(line.content)):
		return false
	case len(bad) > 0 && (2*len(bad) <= len(data) || len(data) == 2 && len(bytes.Join(data, nil)) > 0):
		in.fail(line.number, "%s is not a whole number, as the heading of its column demands", text.Quote(bad[0]))
	default:
		in.record(bytes.Join(data, []byte(",")))
	}
	return true
}
