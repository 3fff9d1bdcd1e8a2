package format

import (
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// A drawnRow is one line of a grid, as the columns of its marks.
type drawnRow struct {
	width           int
	queens, blocked []int
}

// longestRow has room for the largest drawn board, with a wide frame.
const longestRow = 1 << 18

// parseRow reads a line that holds only cells, and the spacing and frame between them.
func parseRow(line string) (row drawnRow, ok bool) {
	if len(line) > longestRow || isRule(line) {
		return row, false
	}
	line = withEmptyCells(line)
	if cells := strings.Split(strings.ReplaceAll(line, "│", "|"), "|"); len(cells) > 3 { // In a ruled table an empty square may be blank.
		for i := 1; i < len(cells)-1; i++ {
			if cells[i] != "" && strings.TrimSpace(cells[i]) == "" {
				cells[i] = "."
			}
		}
		line = strings.Join(cells, "")
	}
	for _, r := range line {
		switch {
		case r == '.': // Nearly every square is one.
		case strings.ContainsRune("Qq*♛♕", r):
			row.queens = append(row.queens, row.width)
		case strings.ContainsRune("Xx×", r):
			row.blocked = append(row.blocked, row.width)
		case strings.ContainsRune("-_·", r):
		case unicode.IsSpace(r) || isBoxDrawing(r) || strings.ContainsRune(`|,;"'[]`, r):
			continue
		default:
			return row, false
		}
		row.width++
	}
	return row, row.width > 0
}

// withEmptyCells puts a dot in the empty cells of a spreadsheet's row that has no other way to show an open square.
func withEmptyCells(line string) string {
	if strings.Trim(line, "QqXx,; \t") != "" {
		return line
	}
	for _, separator := range []string{",", ";", "\t"} {
		cells, empty := strings.Split(line, separator), 0
		for i, cell := range cells {
			if cells[i] = strings.TrimSpace(cell); cells[i] == "" {
				cells[i], empty = ".", empty+1
			}
		}
		if filled := strings.Join(cells, ""); 2 <= empty && empty < len(cells) && len(filled) == len(cells) {
			return filled
		}
	}
	return line
}

// commented reads a row that may have a comment after it.
func commented(parse func(string) (drawnRow, bool), line string) (drawnRow, bool) {
	if row, ok := parse(line); ok {
		return row, true
	}
	for before := range text.BeforeComments(line) {
		if row, ok := parse(before); ok {
			return row, true
		}
	}
	return drawnRow{}, false
}

// isRule reports whether a line is the top, bottom or an inner line of a frame.
func isRule(line string) bool {
	unframed := strings.TrimFunc(line, func(r rune) bool { return isBoxDrawing(r) || strings.ContainsRune("+-=| \t", r) })
	return unframed == "" && (strings.ContainsAny(line, "+─═━") || strings.Contains(line, "|---"))
}

func isBoxDrawing(r rune) bool { return '─' <= r && r <= '╿' }

// readDrawing reads a problem drawn as a grid, if the lines hold one. Any text
// above the grid is a title, unless it states something that would then be lost.
func readDrawing(lines []string) (p board.Problem, drawn bool, err error) {
	rows, last, suspect := 0, 0, 0
	for i, line := range lines {
		row, isRow := commented(parseRow, line)
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "%*"):
			return p, false, nil
		case isFiller(line) || isRule(line) || text.IsComment(line):
			continue
		case !isRow && rows == 0 && isStatement(line):
			return p, false, nil
		case !isRow && rows == 0:
			if givesData(line) && suspect == 0 {
				suspect = i + 1
			}
			continue
		case suspect > 0:
			return p, true, text.Errorf(suspect, "%s may be more than a title; draw every given in the grid, or make the line a # comment", text.Quote(lines[suspect-1]))
		case !isRow:
			return p, true, text.Errorf(i+1, "%s is not a row of the grid: use . for an open square, Q and x", text.Quote(line))
		case rows > 0 && row.width != p.N:
			return p, true, text.Errorf(i+1, "this row of the grid has %d squares, but the first has %d", row.width, p.N)
		}
		for _, col := range row.queens {
			p.Queens = append(p.Queens, board.Square{Row: rows, Col: col})
		}
		for _, col := range row.blocked {
			p.Blocked = append(p.Blocked, board.Square{Row: rows, Col: col})
		}
		p.N, rows, last = row.width, rows+1, i+1
	}
	if rows != p.N {
		return p, true, text.Errorf(last, "the grid must be square, but has %d rows of %d squares; an open square needs a dot", rows, p.N)
	}
	return p, rows > 0, nil
}

// isFiller reports whether a line is blank, or a spreadsheet's empty row.
func isFiller(line string) bool { return strings.Trim(line, ",; \t") == "" }

func isStatement(line string) bool {
	t := newTokens([]string{line})
	if t.take("letting", "{") || strings.HasPrefix(strings.TrimSpace(line), "/*") {
		return true
	}
	first := t.next()
	for _, k := range keys() {
		if first == k.name && t.take("=", ":", "be", "(") {
			return true
		}
	}
	return false
}

// givesData reports whether a line that would be a title is a bare number, names a square, or is most of a row.
func givesData(line string) bool {
	start := line[:min(len(line), patternBytes)]
	cells := strings.Count(start, ".") + strings.Count(strings.ToLower(start), "x")
	return isNumbers([]byte(start)) || pattern().square.MatchString(start) || 2*cells > len(strings.Join(strings.Fields(start), ""))
}
