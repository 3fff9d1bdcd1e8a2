package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// readStatement reads the lines that brackets mean nothing in: verdicts, other people's formats, and named squares.
func (in *lineReader) readStatement(line heldLine) bool {
	p, start := pattern(), startOf(line.content)
	if len(start) > len("[ ]") && len(bytes.Trim(start, "0123456789[](), ")) == 0 {
		return false
	}
	// Each of these spares most lines a slow pattern.
	hasParenthesis := bytes.IndexByte(line.content, '(') >= 0
	mayBeLabelled := hasParenthesis || mentions(start, "col")
	mayAssign := bytes.ContainsAny(start, "=:-/([")
	switch {
	case in.notesStop(start), in.readClaim(line):
	case p.model().Match(start):
		in.fail(line.number, "%s is a SAT solver's output, not a board; 'nqueens decode' reads that", text.Quote(start))
	case p.cnf().Match(start):
		in.fail(line.number, "this is CNF, not a board; give it to a SAT solver, and that solver's output to 'nqueens decode --cnf'")
	case bytes.HasPrefix(start, []byte("<?xml")) && bytes.Count(start, []byte("<")) == 1: // The next line may be CPLEX's.
	case p.xml().Match(start):
		in.fail(line.number, "this is XML, which nqueens does not read; give each board as a line such as 1 3 0 2")
	case p.instance().Match(start):
		in.fail(line.number, "this is an instance, not a board; --problem takes it")
	case p.chain().Match(start):
		numbers, _ := numbersOf([]byte(strings.NewReplacer("-", " ", ">", " ").Replace(string(line.content))))
		in.addNumbers(line, numbers)
	case p.variable().Match(start):
		if match := p.variable().FindSubmatch(start); match[3][0] == '1' {
			in.addNamed(line, "variable", [][][]byte{match[:3]})
		}
	case hasParenthesis && p.atom().Match(line.content[:min(len(line.content), 1<<16)]):
		atoms := p.atom().FindAllSubmatch(line.content, -1)
		if all := atomsIn(line.content, len(atoms)); all > len(atoms) {
			in.fail(line.number, "only %d of %d queen atoms have the form queen(ROW,COL)", len(atoms), all)
		}
		in.addSquares("clingo", line.number, atoms)
	case mayBeLabelled && p.labelled().Match(start) && bytes.Count(start, []byte("(")) <= 1:
		in.addNamed(line, "labelled", p.labelled().FindAllSubmatch(line.content, -1))
	case mayAssign && isAssignments(start):
		matches := p.assignment().FindAllSubmatch(line.content, -1)
		in.addNamed(line, wordingOf(line.content, matches[len(matches)-1][0]), matches)
	default:
		return false
	}
	return true
}

// isAssignments reports whether a line gives squares as in Q1 = 2, and is no list with a label.
func isAssignments(line []byte) bool {
	p := pattern()
	if p.run().Match(line) || !p.assignment().Match(line) || p.word().Match(line) {
		return false
	}
	return bytes.Count(line, []byte(",")) <= len(p.assignment().FindAll(line, -1))
}

// wordingOf returns the name and the signs of the last assignment on a line: "Q=" for Q1 = 2, and ":" for 12:30.
func wordingOf(line, assignment []byte) string {
	before := bytes.TrimRight(line[:bytes.LastIndex(line, assignment)], "_[ ")
	name := before[len(bytes.TrimRightFunc(before, unicode.IsLetter)):]
	signs := bytes.FieldsFunc(assignment, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsSpace(r) })
	return string(name) + string(bytes.Join(signs, nil))
}

// atomsIn counts the atoms of a line that start like a queen's, of which so many are known to be sound.
func atomsIn(line []byte, sound int) int {
	if bytes.Count(line, []byte("(")) == sound {
		return sound
	}
	return len(pattern().atomStart().FindAllIndex(line, -1))
}

// readText reads a record that is no row. It skips one only if that is words with no board among them.
func (in *lineReader) readText(line heldLine) {
	p, content := pattern(), bytes.Trim(line.content, "; \t")
	if numbers, ok := numbersOf(content); ok {
		in.addNumbers(line, numbers)
		return
	}
	if in.readStatement(heldLine{line.number, content}) {
		return
	}
	label := labelOf(startOf(content))
	switch data := bytes.TrimSpace(content[label:]); {
	case p.fen().Match(startOf(data)), bytes.Count(data, []byte("Q")) > 1 && p.badFEN().Match(startOf(data)),
		in.form.kind == "fen" && bytes.EqualFold(data, []byte("Q")):
		in.readFEN(line.number, data)
	case len(data) <= patternBytes && p.algebraic().Match(data):
		in.partChessTitle(data)
		for word := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return !isWordRune(r) }) {
			col, rank, ok := parseAlgebraic(word)
			if !ok { // It starts with Q, for the piece.
				col, rank, _ = parseAlgebraic(word[1:])
			}
			in.addSquare("algebraic", line.number, rank, col+1)
		}
	case in.allows("pairs") && isRemarkedPair(startOf(content)):
		in.addSquares("pairs", line.number, p.remarked().FindAllSubmatch(startOf(content), 1))
	case len(data) > 0 && !isDigit(rune(data[0])) && isSpoiltChess(data):
		in.fail(line.number, "%s has a word that is no square, among squares such as b4", text.Quote(data))
	case label > 0:
		in.oddLabel = isOddLabel(content[:label])
		in.record(data)
		in.oddLabel = false
		if in.header != nil { // With a label it is a board, and does not number columns.
			in.endDrawing()
		}
	case isSpoilt(data):
		words := bytes.FieldsFunc(data, isSeparator)
		i := slices.IndexFunc(words, func(word []byte) bool { return !isWhole(word) })
		in.fail(line.number, "%s is neither a number from 0 to %d nor a row of squares", text.Quote(words[max(i, 0)]), maxQueens)
	default:
		in.noteSkipped(line)
		in.endLists()
		in.noteHeading(line)
		in.skip(line.number)
	}
}

// partChessTitle keeps a title such as S1 apart from the squares in small letters before and after it.
func (in *lineReader) partChessTitle(data []byte) {
	const small, capital, title = "a1", "A1", "S1"
	wording := capital
	switch file, _, isOne := parseAlgebraic(string(data)); {
	case bytes.ContainsFunc(data, unicode.IsLower):
		wording = small
	case isOne && file > 'h'-'a':
		wording = title
	}
	if wording == title && in.wording == small || wording == small && in.wording == title {
		in.endLists()
	}
	in.wording = wording
}

// isRemarkedPair reports whether a line is two numbers and a remark, and no title such as "8 92 solutions".
func isRemarkedPair(line []byte) bool {
	p := pattern()
	return p.remarked().Match(line) && (separatorOf(line) != ' ' || !p.titleWord().Match(line))
}

// labelOf returns the length of what stands before a board on its line, such as "3." or "Solution 3:".
func labelOf(line []byte) int {
	p := pattern()
	if p.numbering().Match(line) {
		return bytes.IndexAny(line, ":.)") + 1
	}
	if at := p.word().FindSubmatchIndex(line); at != nil {
		return at[2]
	}
	at := p.run().FindSubmatchIndex(line)
	if at == nil {
		return 0
	}
	// A word among a spreadsheet's numbers is a spoilt cell, and so is one that stands for a missing value.
	label := line[:at[2]]
	words := bytes.Fields(label)
	hasMissing := slices.ContainsFunc(words, func(word []byte) bool { return string(word) != "-" && p.missing().Match(word) })
	hasTitle := slices.ContainsFunc(words, func(word []byte) bool { return isTitleWord(word, ' ') })
	isCell := bytes.ContainsAny(label, ",;") || hasMissing && !hasTitle
	if isCell && isSpoilt(line) && !bytes.ContainsAny(label, ":=") {
		return 0
	}
	return at[2]
}

func (in *lineReader) readFEN(line int, data []byte) {
	in.endLists()
	ranks := bytes.Split(bytes.ToUpper(bytes.FieldsFunc(data, isSeparator)[0]), []byte("/"))
	p := Placement{Line: line, N: len(ranks), Form: "fen"}
	for row, rank := range ranks {
		col := -1
		for run := range bytes.SplitSeq(rank, []byte("Q")) {
			if col >= 0 {
				p.Queens = append(p.Queens, board.Square{Row: row, Col: col})
			}
			empty, ok := wholeNumber(run)
			if col += 1 + empty; !ok && len(run) > 0 || col > p.N {
				col = -1
				break
			}
		}
		if col != p.N {
			in.fail(line, "the FEN has %d ranks, but %s is not %d squares", p.N, text.Quote(rank), p.N)
		}
	}
	in.emit(p)
}
