package format

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/text"
)

// A line of a drawing is cut into cells, and each cell becomes one rune.
const (
	queen = 'q'
	// number is added to a number over 9, which puts it beyond every character.
	number = unicode.MaxRune + 1

	queens  = "Qq♛♕👑👸"
	blanks  = " .-_·"
	crosses = "x×#"
	// A symbol that is none of these must be common to be believed.
	known = blanks + crosses + "q*o01"

	// longestRow has room for the largest drawn board, with a wide frame.
	longestRow = 1 << 18
)

func isFrame(r rune) bool { return r == '|' || '─' <= r && r <= '╿' }

// isRule reports whether a line is the top, bottom or an inner line of a frame.
func isRule(line []byte) bool {
	unframed := bytes.TrimFunc(line, func(r rune) bool { return isFrame(r) || strings.ContainsRune("+-=: \t", r) })
	return len(unframed) == 0 && (bytes.ContainsAny(line, "─═━") || bytes.Contains(line, []byte("+-")) || bytes.Contains(line, []byte("+=")) ||
		(bytes.Contains(line, []byte("--")) || bytes.Contains(line, []byte(":-"))) && bytes.ContainsAny(bytes.TrimSpace(line), "| \t"))
}

// symbolOf returns the rune for the text of a cell, or 0 if that is no one symbol.
func symbolOf(cell string) rune {
	cell = strings.TrimSpace(cell)
	first, size := utf8.DecodeRuneInString(cell)
	value, isNumber := wholeNumber([]byte(cell))
	switch mark := strings.Trim(cell, "_:0123456789"); {
	case cell == "":
		return ' '
	case isNumber && value > 9:
		return number + rune(value)
	case isNumber:
		return '0' + rune(value)
	case utf8.RuneCountInString(mark) == 1 && strings.Contains(queens, mark): // as in Q3 and _Q_
		return queen
	case strings.Count(cell, cell[:size])*size == len(cell):
		return unicode.ToLower(first)
	}
	return map[string]rune{"true": '1', "false": '0', "none": '.', "nil": '.'}[strings.ToLower(cell)]
}

// plainCells is the quick way for the usual rows, such as .Q.. and 0 1 0 0. It returns nil for any other.
func plainCells(line []byte) []rune {
	cells, gaps := make([]rune, 0, len(line)), 0
	for i, c := range line {
		switch c {
		case 'Q':
			cells = append(cells, queen)
		case '.', '-', '0', '1':
			cells = append(cells, rune(c))
		case ' ':
			continue
		default:
			return nil
		}
		if len(cells) > 1 && line[i-1] == ' ' {
			gaps++
		}
	}
	if gaps != 0 && gaps != len(cells)-1 {
		return nil
	}
	return cells
}

// cellsOf cuts a line at whatever parts its cells: a frame, quotes, commas or blanks, or else nothing. Ruled says that it was a frame.
func cellsOf(content []byte) (cells []rune, ruled bool) {
	if len(content) > longestRow {
		return nil, false
	}
	if cells := plainCells(content); cells != nil {
		return cells, false
	}
	line := string(content)
	var parts []string
	switch framed := strings.FieldsFunc(" "+line+" ", isFrame); {
	case len(framed) == 3:
		return cellsOf([]byte(framed[1]))
	case len(framed) > 3 && !strings.Contains(line, ","):
		// What stands outside is a label, unless there is a square on both sides.
		ruled, parts = true, framed[1:len(framed)-1]
		if first, last := symbolOf(framed[0]), symbolOf(framed[len(framed)-1]); strings.ContainsRune(known[1:], first) && strings.ContainsRune(known[1:], last) {
			parts = framed
		}
	case strings.ContainsAny(line, `'"`) && strings.Trim(pattern().quoted().ReplaceAllString(line, ""), ",;[] \t") == "":
		parts = text.Map(pattern().quoted().FindAllString(line, -1), func(quoted string) string { return quoted[1 : len(quoted)-1] })
	default:
		parts = fieldsOf(line)
	}
	cells = make([]rune, 0, len(line))
	for _, part := range parts {
		if len(parts) > 1 {
			// Among few words, one such as .... is the cells of a row with a label.
			if symbol := symbolOf(part); symbol != 0 && (ruled || len(parts) > 3 || utf8.RuneCountInString(part) < 3) {
				cells = append(cells, symbol)
				continue
			}
		}
		for _, r := range part {
			if cells = append(cells, unicode.ToLower(r)); r != '.' && strings.ContainsRune(queens, r) {
				cells[len(cells)-1] = queen
			}
		}
	}
	return cells, ruled
}

// fieldsOf keeps the empty cells of a spreadsheet's row that has no other way to show an open square.
func fieldsOf(line string) []string {
	marks := strings.Trim(line, ",; \t")
	if label := strings.IndexAny(marks, ",;\t"); label > 0 && isNumbers(marks[:label]) {
		marks = strings.TrimLeft(marks[label:], ",; \t")
	}
	if utf8.RuneCountInString(marks) == 1 && !strings.ContainsAny(marks, blanks+"023456789") || strings.Trim(marks, "QqXx,; \t") == "" {
		for _, separator := range []string{",", ";", "\t"} {
			cells := strings.Split(line, separator)
			if marked := len(strings.Fields(strings.Join(cells, " "))); marked > 0 && len(cells)-marked >= 2 {
				return cells
			}
		}
	}
	return strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|[]", r) })
}
