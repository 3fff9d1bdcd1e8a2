package format

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"
)

// record takes a line or an innermost list for a row if it can, and otherwise for text.
func (in *lineReader) record(content []byte) {
	line, wasAfter := heldLine{in.line, content}, in.afterDrawing
	in.afterDrawing = false
	numbers, isNumbers := numbersOf(content)
	if isNumbers && in.continuesLine(in.line, numbers) {
		return
	}
	if isNumbers && !in.mayBeDrawn(numbers, content) {
		in.endDrawing()
		in.addNumbers(line, numbers)
		return
	}
	if rows := rowsAsWords(content); rows != nil && !isNumbers {
		for _, row := range rows {
			in.record(row)
		}
		return
	}
	unlabelled := content
	if bytes.Contains(content, []byte(":")) {
		unlabelled = pattern().rowLabel().ReplaceAll(content, nil)
	}
	cells, ruled := cellsOf(unlabelled)
	if len(cells) == 2 && isDigit(cells[0]) && cells[1] == queen { // A label, and blanks for the other squares.
		cells = cells[1:]
	}
	row, isRow := rowOf(cells)
	isRow = isRow && (ruled || (in.allows("grid") || in.allows("matrix")) && !bytes.ContainsAny(unlabelled, ":/"))
	switch {
	case (isNumbers || !isRow) && countsUp(cells):
		if isFooter := wasAfter && (len(cells) == in.lastN || len(cells) == in.lastN+1); !isFooter {
			in.endDrawing()
			in.header = &heldLine{in.line, slices.Clone(content)}
		}
	case isRow:
		line.content = slices.Clone(content)
		width := in.widthOf(row)
		for start := 0; start < len(cells); start += width {
			if width < len(cells) {
				row, _ = rowOf(cells[start : start+width])
			}
			row.heldLine = line
			row.padding = ruled && len(row.others) == 0 && (row.usual == ' ' || row.usual == '_')
			in.addRow(row)
		}
	case len(cells) == 1 && (cells[0] == 'x' || cells[0] == '*'):
		in.endBoard()
		in.doubt(onlyBoard(in.line, "grid"))
	default:
		in.endDrawing()
		in.readText(line)
	}
}

// rowsAsWords returns the words of a line such as ".Q. ..Q Q..", which are as many as each is long.
func rowsAsWords(content []byte) [][]byte {
	if first := bytes.IndexAny(content, " ,;|\t"); first < 0 || first == 1 || !bytes.ContainsAny(content, "Qq.") {
		return nil
	}
	words := bytes.FieldsFunc(content, isSeparator)
	if len(words) < 3 || slices.ContainsFunc(words, func(w []byte) bool { return utf8.RuneCount(w) != len(words) }) || pattern().algebraic().Match(words[0]) {
		return nil
	}
	return words
}

// widthOf returns the width of a row, or the side of the board if all its rows stand on that one line.
func (in *lineReader) widthOf(row drawnRow) int {
	side := int(math.Sqrt(float64(row.width)))
	nearlyOneEach := max(side-1, 3) <= len(row.others) && len(row.others) <= side+1
	if side >= 3 && side*side == row.width && (nearlyOneEach || side == in.options.N) && len(in.rows) == 0 {
		return side
	}
	return row.width
}

// mayBeDrawn reports whether numbers could be a row of a matrix, perhaps with a label, or the numbers of its columns.
func (in *lineReader) mayBeDrawn(numbers []int, content []byte) bool {
	if in.form.kind != "" {
		return in.form.kind == "matrix" || in.form.kind == "grid"
	}
	if len(numbers) == 2 && (len(in.queens) > 0 || bytes.Count(content, []byte(",")) == 1) {
		return false
	}
	if len(numbers) < 3 { // They may be digits run together, or marks among blank cells.
		cells, _ := cellsOf(content)
		if len(cells) < 3 || len(cells) == 3 && len(numbers) > 1 {
			return false
		}
		isBits := slices.Max(cells) <= '1' && len(in.column) == 0 && (len(in.rows) > 0 || len(cells) > 3 || bytes.Count(content, []byte("1")) < 2)
		return isBits || slices.Contains(cells, ' ') || len(numbers) == 1 && cells[0] == '0' && countsUp(cells)
	}
	marks, high := 0, 0
	for i, value := range numbers {
		if marks += min(value, 1); value > 1 && (i > 0 || len(numbers) < 4) {
			high++
		}
	}
	isRising := in.depth == 0 && numbers[0] <= 1 && numbers[len(numbers)-1]-numbers[0] == len(numbers)-1 && slices.IsSorted(numbers)
	return high == 0 || marks == 1 && len(numbers) > 3 || isRising
}
