package format

import (
	"bytes"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
)

// maxDepth is the deepest that brackets may nest. A list of matrices needs 3.
const maxDepth = 8

// A lineReader cuts lines into records, which are innermost lists or whole lines.
// Each is a row of a drawing, or else text: a list of numbers, some squares, or a title.
type lineReader struct {
	*stream
	drawing
	lists
	neighbours
	held         pieces
	table        *table
	wording      string // of the last named squares
	afterDrawing bool   // the last record ended one
	pairRun      pairRun
	lineAbove    []byte // if it is short
	marked       bool   // this line is a number such as (1) or 1.

	depth, opened int    // opened is the line of the outermost bracket
	inner         []byte // what earlier lines gave of the innermost list
	object        []byte // of JSON, likewise
}

func (in *lineReader) read(line []byte) {
	if len(line) <= longestRow && len(bytes.TrimLeft(startOf(line), "0123456789.Q-, ()")) > 0 {
		line = pattern().decoration().ReplaceAll(line, []byte("$1$2$3$4$5"))
	}
	if in.object != nil || bytes.Contains(startOf(line), []byte("{")) && pattern().object().Match(withoutComment(startOf(line))) {
		in.readObject(line)
		return
	}
	content := withoutComment(line)
	trimmed := bytes.Trim(content, ",; \t")
	isBar := len(trimmed) >= 3 && bytes.Count(trimmed, trimmed[:1]) == len(trimmed) && bytes.ContainsAny(trimmed, "-=*_#~")
	in.marked = bytes.HasSuffix(trimmed, []byte(")")) || bytes.HasSuffix(trimmed, []byte("."))
	switch {
	case len(content) < len(line) && (in.notesStop(line) || len(trimmed) == 0), isRule(trimmed):
	case len(trimmed) == 0 && in.depth > 0:
	case len(trimmed) == 0, isBar && (len(in.rows) == 0 || len(trimmed) != in.rows[0].width):
		in.readGap(isBar)
	case in.depth == 0 && in.readTable(heldLine{in.line, content}):
	case in.depth == 0 && !bytes.ContainsAny(trimmed, "[({"):
		in.record(content)
	case in.depth == 0 && in.readStatement(heldLine{in.line, trimmed}):
	case in.depth == 0 && isBoxed(content):
		in.record(bracketsAs('|', pattern().boxed().ReplaceAll(content, []byte("|"))))
	default:
		in.readBrackets(content)
	}
	if in.depth == 0 && in.together {
		in.pauseLists()
	}
	if in.pairRun.lastLine == in.line-1 {
		in.checkAfterPairs(heldLine{in.line, content})
	}
	in.lineAbove = in.lineAbove[:0]
	if len(content) <= longestMargin {
		in.lineAbove = append(in.lineAbove, content...)
	}
}

// readGap reads a blank line, which a list may go on after, or a bar, which ends it.
func (in *lineReader) readGap(isBar bool) {
	switch {
	case in.spansGap(isBar):
	case isBar:
		in.endBoard()
	default:
		in.endDrawing()
		in.pauseLists()
	}
}

func withoutComment(line []byte) []byte {
	if !bytes.ContainsAny(line[max(len(line)-patternBytes, 0):], "#%/$`") && !text.IsComment(string(line[:min(len(line), 2)])) {
		return line
	}
	if at := pattern().comment().FindIndex(line); at != nil {
		line = line[:at[0]]
	}
	// A spreadsheet's #REF! is a spoilt cell, and no comment.
	if at := pattern().hash().FindIndex(line); at != nil && !pattern().sheetError().Match(line[at[0]:]) {
		return line[:at[0]]
	}
	return line
}

func bracketsAs(other rune, line []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if strings.ContainsRune("()[]{}", r) {
			return other
		}
		return r
	}, line)
}

// isBoxed reports whether each cell of a row has brackets of its own, as in [ ][Q][ ]. They are then a frame.
func isBoxed(line []byte) bool {
	if len(line) > longestRow || bytes.Contains(line, []byte(",")) {
		return false
	}
	const widestBox = 6
	walls := len(pattern().boxed().FindAllIndex(line, -1))
	return walls > 1 && len(line) <= widestBox*(2+walls) && !pattern().square().Match(line)
}

// readBrackets passes on each innermost list of values. Words around them are labels.
func (in *lineReader) readBrackets(line []byte) {
	if len(line) <= longestRow {
		line = pattern().domain().ReplaceAll(line, nil)
	}
	rest, startDepth, found := line, in.depth, false
	for i := bytes.IndexAny(rest, "[({})]"); i >= 0 && in.err == nil; i = bytes.IndexAny(rest, "[({})]") {
		content, bracket := rest[:i], rest[i]
		if len(in.inner) > 0 {
			content = append(in.inner, content...)
		}
		if in.depth > 0 && (in.inner == nil || strings.IndexByte("[({", bracket) >= 0) {
			in.readBetweenLists(content)
		}
		switch rest = rest[i+1:]; {
		case strings.IndexByte("[({", bracket) >= 0:
			in.open()
			continue
		case in.inner == nil && in.depth > 0: // The end of a list of lists.
			in.endBoard()
		case in.inner != nil && isValues(content) && !in.isIndex(content, bracket, rest):
			found = true
			in.record(content)
		case in.inner != nil && bytes.ContainsAny(content, ",;"):
			in.noteSkipped(heldLine{in.line, content})
		case in.pairRun.lastLine == in.line:
			in.checkAfterPairs(heldLine{in.line, content})
		}
		in.depth, in.inner = max(in.depth-1, 0), nil
	}
	if in.inner == nil && in.depth > 0 {
		in.readBetweenLists(rest)
	} else if in.inner == nil && in.pairRun.lastLine == in.line {
		in.checkAfterPairs(heldLine{in.line, rest})
	}
	if in.depth > 0 && in.inner != nil {
		in.inner = append(append(in.inner, rest...), ' ')
		if startDepth == 0 && !isValues(in.inner) && len(bytes.TrimSpace(in.inner)) > 0 {
			in.depth, in.inner = 0, nil // It is a bracket in a sentence.
		}
	}
	if !found && startDepth == 0 && in.depth == 0 {
		in.record(bracketsAs(' ', line))
	}
}

// readBetweenLists notes a null, or the like, that stands in the place of a list.
func (in *lineReader) readBetweenLists(content []byte) {
	word := bytes.TrimFunc(content, isSeparator)
	if len(word) > 0 && pattern().missing().Match(word) {
		in.noteSkipped(heldLine{in.line, word})
	}
}

func (in *lineReader) open() {
	if in.depth++; in.depth == 1 {
		in.opened = in.line
	} else if in.depth > maxDepth {
		in.fail(in.line, "brackets may nest at most %d deep", maxDepth)
	}
	in.inner = []byte{}
}

// isIndex reports whether one value in brackets is a part of some words, as in q[1] = 3, and no list.
func (in *lineReader) isIndex(content []byte, bracket byte, rest []byte) bool {
	isOne := len(bytes.Fields(startOf(content))) <= 1 && !bytes.Contains(content, []byte(","))
	endsList := len(bytes.Trim(rest, "])}.,; \t")) == 0 || bytes.HasPrefix(bytes.TrimLeft(rest, "]"), []byte(", dtype"))
	return isOne && (!endsList || in.depth <= 1 && bracket != ']')
}

// isValues reports whether the inside of some brackets is data, if perhaps spoilt, and not words.
func isValues(content []byte) bool {
	start := startOf(content)
	if _, ok := numbersOf(bytes.ReplaceAll(start, []byte("-"), nil)); ok || isSpoilt(start) {
		return true
	}
	cells, _ := cellsOf(start)
	_, isRow := rowOf(cells)
	return isRow || pattern().algebraic().Match(bytes.TrimSpace(start))
}

// endBoard ends whatever is under way.
func (in *lineReader) endBoard() {
	in.endDrawing()
	in.endLists()
}

func (in *lineReader) finish() {
	if in.depth > 0 || in.object != nil {
		in.fail(in.opened, "this bracket is never closed: the text is cut off")
	}
	in.endBoard()
}
