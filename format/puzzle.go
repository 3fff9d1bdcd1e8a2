package format

import (
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// readDrawing reads a problem drawn as a grid, if the lines hold one. Any text
// above the grid is a title, unless it states something that would then be lost.
func readDrawing(lines []string, note func(string)) (p board.Problem, drawn bool, err error) {
	var stars []board.Square
	rows, open, last, suspect := 0, 0, 0, 0
	for i, line := range lines {
		cells, isRow := puzzleRow(line)
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "%*"):
			return p, false, nil
		case isFiller(line) || isRule([]byte(line)) || text.IsComment(line) && (!isRow || !strings.ContainsAny(line, ".Qq")):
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
		case rows > 0 && len(cells) != p.N:
			return p, true, text.Errorf(i+1, "this row of the grid has %d squares, but the first has %d", len(cells), p.N)
		}
		for col, cell := range cells {
			switch square := (board.Square{Row: rows, Col: col}); {
			case cell == queen:
				p.Queens = append(p.Queens, square)
			case cell == '*':
				stars = append(stars, square)
			case strings.ContainsRune(crosses, cell):
				p.Blocked = append(p.Blocked, square)
			default:
				open++
			}
		}
		p.N, rows, last = len(cells), rows+1, i+1
	}
	if rows != p.N {
		return p, true, text.Errorf(last, "the grid must be square, but has %d rows of %d squares; an open square needs a dot", rows, p.N)
	}
	switch {
	case len(stars) == 0:
	case board.Problem{N: p.N, Queens: stars}.Contradiction() == nil:
		note("each * is read as a queen; write x for a square that must stay empty")
		p.Queens = append(p.Queens, stars...)
	case open == 0 && len(p.Queens) > 0:
		note("each * is read as an open square, since nothing else could be one")
	default:
		note("each * is read as a reserved square, since as queens they would attack each other")
		p.Blocked = append(p.Blocked, stars...)
	}
	return p, rows > 0, nil
}

// puzzleRow takes only the symbols whose meaning is known: a problem has no rule that would show a wrong guess.
func puzzleRow(line string) (cells []rune, ok bool) {
	cells, _ = cellsOf(withoutComment([]byte(line)))
	return cells, len(cells) > 0 && !slices.ContainsFunc(cells, func(cell rune) bool { return cell != queen && !strings.ContainsRune("*"+blanks+crosses, cell) })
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
	start := startOf(line)
	cells := strings.Count(start, ".") + strings.Count(strings.ToLower(start), "x")
	return isNumbers(start) || pattern().square().MatchString(start) || 2*cells > len(strings.Join(strings.Fields(start), ""))
}

func isNumbers(line string) bool {
	return strings.Trim(line, "0123456789 \t,;|\"'()[]") == "" && strings.ContainsAny(line, "0123456789")
}
