package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

const maxQueens = board.MaxSize

// lists holds a board that comes a square or a number at a time.
type lists struct {
	kind                string
	firstLine, lastLine int
	queens              []board.Square
	column              []int // numbers that stood alone, one below the other
	together            bool  // its squares or numbers stand side by side
	bracketed           bool
	firstMarked         bool      // its first number is written like a title
	spoilt              *heldLine // a line of named squares that has one with no value
}

// inWords is the kind of pairs that are picked out of words, and so believed only if they could be a board.
const inWords = "words"

func isSeparator(r rune) bool {
	return r == ' ' || r == ',' || r == '\t' || r == ';' || r == '"' || r == '\'' || r == '|'
}

// wholeNumber also takes 3. and 3.0, as a notebook prints them. One that is too long for any board comes out over maxQueens.
func wholeNumber(word []byte) (value int, ok bool) {
	for i, c := range word {
		if c-'0' > 9 {
			return value, i > 0 && c == '.' && len(bytes.TrimLeft(word[i+1:], "0")) == 0
		}
		value = 10*min(value, 2*maxQueens) + int(c-'0')
	}
	return value, len(word) > 0
}

// numbersOf reads a line that is nothing but whole numbers, which is the common case and must be quick.
func numbersOf(line []byte) (numbers []int, ok bool) {
	count := 0
	for i, c := range line {
		if c-'0' > 9 && c != '.' && !isSeparator(rune(c)) {
			return nil, false
		}
		if c-'0' <= 9 && (i == 0 || isSeparator(rune(line[i-1]))) {
			count++
		}
	}
	numbers = make([]int, 0, min(count, maxQueens+1))
	for i := 0; i < len(line) && len(numbers) <= maxQueens; i++ {
		start := i
		for i < len(line) && (line[i]-'0' <= 9 || line[i] == '.') {
			i++
		}
		if value, ok := wholeNumber(line[start:i]); ok {
			numbers = append(numbers, value)
		} else if i > start {
			return nil, false
		}
	}
	return numbers, count > 0
}

// addNumbers takes two numbers for a square, one for a row's queen, and more for a board.
func (in *lineReader) addNumbers(line heldLine, numbers []int) {
	word := bytes.TrimFunc(line.content, isSeparator)
	if len(numbers) == 1 && len(word) < len(line.content) { // It may be a pair with an empty cell.
		in.noteSkipped(line)
	}
	switch {
	case in.continuesLine(line.number, numbers):
	case len(numbers) == 2 && in.allows("pairs"):
		in.addSquare("pairs", line.number, numbers[0], numbers[1])
	case len(numbers) > 1:
		in.noteList(line, len(numbers))
		in.addLine(heldLine{line.number, word}, numbers)
	case in.mayRunTogether(word):
		in.endLists()
		for numbers = nil; len(numbers) < len(word); { // As in 2413, each digit is a number.
			numbers = append(numbers, int(word[len(numbers)]-'0'))
		}
		if solvesInEitherBase(numbers) || in.digitsOnLine > 0 && in.digitsOnLine == line.number-1 {
			in.noteData(runTogether)
			in.digitsOnLine = line.number
			in.emitColumns(line.number, numbers, in.emit)
		} else {
			in.emitColumns(line.number, numbers, in.doubt)
		}
	case in.depth > 0:
		in.endLists()
		in.emitList(lists{firstLine: line.number, column: numbers})
	default:
		if in.partsTitle(numbers[0]) {
			in.endLists()
		}
		in.begin("perm", line.number)
		if len(in.column) == 0 {
			in.firstMarked = in.marked
		}
		if in.column = append(in.column, numbers[0]); len(in.column) > 2 {
			in.noteData(1)
		}
	}
}

// partsTitle reports whether a lone number and the column above it are a title such as (1) and a board, in either order.
func (in *lineReader) partsTitle(number int) bool {
	if in.marked {
		isWhole := len(in.column) >= smallestSolved && (len(in.column) == in.lastN || slices.Contains(in.column, number))
		return isWhole && !in.firstMarked && number == in.boards+2
	}
	return in.firstMarked && len(in.column) == 1
}

// mayRunTogether reports whether a lone number may be a board with a digit for each row, such as 2413.
func (in *lineReader) mayRunTogether(word []byte) bool {
	if len(in.column) > 0 || len(word) < 3 || len(word) > 9 || bytes.Contains(word, []byte(".")) {
		return false
	}
	if len(word) == cmp.Or(in.options.N, in.lastN) {
		return true
	}
	// Among boards of another size and form it is a title, as in clingo's "Answer: 2413".
	amongOthers := in.lastN > 0 && in.digitsOnLine == 0
	return !amongOthers && (len(word) >= int(slices.Max(word)-'0') || in.doubtful != nil)
}

// addLine takes numbers that stand side by side: a board, its squares with no brackets, or the start of a wrapped line.
func (in *lineReader) addLine(line heldLine, numbers []int) {
	in.endLists()
	in.noteData(layout(len(numbers)))
	if hasGap(line.content) {
		in.fail(line.number, "%s has an empty cell among its numbers", text.Quote(line.content))
	}
	mayBeNumbered := len(line.content) <= patternBytes && len(numbers) > 3 && numbers[0] == in.boards+1
	if mayBeNumbered && bytes.ContainsAny(line.content, "\t ") && pattern().numbering().Match(line.content) {
		numbers = numbers[1:]
	}
	switch squares := flatPairs(numbers, in.options.N); {
	case squares != nil && in.allows("pairs"):
		in.emitPairs(lists{kind: "pairs", firstLine: line.number, queens: squares})
	case in.depth == 0 && len(numbers) > 2 && in.isShort(numbers):
		in.addPiece(lists{kind: "perm", firstLine: line.number, column: numbers, together: true})
	default:
		in.emitColumns(line.number, numbers, in.emit)
	}
}

// flatPairs returns the squares of 2n numbers, if every second one counts through the rows or the columns.
func flatPairs(numbers []int, n int) (squares []board.Square) {
	if len(numbers) != 2*n || n < smallestSolved {
		return nil
	}
	byRow, byCol := numbers[0] <= 1, numbers[1] <= 1
	for i := range n {
		s := board.Square{Row: numbers[2*i], Col: numbers[2*i+1]}
		byRow, byCol = byRow && s.Row == numbers[0]+i, byCol && s.Col == numbers[1]+i
		squares = append(squares, s)
	}
	if !byRow && !byCol {
		return nil
	}
	return squares
}

func (in *lineReader) begin(kind string, line int) {
	if in.kind != kind {
		if in.kind != "" || in.held.last().kind != kind {
			in.endLists()
		}
		in.kind, in.firstLine, in.bracketed = kind, line, in.depth > 0
	}
	if len(in.queens)+len(in.column) == maxQueens {
		in.fail(line, "a board may have at most %d queens", maxQueens)
	}
}

// addNamed takes the squares that a line gives in words. Those of one board are worded alike, and a title is not.
func (in *lineReader) addNamed(line heldLine, wording string, matches [][][]byte) {
	if wording != in.wording {
		in.endLists()
		in.wording = wording
	}
	in.addSquares(inWords, line.number, matches)
	isAllRead := len(matches) == 1 && bytes.HasSuffix(line.content, matches[0][0])
	if !isAllRead && len(line.content) <= longestRow && in.spoilt == nil && pattern().badValue().Match(line.content) {
		in.spoilt = &heldLine{line.number, slices.Clone(line.content)}
	}
}

func (in *lineReader) addSquares(kind string, line int, matches [][][]byte) {
	in.endDrawing()
	for _, match := range matches {
		numbers, _ := numbersOf(bytes.Join(match[1:], []byte(" ")))
		// Where each board follows the last with nothing between, its first row comes round again.
		if kind == inWords && len(in.queens) > 3 && in.queens[0].Row == numbers[0] {
			in.endLists()
		}
		in.addSquare(kind, line, numbers[0], numbers[1])
	}
}

func (in *lineReader) addSquare(kind string, line, row, col int) {
	if line != in.lastLine && len(in.held.parts) > 0 && in.held.last().together { // The last line of wrapped squares may have just one.
		in.pauseLists()
	}
	in.begin(kind, line)
	in.together, in.lastLine = in.lastLine == line, line
	in.queens = append(in.queens, board.Square{Row: row, Col: col})
	if kind == "pairs" {
		in.notePair(line, row)
	}
	switch {
	case kind == "pairs", kind == "clingo":
		in.noteData(2)
	case len(in.queens)+in.held.count < 3: // So few may be a title or a time.
	case kind == inWords:
		in.noteData(namedSquares)
	default:
		in.noteData(chessSquares)
	}
}

func (in *lineReader) emitList(l lists) {
	switch {
	case len(l.column) == 1 && l.column[0] > 1: // A lone number is a size or a count.
		in.skip(l.firstLine)
	case len(l.column) == 1:
		in.emitColumns(l.firstLine, l.column, in.doubt)
	case len(l.column) > 0:
		in.emitColumns(l.firstLine, l.column, in.emit)
	default:
		for _, b := range boardsIn(l) {
			in.emitPairs(b)
		}
	}
}

// base returns what a list of numbers from least to most counts from.
func (s *stream) base(line, least, most, n int) int {
	switch {
	case s.form.base != unknownBase:
		return s.form.base
	case least == 0 && most == n:
		s.fail(line, "the numbers hold both 0 and %d, so they count from neither 0 nor 1 for n=%[1]d; name the form with --from, or the size with --problem", n)
	case least == 0:
		s.lastBase = 0
	case most == n:
		s.lastBase = 1
	}
	// With neither, it is no solution in either base, and is shown like the one before it.
	return s.lastBase
}

func (in *lineReader) emitColumns(line int, b board.Board, emit func(Placement)) {
	// One number too many is the board's own number or an unused slot, unless the whole is a solution.
	if n := in.options.N; len(b) == n+1 && n > 3 && (b[0] == 0 || b[0] == in.boards+1 || b[0] == in.boards) && !solvesInEitherBase(b) {
		b = b[1:]
	}
	least, most := slices.Min(b), slices.Max(b)
	if len(b) > maxQueens || most > 2*maxQueens {
		in.fail(line, "a board may have at most %d queens, and no greater number", maxQueens)
	}
	if most == 0 && (in.form.base == 1 || len(b) > 1 && in.form.base == unknownBase) { // OEIS writes n zeros for none.
		in.emit(Placement{Line: line, N: len(b), None: true})
		return
	}
	base := in.base(line, least, most, len(b))
	for row := range b {
		b[row] -= base
	}
	emit(Placement{Line: line, N: len(b), Board: b, Form: "perm" + strings.Repeat("1", base)})
}

func solvesInEitherBase(b board.Board) bool {
	shifted, least := slices.Clone(b), slices.Min(b)
	for row := range shifted {
		shifted[row] -= least
	}
	return board.NewChecker(board.Problem{N: len(b)}).Check(shifted) == nil
}

// isTitle reports whether what looked like squares is rather a title, a size, a time, or the names of a table's columns.
// No number of a board is over largest.
func (l lists) isTitle(largest int) bool {
	first, count := l.queens[0], len(l.queens)
	switch l.kind {
	case inWords:
		outside := 0
		for _, s := range l.queens {
			if max(s.Row, s.Col) > largest {
				outside++
			}
		}
		oneBadValue := outside == 1 && count >= smallestSolved && isRun(l.keys())
		return count < 3 || outside > 0 && !oneBadValue
	case "algebraic":
		if count == 1 { // as in S1
			return first.Col > largest
		}
		oneFile := !slices.ContainsFunc(l.queens, func(s board.Square) bool { return s.Col != first.Col })
		return count > 2 && oneFile && (first.Row == 0 || first.Col > count) // as in q0 q1 q2
	}
	return false
}

// emitPairs finds the size and the base of a list of squares.
func (in *lineReader) emitPairs(l lists) {
	least, most, count := maxQueens, 0, len(l.queens)
	for _, s := range l.queens {
		least, most = min(least, s.Row, s.Col), max(most, s.Row, s.Col)
	}
	p, base := Placement{Line: l.firstLine, Queens: l.queens, Form: l.kind}, 1
	rowBase := -1
	switch {
	case l.kind == inWords && count == 1 && least == most && most <= 1 && in.boards == 0:
		in.doubt(onlyBoard(p.Line, "pairs"))
		return
	case l.kind == "algebraic" && count == 1 && most == 1: // A1 may be a title.
		in.doubt(onlyBoard(p.Line, l.kind))
		return
	case l.isTitle(max(count+1, in.options.N, in.lastN)),
		l.kind == "pairs" && count == 1 && !l.bracketed && least == most && most > 2 && in.boards == 0: // the height and the width
		in.skip(p.Line)
		return
	case l.spoilt != nil:
		in.failSpoilt(*l.spoilt)
	case l.kind == "pairs" && in.form.kind == "" && count <= 2 && most <= 2 && (count == 2 || !l.bracketed):
		in.fail(p.Line, "lines of two small numbers may be pairs, a matrix or lists of columns; name the form with --from")
	case l.kind == inWords && least == 0 && most == count: // Names such as q1 count from 1, whatever their values do.
		rowBase = slices.MinFunc(l.queens, func(a, b board.Square) int { return a.Row - b.Row }).Row
		p.Form, base = "pairs", min(slices.MinFunc(l.queens, func(a, b board.Square) int { return a.Col - b.Col }).Col, 1)
	case l.kind == "pairs", l.kind == inWords:
		base = in.base(p.Line, least, most, cmp.Or(in.options.N, count))
		p.Form = "pairs" + strings.Repeat("1", base)
	}
	if rowBase < 0 {
		rowBase, count = base, max(count, most+1-base)
	}
	if p.N = cmp.Or(in.options.N, count); p.N > maxQueens {
		in.fail(p.Line, "n must be at most %d, not %d", maxQueens, p.N)
		return
	}
	for i, s := range p.Queens {
		if p.Queens[i] = (board.Square{Row: s.Row - min(rowBase, 1), Col: s.Col - base}); l.kind == "algebraic" {
			p.Queens[i].Row = p.N - s.Row
		}
	}
	in.emit(p)
}
