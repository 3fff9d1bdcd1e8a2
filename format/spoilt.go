package format

import (
	"bytes"
	"slices"

	"github.com/nqueens/nqueens/internal/text"
)

// A layout is how a record of data is written: as so many numbers, or in one of the ways below.
type layout int

const (
	namedSquares layout = -1 - iota // Q1 = 2, or row 1, column 2
	chessSquares                    // b4
	runTogether                     // 2413
)

// neighbours compares what is skipped with the data before and after it.
// A line that is laid out like them is data with a bad cell, and no title.
type neighbours struct {
	layout  layout     // of the last data
	skipped []heldLine // since then

	lastList listLine
	oddLabel bool // the line that is being read has a label that might be a bad cell
}

// A listLine is the size of a line of numbers. Its cells include an empty or bad one at either end.
type listLine struct{ line, numbers, cells int }

// noteList refuses a list that is as wide as its neighbour, but has something else in place of its first or last number.
func (in *lineReader) noteList(line heldLine, numbers int) {
	this, last := listLine{line.number, numbers, numbers}, in.lastList
	content := bytes.Trim(line.content, " ")
	isEmptyCell := func(c byte) bool { return c == ',' || c == ';' }
	if in.oddLabel || isEmptyCell(content[0]) != isEmptyCell(content[len(content)-1]) {
		this.cells++
	}
	in.lastList = this
	if this.cells == last.cells && this.numbers != last.numbers {
		if last.numbers < this.numbers {
			this = last
		}
		in.fail(this.line, "this line has %d cells like the list next to it, but only %d are numbers", this.cells, this.numbers)
	}
}

// isOddLabel reports whether what stands before some numbers is one word that no title has.
func isOddLabel(label []byte) bool {
	word := bytes.TrimSpace(label)
	return !bytes.ContainsAny(word, " :.)=") && !isTitleWord(word, ' ')
}

// noteData is told of each record that is read as data.
func (in *lineReader) noteData(as layout) {
	if as != in.layout { // Otherwise they were compared with it as they came.
		in.layout = as
		for _, line := range in.skipped {
			in.refuseSpoilt(line)
		}
	}
	in.skipped = in.skipped[:0]
}

// noteSkipped is told of each record that may be left out.
func (in *lineReader) noteSkipped(line heldLine) {
	const mostKept = 8
	in.refuseSpoilt(line)
	if len(in.skipped) == mostKept {
		in.skipped = slices.Delete(in.skipped, 0, 1)
	}
	if len(line.content) <= longestRow {
		in.skipped = append(in.skipped, heldLine{line.number, slices.Clone(line.content)})
	}
}

func (in *lineReader) refuseSpoilt(line heldLine) {
	if in.layout != 0 && len(line.content) <= longestRow && in.layout.isSpoilt(line.content) {
		in.failSpoilt(line)
	}
}

func (in *lineReader) failSpoilt(line heldLine) {
	in.fail(line.number, "%s is laid out like the data around it, but has a bad or empty cell; mend it, or start it with # if it is a title",
		text.Quote(bytes.TrimSpace(line.content)))
}

// isSpoilt reports whether a record that could not be read has this layout.
func (l layout) isSpoilt(record []byte) bool {
	p, start := pattern(), bytes.TrimSpace(startOf(record))
	switch l {
	case namedSquares:
		return p.badValue().Match(start) || p.queenName().Match(start) || separatorOf(start) == ',' && hasBadCell(record, 2)
	case chessSquares:
		return p.missing().Match(start) || p.badChess().Match(start) || hasBadCell(record, 2)
	case runTogether:
		return p.badDigits().Match(start)
	}
	isLost := len(start) > 1 && start[0] != '-' && p.missing().Match(start) // One n/a stands for the whole record.
	return isLost || hasBadCell(record, int(l))
}

// hasBadCell reports whether a record is so many cells, of which some are numbers and none is a word of a title.
func hasBadCell(record []byte, width int) bool {
	separator := separatorOf(record)
	cells := splitCells(record, separator)
	for len(cells) > width && len(cells[len(cells)-1]) == 0 { // A spreadsheet pads its rows.
		cells = cells[:len(cells)-1]
	}
	for len(cells) > width && len(cells[0]) == 0 {
		cells = cells[1:]
	}
	if width == 2 && len(cells) > width && separator != ' ' { // A pair may have remarks.
		cells = cells[:width]
	}
	if len(cells) != width {
		return false
	}
	if width == 2 && separator != ' ' && isWhole(cells[0]) { // A title would start with its word.
		return !isWhole(cells[1])
	}
	numbers, missing := 0, 0
	for _, cell := range cells {
		switch {
		case isWhole(cell):
			numbers++
		case len(cell) == 0, pattern().missing().Match(cell):
			missing++
		case isTitleWord(cell, separator):
			return false
		}
	}
	enoughNumbers := 2*numbers >= width || numbers > 0 && separator != ' '
	return numbers < width && (enoughNumbers || numbers+missing == width)
}

// isTitleWord reports whether a cell is a word that titles and totals have. Among blanks, any word with a capital is one.
func isTitleWord(cell []byte, separator byte) bool {
	p := pattern()
	if p.missing().Match(cell) {
		return false
	}
	return separator == ' ' && p.capitalised().Match(cell) || p.titleWord().Match(cell)
}

func isWhole(word []byte) bool {
	_, ok := wholeNumber(word)
	return ok
}

// isSpoilt reports whether a line is mostly numbers, too many for a title.
func isSpoilt(line []byte) bool {
	words, numbers := bytes.FieldsFunc(startOf(line), isSeparator), 0
	for _, word := range words {
		if isWhole(bytes.TrimPrefix(word, []byte("-"))) {
			numbers++
		}
	}
	return numbers >= 3 && 3*numbers > 2*len(words)
}

// isSpoiltChess reports whether a line is mostly chess squares.
func isSpoiltChess(line []byte) bool {
	words, squares := bytes.FieldsFunc(startOf(line), isSeparator), 0
	files := map[int]bool{} // The names of columns, such as q1 q2 q3, are all on one file.
	for _, word := range words {
		if file, _, ok := parseAlgebraic(string(word)); ok {
			squares++
			files[file] = true
		}
	}
	return len(files) > 1 && squares >= 3 && 2*squares > len(words)
}

// hasGap reports whether a line of numbers has an empty cell between two of them.
func hasGap(numbers []byte) bool {
	hasCommas := bytes.IndexByte(numbers, ',') >= 0
	hasSemicolons := bytes.IndexByte(numbers, ';') >= 0
	return hasCommas && (bytes.Contains(numbers, []byte(",,")) || bytes.Contains(numbers, []byte(", ,"))) ||
		hasSemicolons && bytes.Contains(numbers, []byte(";;"))
}
