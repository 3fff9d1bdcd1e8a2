package format

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// A drawing is equal rows of cells. They are held until they make a square, which
// is a board whose queen is Q, or else the rare symbol. Rows that make none are read as text.
type drawing struct {
	rows      []drawnRow
	header    *heldLine // a line that counts up, and may number the columns
	chequered bool
	filled    int // the rows that are not just padding
}

type heldLine struct {
	number  int
	content []byte
}

// A drawnRow keeps only the cells that are not the usual one, since a board may have 10,000 rows.
type drawnRow struct {
	heldLine
	width   int
	usual   rune
	others  []mark
	padding bool // it is a frame around nothing, and may only make the squares taller
}

type mark struct {
	col    int
	symbol rune
}

func (r drawnRow) at(col int) rune {
	if i := slices.IndexFunc(r.others, func(m mark) bool { return m.col == col }); i >= 0 {
		return r.others[i].symbol
	}
	return r.usual
}

func (r drawnRow) has(symbol rune) bool {
	return r.usual == symbol || slices.ContainsFunc(r.others, func(m mark) bool { return m.symbol == symbol })
}

// A census counts a few symbols.
type census []tally

type tally struct {
	symbol rune
	count  int
}

func (c census) with(symbol rune, count int) census {
	for i := range c {
		if c[i].symbol == symbol {
			c[i].count += count
			return c
		}
	}
	if count == 0 {
		return c
	}
	return append(c, tally{symbol, count})
}

func isKnown(symbol rune) bool { return strings.ContainsRune(known, symbol) }
func isDigit(symbol rune) bool { return '0' <= symbol && symbol <= '9' || symbol > number }

// rowOf takes cells for a row if they have few symbols, apart from a label at either end.
func rowOf(cells []rune) (row drawnRow, ok bool) {
	all := make(census, 0, len(known)+1)
	strange, lone := 0, 0
	for _, cell := range cells {
		if all = all.with(cell, 1); len(all) > len(known) {
			return row, false
		}
	}
	for _, t := range all {
		atEnd := cells[0] == t.symbol && unicode.IsLetter(t.symbol) || (cells[0] == t.symbol || cells[len(cells)-1] == t.symbol) && isDigit(t.symbol)
		if isLabel := atEnd && t.count <= 2 && len(cells) > 3; !isLabel && !isKnown(t.symbol) {
			strange, lone = strange+1, lone+max(2-t.count, 0)
		}
	}
	if len(cells) == 0 || strange > min(3, max(len(cells)-3, 0)+len(cells)/4) || lone > 1 || slices.Contains(cells, '=') {
		return row, false
	}
	row = drawnRow{width: len(cells), usual: slices.MaxFunc(all, func(a, b tally) int { return a.count - b.count }).symbol}
	for col, cell := range cells {
		if cell != row.usual {
			row.others = append(row.others, mark{col, cell})
		}
	}
	return row, row.width > 1 || row.usual == queen
}

// countsUp reports whether cells are 0 1 2 ... or 1 2 3 ..., after any empty corner.
func countsUp(cells []rune) bool {
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell rune) bool { return cell == ' ' })
	return len(cells) > 2 && (cells[0] == '0' || cells[0] == '1') && runsOn(len(cells), func(i int) rune { return cells[i] })
}

// runsOn reports whether some labels each follow the one before, upward or downward.
func runsOn(count int, label func(int) rune) bool {
	value := func(i int) rune {
		if symbol := label(i); symbol > number {
			return symbol - number + '0'
		}
		return label(i)
	}
	for i := 1; i < count; i++ {
		if step := value(i) - value(i-1); step*step != 1 || step != value(1)-value(0) {
			return false
		}
	}
	return count > 2
}

// squaresOf returns the columns of the rows that are not labels.
func squaresOf(rows []drawnRow) (from, to int) {
	to = rows[0].width
	if runsOn(len(rows), func(i int) rune { return rows[i].at(0) }) {
		from++
	}
	if runsOn(len(rows), func(i int) rune { return rows[i].at(rows[i].width - 1) }) {
		to--
	}
	return from, to
}

// isChequered reports whether the blanks of two lines do not line up, and so are squares.
func isChequered(a, b []byte) bool {
	if len(a) != len(b) || bytes.IndexByte(a, ' ') < 0 || bytes.IndexByte(a, '.') < 0 || len(bytes.Trim(a, " .Q"))+len(bytes.Trim(b, " .Q")) > 0 {
		return false
	}
	for i := range a {
		if (a[i] == ' ') != (b[i] == ' ') {
			return true
		}
	}
	return false
}

func (r drawnRow) byCharacter() drawnRow {
	row, _ := rowOf([]rune(strings.ToLower(string(r.content))))
	row.heldLine = r.heldLine
	return row
}

// isTitleOf reports whether a line that passed for a first row, such as "No. 1", is rather a title above the next.
// It has no queen, and letters or digits that the next row has not: more of them than a label or one bad cell explains.
func (r drawnRow) isTitleOf(next drawnRow) bool {
	if r.has(queen) {
		return false
	}
	letters, digits := 0, 0
	for _, m := range append([]mark{{symbol: r.usual}}, r.others...) {
		switch {
		case next.has(m.symbol):
		case isDigit(m.symbol):
			digits++
		case unicode.IsLetter(m.symbol):
			letters++
		}
	}
	if letters == 0 && isDigit(r.at(0)) && isDigit(next.at(0)) { // Both have labels.
		return false
	}
	sameLength := len(r.content) == len(next.content)
	return letters+digits > 0 && !sameLength || letters > 0 && letters+digits > 1 && !isDigit(next.at(0)) || letters > 1
}

func (in *lineReader) addRow(row drawnRow) {
	if len(in.rows) == 1 && in.rows[0].number < row.number && in.rows[0].isTitleOf(row) {
		in.endDrawing()
	}
	if len(in.rows) > 0 && isChequered(in.rows[0].content, row.content) {
		in.rows[0], row, in.chequered = in.rows[0].byCharacter(), row.byCharacter(), true
	} else if in.chequered {
		row = row.byCharacter()
	}
	if len(in.rows) > 0 {
		last := in.rows[len(in.rows)-1]
		shares := row.width == 1 || row.padding || last.padding || row.has(last.usual) || last.has(row.usual) || row.has(queen) && last.has(queen)
		if row.width != last.width && shares && in.isDrawn() && row.has(queen) {
			in.fail(row.number, "this row has %d squares, but the board's first row, on line %d, has %d", row.width, in.rows[0].number, last.width)
		}
		if row.width != last.width || !shares && !in.isDrawn() {
			in.endDrawing()
		}
	}
	in.endLists()
	if in.rows = append(in.rows, row); !row.padding {
		in.filled++
	}
	if row.width > 1 && !row.padding && in.filled >= row.width-2 {
		rows := in.rows
		if in.filled < len(rows) {
			rows = slices.DeleteFunc(slices.Clone(rows), func(r drawnRow) bool { return r.padding })
		}
		if from, to := squaresOf(rows); to-from == len(rows) {
			in.emitDrawing(rows)
		}
	}
}

// isDrawn reports whether the rows can hardly be anything but a part of a board.
func (d *drawing) isDrawn() bool {
	return slices.ContainsFunc(d.rows, func(r drawnRow) bool {
		return len(d.rows) > 1 && isKnown(r.usual) || r.has(queen) && len(r.others) > 0 && (len(d.rows) > 1 || !isDigit(r.usual))
	})
}

// spansGap reports whether a drawing goes on after a blank line or a bar. It knows its own height, unless it shows only queens or has blank rows.
func (d *drawing) spansGap(isBar bool) bool {
	return d.header != nil && len(d.rows) == 0 || len(d.rows) > 0 && (isBar || d.filled == len(d.rows)) && (d.rows[0].width > 1 || len(d.rows) == 1)
}

// endDrawing settles rows that have not made a square by themselves.
func (in *lineReader) endDrawing() {
	held := in.drawing
	switch rows := held.rows; {
	case len(rows) > 0 && rows[0].width == 1:
		if len(rows) == 1 { // Next to pairs, 4,Q is a spoilt one.
			in.noteSkipped(rows[0].heldLine)
		}
		in.emitDrawing(byIndent(rows))
	case len(rows) > 0 && len(rows) == rows[0].width:
		in.emitDrawing(rows)
	case held.isDrawn() && rows[0].width%len(rows) == 0 && len(rows) > 3:
		for first := 0; first < rows[0].width; first += len(rows) { // The boards stand side by side.
			in.emitSquares(rows, first, first+len(rows))
		}
	case held.isDrawn():
		in.fail(rows[0].number, "the board that starts here has %d rows of %d squares", len(rows), rows[0].width)
	default:
		if in.drawing = (drawing{}); held.header != nil {
			in.readText(*held.header)
		}
		for _, row := range rows {
			in.readText(row.heldLine)
		}
	}
}

// byIndent makes rows of lines that show nothing but a queen.
func byIndent(lines []drawnRow) (rows []drawnRow) {
	var indents []int
	for _, line := range lines {
		indents = append(indents, bytes.IndexAny(line.content, queens))
	}
	left, pitch := slices.Min(indents), new(big.Int)
	for _, indent := range indents {
		pitch.GCD(nil, nil, pitch, big.NewInt(int64(indent-left)))
	}
	for i, line := range lines {
		col := (indents[i] - left) / max(int(pitch.Int64()), 1)
		rows = append(rows, drawnRow{heldLine: line.heldLine, width: len(lines), usual: ' ', others: []mark{{col, queen}}})
	}
	return rows
}

func (in *lineReader) emitDrawing(rows []drawnRow) {
	from, to := squaresOf(rows)
	in.emitSquares(rows, from, to)
}

func (in *lineReader) emitSquares(rows []drawnRow, from, to int) {
	in.drawing, in.afterDrawing = drawing{rows: in.rows[:0]}, true
	p := Placement{Line: rows[0].number, N: len(rows), Form: "grid", Queens: make([]board.Square, 0, len(rows))}
	var all census
	each := func(visit func(symbol rune, at board.Square, times int)) {
		for i, row := range rows {
			usual := to - from
			for _, m := range row.others {
				if from <= m.col && m.col < to {
					visit(m.symbol, board.Square{Row: i, Col: m.col - from}, 1)
					usual--
				}
			}
			visit(row.usual, board.Square{Row: i, Col: -1}, usual)
		}
	}
	each(func(symbol rune, _ board.Square, times int) { all = all.with(symbol, times) })
	if !slices.ContainsFunc(all, func(t tally) bool { return !isDigit(t.symbol) }) {
		p.Form = "matrix"
	}
	isQueen := all.queen(p.N)
	each(func(symbol rune, at board.Square, times int) {
		switch {
		case !isQueen(symbol) && !isKnown(symbol) && slices.ContainsFunc(all, func(t tally) bool { return t.symbol == symbol && t.count < p.N }):
			in.fail(rows[at.Row].number, "%s is neither the queen nor an empty square of this board", text.Quote(string(symbol)))
		case isQueen(symbol) && at.Col >= 0:
			p.Queens = append(p.Queens, at)
		case isQueen(symbol) && times > 0:
			for at.Col = range to - from {
				if rows[at.Row].at(from+at.Col) == symbol {
					p.Queens = append(p.Queens, at)
				}
			}
		}
	})
	in.emit(p)
}

// queen picks the queen among the symbols of a board: Q, or numbers that count the queens, or the symbol that is nearest to once a row.
func (c census) queen(n int) func(symbol rune) bool {
	if slices.ContainsFunc(c, func(t tally) bool { return t.symbol == queen }) {
		return func(symbol rune) bool { return symbol == queen }
	}
	if slices.ContainsFunc(c, func(t tally) bool { return isDigit(t.symbol) && t.symbol != '0' && t.count == 1 }) {
		return func(symbol rune) bool { return isDigit(symbol) && symbol != '0' }
	}
	distance := func(t tally) int {
		if strings.ContainsRune(blanks, t.symbol) || t.count == n*n && t.symbol == '0' {
			return math.MaxInt
		}
		return 4*max(t.count-n, n-t.count) - strings.IndexRune("x1*", t.symbol)
	}
	best := slices.MinFunc(c, func(a, b tally) int { return cmp.Compare(distance(a), distance(b)) })
	return func(symbol rune) bool { return symbol == best.symbol && distance(best) < math.MaxInt }
}
