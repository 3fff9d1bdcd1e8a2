package format

import (
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// This file reads a puzzle in which queens stand in place of some letters.

func isQueenMark(symbol string) bool {
	return slices.Contains([]string{"#", "Q", "q", "♛", "♕", "👑", "👸"}, symbol)
}

// queensAmong returns the squares that show a queen. Q is also a letter. So it is a queen only if no other mark is,
// no two share a row or column, and either every row has one or it would be a region too many.
// On a board that is large enough for the alphabet to reach it, both must hold.
func queensAmong(rows []symbolRow) []board.Square {
	var marks, letters []board.Square
	for row, r := range rows {
		for col, symbol := range r.symbols {
			switch s := (board.Square{Row: row, Col: col}); {
			case strings.EqualFold(symbol, "q"):
				letters = append(letters, s)
			case isQueenMark(symbol):
				marks = append(marks, s)
			}
		}
	}
	if marks != nil || letters == nil {
		return marks
	}
	n, symbols := len(rows), symbolSet(rows)
	rook, _ := board.ParsePiece("rook")
	areApart := board.Problem{N: n, Queens: letters, Rule: board.Rule{Piece: rook}}.Contradiction() == nil
	isInAlphabet := n > 'Q'-'A' && symbols["P"]+symbols["p"] > 0
	isFull, isSpare := len(letters) == n, len(symbols) > n
	if areApart && (isFull && isSpare || !isInAlphabet && (isFull || isSpare)) {
		return letters
	}
	return nil
}

// A cover is a puzzle with queens that hide their regions. Each is in a different region: that of
// a square beside it, or one of a single square, which is then nowhere to be seen.
type cover struct {
	names   [][]string // empty under a queen
	hidden  []board.Square
	vacant  []string // the regions that are seen, and have no queen yet
	unseen  int
	symbols map[string]int
}

// uncover returns the region of every square, or an error if that of a queen is in doubt.
func uncover(rows []symbolRow, queens []board.Square) ([][]string, error) {
	c := cover{hidden: slices.Clone(queens), symbols: symbolSet(rows)}
	c.names = text.Map(rows, func(r symbolRow) []string { return slices.Clone(r.symbols) })
	if len(queens) > len(rows) {
		return nil, badPuzzle(rows[queens[len(rows)].Row].line, "it has %d queens on %d rows", len(queens), len(rows))
	}
	for _, q := range queens {
		c.names[q.Row][q.Col] = ""
	}
	c.vacant = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.names...)))),
		func(name string) bool { return name == "" })
	c.unseen = len(rows) - len(c.vacant)
	if len(queens) > 0 && (c.unseen < 0 || c.unseen > len(queens)) {
		return nil, badPuzzle(rows[0].line, "a board of size %d needs %[1]d regions, but it shows %d", len(rows), len(c.vacant))
	}
	for len(c.hidden) > 0 {
		if c.settleOne() {
			continue
		}
		const advice = "give the puzzle without queens, and check them with 'nqueens verify --problem' or place them with --queen"
		q := slices.MinFunc(c.hidden, func(a, b board.Square) int { return len(c.beside(a)) - len(c.beside(b)) })
		choices := c.beside(q)
		if len(choices) == 0 {
			return nil, badPuzzle(rows[q.Row].line, "each region beside the queen on %v has another queen; %s", q, advice)
		}
		if c.unseen > 0 {
			choices = append(choices, "one of its own")
		}
		if len(choices) == 1 {
			choices = append(choices, "one that is not beside it")
		}
		return nil, badPuzzle(rows[q.Row].line, "the queen on %v hides its region, which may be %s; %s", q, text.Either(choices), advice)
	}
	return c.names, nil
}

// beside returns the vacant regions that share an edge with a square.
func (c *cover) beside(q board.Square) (names []string) {
	for _, step := range [...][2]int{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
		s := board.Square{Row: q.Row + step[0], Col: q.Col + step[1]}
		if !s.On(len(c.names)) {
			continue
		}
		if name := c.names[s.Row][s.Col]; slices.Contains(c.vacant, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// settleOne finds a queen that has only one region left, or a region that has only one queen.
func (c *cover) settleOne() bool {
	suitors := map[string][]board.Square{}
	for _, q := range c.hidden {
		names := c.beside(q)
		switch {
		case c.unseen > 0 && (len(names) == 0 || c.unseen == len(c.hidden)):
			c.unseen--
			c.settle(q, c.newName())
			return true
		case c.unseen == 0 && len(names) == 1:
			c.settle(q, names[0])
			return true
		}
		for _, name := range names {
			suitors[name] = append(suitors[name], q)
		}
	}
	isSolved := len(c.hidden) == len(c.vacant)+c.unseen
	for _, name := range c.vacant {
		if isSolved && len(suitors[name]) == 1 {
			c.settle(suitors[name][0], name)
			return true
		}
	}
	return false
}

func (c *cover) settle(q board.Square, name string) {
	c.names[q.Row][q.Col] = name
	c.symbols[name]++
	c.hidden = slices.DeleteFunc(c.hidden, func(s board.Square) bool { return s == q })
	c.vacant = slices.DeleteFunc(c.vacant, func(other string) bool { return other == name })
}

func (c *cover) newName() string {
	for number := 0; ; number++ {
		if name := board.RegionName(number); c.symbols[name] == 0 {
			return name
		}
	}
}

// A solvedReader takes boards that are drawn over the letters of a known puzzle.
type solvedReader struct {
	*stream
	rows  int
	board Placement
}

// take reports whether a line was a part of such a board.
func (in *solvedReader) take(line []byte) bool {
	if in.options.Regions == nil || !in.allows("grid") || len(line) > longestRow {
		return false
	}
	bare := withoutRemark(string(line))
	rows := text.Map(listedRows([]string{bare}), func(r symbolRow) []string { return r.symbols })
	if len(rows) == 0 {
		rows = rowsOnLine(bare)
	}
	if in.rows == 0 && (len(rows) == 0 || !in.startsBoard(rows[0])) {
		return false
	}
	for _, symbols := range rows {
		if isComment := text.IsComment(bare) && len(symbols) != in.options.Regions.Size(); !isComment {
			in.addRow(symbols)
		}
	}
	return true
}

func (in *solvedReader) nameAt(row, col int) string {
	return in.options.Regions.Name(in.options.Regions.Of(board.Square{Row: row, Col: col}))
}

// startsBoard reports whether a row is mostly the puzzle's first. With no queen and no letter, it is rather a list or a matrix.
func (in *solvedReader) startsBoard(symbols []string) bool {
	if len(symbols) != in.options.Regions.Size() {
		return false
	}
	same := 0
	for col, symbol := range symbols {
		if symbol == in.nameAt(0, col) && !strings.Contains(blanks, symbol) {
			same++
		}
	}
	return 2*same >= len(symbols) && !isNumbers(strings.Join(symbols, ""))
}

func (in *solvedReader) addRow(symbols []string) {
	n := in.options.Regions.Size()
	if len(symbols) != n {
		in.fail(in.line, "this row has %s, but the puzzle has %d", text.Plural(len(symbols), "square"), n)
		return
	}
	if in.rows == 0 {
		in.board = Placement{Line: in.line, N: n, Form: "grid"}
	}
	for col, symbol := range symbols {
		switch s, name := (board.Square{Row: in.rows, Col: col}), in.nameAt(in.rows, col); {
		case symbol == name:
		case isQueenMark(symbol):
			in.board.Queens = append(in.board.Queens, s)
		default:
			in.fail(in.line, "%v shows %s, but the puzzle has %s there; a queen is # or Q", s, text.Quote(symbol), text.Quote(name))
		}
	}
	if in.rows++; in.rows == n {
		in.rows = 0
		in.emit(in.board)
	}
}

func (in *solvedReader) finish() {
	if in.rows > 0 {
		in.fail(in.board.Line, "the board that starts here has %s of %d squares", text.Plural(in.rows, "row"), in.board.N)
	}
}
