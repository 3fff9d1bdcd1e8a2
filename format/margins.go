package format

import (
	"bytes"
	"strconv"
	"unicode"

	"github.com/nqueens/nqueens/internal/text"
)

// A solution without its corner queen is a smaller solution. So where the reader is not told the size,
// what stands above and below a board must not show that it was meant to be larger.

// longestMargin is the length of the longest text that may be a mangled square.
const longestMargin = 16

// A heading is a line such as "n = 5", which gives the size of the board below it.
type heading struct{ line, n int }

// noteHeading is told of each line of words that is skipped.
func (in *lineReader) noteHeading(line heldLine) {
	if in.options.N > 0 || len(line.content) > patternBytes {
		return
	}
	match := pattern().sizeAlone().FindSubmatch(line.content)
	if match == nil {
		return
	}
	n, _ := wholeNumber(bytes.Join(match[1:], nil))
	isFooter := n == in.lastN && in.heading.line == 0
	if !isFooter {
		in.heading = heading{line.number, n}
	}
}

// checkHeading refuses the first board under a heading if it has another size.
func (s *stream) checkHeading(p Placement) {
	if s.heading.n == 0 || p.Line < s.heading.line {
		return
	}
	if !p.None && p.N != s.heading.n {
		s.fail(p.Line, "line %d gives n as %d, but this board has %d rows; mend one of them, or give the size with --problem",
			s.heading.line, s.heading.n, p.N)
	}
	s.heading.n = 0
}

// A pairRun is pairs on lines that follow each other.
type pairRun struct {
	lastLine, count, nextRow int
	// above is the number on the line above, and countBefore the length of the run before. Either may confirm its size.
	above       string
	countBefore int
}

// notePair is told of each pair of numbers that is read as a square.
func (in *lineReader) notePair(line, row int) {
	run := &in.pairRun
	if run.count == 0 || line > run.lastLine+1 {
		*run = pairRun{above: numberIn(in.lineAbove), countBefore: run.count}
		if row == 1 && run.countBefore == 0 {
			in.refuseCorner(heldLine{line - 1, in.lineAbove}, 0)
		}
	}
	run.lastLine = line
	run.count++
	run.nextRow = max(run.nextRow, row+1)
}

// checkAfterPairs is told of text that gave no square.
func (in *lineReader) checkAfterPairs(line heldLine) {
	run := in.pairRun
	isNext := line.number <= run.lastLine+1 && run.count >= smallestSolved
	if !isNext || run.count == run.countBefore || run.above == strconv.Itoa(run.count) {
		return
	}
	in.refuseCorner(line, run.nextRow)
}

// refuseCorner refuses what may be left of the square (corner,corner), such as 44, 4.4 or 4.
func (in *lineReader) refuseCorner(line heldLine, corner int) {
	number, half := numberIn(line.content), strconv.Itoa(corner)
	if in.options.N > 0 || in.heading.line > 0 || number != half && number != half+half {
		return
	}
	in.fail(line.number, "%s may be what is left of the square %d,%[2]d; mend it, or give the size with --problem",
		text.Quote(bytes.TrimSpace(line.content)), corner)
}

// numberIn returns the digits of a short text that is no title.
func numberIn(content []byte) string {
	content = bytes.TrimSpace(withoutComment(content))
	if len(content) > longestMargin {
		return ""
	}
	digits := bytes.Join(bytes.FieldsFunc(content, func(r rune) bool { return !isDigit(r) }), nil)
	if len(digits) == 0 || bytes.ContainsFunc(content, unicode.IsLetter) && !isDigit(rune(content[0])) {
		return ""
	}
	if p := pattern(); p.size().Match(content) || bytes.ContainsFunc(content, unicode.IsLetter) && p.titleWord().Match(content) {
		return ""
	}
	return string(digits)
}
