package format

import (
	"bytes"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// isSpoilt reports whether a line is mostly numbers, too many for a title.
func isSpoilt(line []byte) bool {
	words, numbers := bytes.FieldsFunc(startOf(line), isSeparator), 0
	for _, word := range words {
		if _, ok := wholeNumber(bytes.TrimPrefix(word, []byte("-"))); ok {
			numbers++
		}
	}
	return numbers >= 3 && 3*numbers > 2*len(words)
}

// readStatement reads the lines that brackets mean nothing in: verdicts, other people's formats, and named squares.
func (in *lineReader) readStatement(line heldLine) bool {
	p, start := pattern(), startOf(line.content)
	if len(start) > len("[ ]") && len(bytes.Trim(start, "0123456789[](), ")) == 0 {
		return false
	}
	claim := p.noneInWords().FindSubmatch(start)
	switch {
	case in.notesStop(start):
	case p.none().Match(start), claim != nil && (claim[1] != nil || in.options.N > 0):
		in.endBoard()
		n := 0
		if claim != nil {
			n, _ = wholeNumber(claim[1])
		}
		in.emit(Placement{Line: line.number, N: n, None: true})
	case p.model().Match(start):
		in.fail(line.number, "%s is a SAT solver's output, not a board; 'nqueens decode' reads that", text.Quote(start))
	case p.cnf().Match(start):
		in.fail(line.number, "this is CNF, not a board; give it to a SAT solver, and that solver's output to 'nqueens decode --cnf'")
	case p.xml().Match(start):
		in.fail(line.number, "this is XML, which nqueens does not read; give each board as a line such as 1 3 0 2")
	case p.instance().Match(start):
		in.fail(line.number, "this is an instance, not a board; --problem takes it")
	case p.chain().Match(start):
		numbers, _ := numbersOf([]byte(strings.NewReplacer("-", " ", ">", " ").Replace(string(line.content))))
		in.addNumbers(line, numbers)
	case p.variable().Match(start):
		if match := p.variable().FindSubmatch(start); match[3][0] == '1' {
			in.addSquares(inWords, line.number, [][][]byte{match[:3]})
		}
	case p.atom().Match(line.content[:min(len(line.content), 1<<16)]):
		atoms := p.atom().FindAllSubmatch(line.content, -1)
		if mentions := bytes.Count(bytes.ToLower(line.content), []byte("queen(")); mentions > len(atoms) {
			in.fail(line.number, "only %d of %d queen atoms have the form queen(ROW,COL)", len(atoms), mentions)
		}
		in.addSquares("clingo", line.number, atoms)
	case p.labelled().Match(start) && bytes.Count(start, []byte("(")) <= 1:
		in.addSquares(inWords, line.number, p.labelled().FindAllSubmatch(line.content, -1))
	case p.assignment().Match(start) && !p.run().Match(start) && !p.word().Match(start) && bytes.Count(start, []byte(",")) <= len(p.assignment().FindAll(start, -1)):
		in.addSquares(inWords, line.number, p.assignment().FindAllSubmatch(line.content, -1))
	default:
		return false
	}
	return true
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
	case p.fen().Match(startOf(data)), in.form.kind == "fen" && bytes.EqualFold(data, []byte("Q")):
		in.readFEN(line.number, data)
	case len(data) <= patternBytes && p.algebraic().Match(data):
		for word := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return !isWordRune(r) }) {
			col, rank, ok := parseAlgebraic(word)
			if !ok { // It starts with Q, for the piece.
				col, rank, _ = parseAlgebraic(word[1:])
			}
			in.addSquare("algebraic", line.number, rank, col+1)
		}
	case label > 0:
		if in.record(data); in.header != nil { // With a label it is a board, and does not number columns.
			in.endDrawing()
		}
	case isSpoilt(data):
		words := bytes.FieldsFunc(data, isSeparator)
		i := slices.IndexFunc(words, func(word []byte) bool { _, ok := wholeNumber(word); return !ok })
		in.fail(line.number, "%s is neither a number from 0 to %d nor a row of squares", text.Quote(words[max(i, 0)]), maxQueens)
	default:
		in.endLists()
		in.skip(line.number)
	}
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
	// A word among a spreadsheet's numbers is a spoilt cell.
	if label := line[:at[2]]; isSpoilt(line) && bytes.ContainsAny(label, ",;") && !bytes.ContainsAny(label, ":=") {
		return 0
	}
	return at[2]
}

func (in *lineReader) notesStop(line []byte) bool {
	stopped := pattern().stopped().Match(startOf(line))
	if stopped {
		in.stoppedOnLine = in.line
	}
	return stopped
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
