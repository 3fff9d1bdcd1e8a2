package format

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// patternBytes is how much of a line's start is matched, since it may be very long.
const patternBytes = 400

type patterns struct {
	none, notBoards, numbering, size, rowLabels, data, suffix, fen, atom, algebraic, square, title *regexp.Regexp
}

// Compiling waits for the first use, to keep it out of every program's start.
var pattern = sync.OnceValue(func() patterns {
	const gap, chess = `[\s,;]+`, `(?:Q?[a-z]\d{1,2})\b`
	return patterns{
		none:      regexp.MustCompile(`^(?i:no\s+solutions?(\s+exists?|\s+found)?\.?|=*unsatisfiable=*|none|\[\s*\])$`),
		notBoards: regexp.MustCompile(`^(?i:s\s+(un)?satisfiable|v\s+-?\d.*|(un)?sat|=*unknown=*)$`),
		numbering: regexp.MustCompile(`^\d+(?:[:)]\s|\.\s+(?:\D|\d+[^.\d]))`),
		size:      regexp.MustCompile(`(?i)"n"\s*:\s*(\d+)\s*(?:[,;}]|$)`),
		rowLabels: regexp.MustCompile(`^\d+[\s|:│]|[\s|│]\d+$`),
		// Where a board starts after a label: a list, numbers, chess squares, a FEN, or one word of digits or cells.
		data: regexp.MustCompile(`(?i)(\[\s*(?:[\[("'.\-\dq]|$)|\(\s*\d+\s*,)|(?:^|[\s:=,;])(\d+` + gap + `\d+` + gap + `\d|` +
			chess + gap + chess + `|[\dq]+/[\dq]+/)|(?:solution|board|answer|result)\s*#?\d*\s*[:=]\s*(\d{4}|[.q-]{3})`),
		suffix:    regexp.MustCompile(`(?i);\s*int\([\d.]+\)|\s#(?:\s|(?-i:[a-z])).*$`),
		fen:       regexp.MustCompile(`^(?i:"?[\dq]+/[\dq/]+(?:$|[\s",;]))`),
		atom:      regexp.MustCompile(`(?i)\b(?:queens?|q)\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)`),
		algebraic: regexp.MustCompile(`(?i)^[\[("']*(?:` + chess + `(?:$|[\s,;"'\])]+))+$`),
		square:    regexp.MustCompile(`(?i)\d[\s,;]+\d|\b[a-z]\d\d?\b`),
		title:     regexp.MustCompile(`(?i)[a-pr-z]\pL|\pL[a-pr-z]|^\W*n\s*[=:-]|^[a-z](\s+[a-z])+$|^[{}\s,]*$`),
	}
})

// readLine takes the decoration off a line, and reads the rest strictly. It
// skips a line only if that is words with no board among them.
func (in *boardReader) readLine(line []byte) error {
	if isNumbers(line) && (in.depth > 0 || !bytes.HasPrefix(bytes.TrimLeft(line, "0123456789"), []byte(")"))) {
		return in.readLists(line)
	}
	for _, mark := range []string{" %", "\t%", " //", "\t//"} { // Unlike #, these are never squares.
		line, _, _ = bytes.Cut(line, []byte(mark))
	}
	line = bytes.TrimRight(line, "; \t")
	start := line[:min(len(line), patternBytes)]
	if done, err := in.readLayout(line, string(start)); done {
		return err
	}
	p := pattern()
	switch {
	case p.none.Match(start) && in.depth == 0:
		return in.emitAlone(anyKind, Placement{None: true})
	case p.notBoards.Match(start):
		return in.lines.Errorf("%s is a solver's verdict, not a board; 'nqueens decode' reads a SAT solver's output", text.Quote(line))
	case p.atom.Match(line[:min(len(line), 1<<16)]):
		return in.readAtoms(line)
	}
	if at := p.size.FindSubmatchIndex(start); at != nil {
		n, ok := wholeNumber(line[at[2]:at[3]])
		if !ok || n > maxQueens {
			return in.lines.Errorf("n must be at most %d, not %s", maxQueens, text.Quote(line[at[2]:at[3]]))
		}
		in.declared, line = n, slices.Concat(line[:at[0]], line[at[1]:])
	}
	data, labelled := in.undecorated(line)
	if len(data) == 0 && bareNumbers(start) >= 3 { // Too many bare numbers for a title.
		data = line
	}
	if len(data) > 0 {
		return in.readData(data, labelled)
	}
	if p.title.Match(start) || in.declared > 0 {
		if in.depth > 0 {
			return in.lines.Errorf("%s is inside the brackets of line %d", text.Quote(line), in.opened)
		}
		if !isFiller(strings.Trim(string(start), "{}")) && in.declared == 0 {
			in.skipped(in.lines.Number())
		}
		return in.endBlock()
	}
	return in.lines.Errorf("%s is not a board in any known form", text.Quote(line))
}

// readLayout reads the rows of a grid, and the lines that only frame or separate boards.
func (in *boardReader) readLayout(line []byte, start string) (done bool, err error) {
	inGrid := in.height > 0
	isBar := len(line) >= 3 && strings.ContainsRune("-=*_", rune(line[0])) && bytes.Count(line, line[:1]) == len(line)
	switch {
	case isRule(start), isFiller(start) && (inGrid || in.depth > 0), isBar && inGrid && len(line) != in.width:
		return true, nil // A grid knows its own height, so it may be spaced out.
	case isFiller(start), isBar && !inGrid:
		return true, in.endBlock()
	}
	if in.depth == 0 && in.form.kind != fenKind && len(line) <= longestRow && !bytes.ContainsAny(line, "[]") {
		// Trimming may have taken empty cells away.
		row, ok := parseRow(in.lines.Text())
		if !ok {
			row, ok = commented(parseBoardRow, string(line))
		}
		if ok {
			return true, in.addRow(cellKind, row)
		}
	}
	// A row of numbers that starts with a spreadsheet's #REF! is a spoilt board, and no comment.
	spoilt := len(line) > 1 && unicode.IsLetter(rune(line[1])) && bareNumbers([]byte(start)) >= 3
	return text.IsComment(start) && !spoilt, nil
}

// parseBoardRow is parseRow with more liberties, which a row's queen makes safe:
// other marks for an empty square, and a number before or after the row.
func parseBoardRow(line string) (drawnRow, bool) {
	if row, ok := parseRow(line); ok || !strings.ContainsAny(line, "Qq♛♕") {
		return row, ok
	}
	for _, empty := range []string{"0", "o", "O", "#"} {
		if row, ok := parseRow(strings.ReplaceAll(line, empty, ".")); ok && !strings.ContainsAny(line, ".-_") {
			return row, true
		}
	}
	return parseRow(pattern().rowLabels.ReplaceAllString(line, ""))
}

// undecorated returns the board in a line such as "q = [2, 4, 1, 3];" or "Solution 1: 1 3 0 2", if there is one.
func (in *boardReader) undecorated(line []byte) (data []byte, labelled bool) {
	p := pattern()
	if len(line) <= patternBytes {
		line = p.suffix.ReplaceAll(line, nil)
	}
	line = bytes.Trim(line, "{} \t")
	start := line[:min(len(line), patternBytes)]
	switch {
	case p.numbering.Match(start) && in.depth == 0:
		return bytes.TrimSpace(line[bytes.IndexAny(line, ":.)")+1:]), false
	case len(line) == 0:
		return nil, false
	case in.depth > 0, p.fen.Match(start), p.algebraic.Match(start), in.form.kind == fenKind && len(line) == 1,
		isNumbers(bytes.ReplaceAll(start, []byte("."), nil)):
		return line, false
	}
	at := p.data.FindSubmatchIndex(start)
	if at == nil {
		return nil, false
	}
	label := line[:max(at[2], at[4], at[6])]
	if bytes.Contains(bytes.ToLower(label), []byte(`"columns"`)) && in.form.base == unknownBase {
		in.form.base = 0
	}
	if words := bytes.Fields(label); len(words) > 0 && !bytes.Contains(label, []byte("(")) && bytes.ContainsAny(words[len(words)-1], ",;") && in.declared == 0 {
		return line, false // A spoilt first entry, and no label.
	}
	data = line[len(label):]
	if bytes.Contains(label, []byte("(")) { // as in array([...])
		data = data[:bytes.LastIndexByte(data, ']')+1]
	}
	return data, len(label) > 0
}

func (in *boardReader) readData(data []byte, labelled bool) error {
	p, start := pattern(), data[:min(len(data), patternBytes)]
	switch {
	case p.fen.Match(start), in.form.kind == fenKind && len(data) == 1:
		return in.readFEN(data)
	case len(data) <= patternBytes && p.algebraic.Match(data):
		return in.readAlgebraic(data)
	case labelled && in.depth == 0: // A label starts a board of its own.
		if err := in.endBlock(); err != nil {
			return err
		}
	}
	return in.readLists(data)
}

// isNumbers reports whether a line is plainly a list of numbers, which is the common case and must be quick.
func isNumbers(line []byte) bool {
	digits := false
	for _, c := range line {
		if '0' <= c && c <= '9' {
			digits = true
		} else if !isSeparator(c) && !isOpening(c) && !isClosing(c) {
			return false
		}
	}
	return digits
}

func (in *boardReader) readFEN(line []byte) error {
	ranks := bytes.TrimLeft(line, `"`)
	if end := bytes.IndexAny(ranks, " \t\",;"); end >= 0 {
		ranks = ranks[:end]
	}
	p := Placement{N: bytes.Count(ranks, []byte("/")) + 1}
	row := 0
	for rank := range bytes.SplitSeq(bytes.ToUpper(ranks), []byte("/")) {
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
		if row++; col != p.N {
			return in.lines.Errorf("the FEN has %d ranks, but %s is not %d squares", p.N, text.Quote(rank), p.N)
		}
	}
	return in.emitAlone(fenKind, p)
}

func (in *boardReader) readAtoms(line []byte) error {
	atoms := pattern().atom.FindAllSubmatch(line, -1)
	if mentions := bytes.Count(bytes.ToLower(line), []byte("queen(")); mentions > len(atoms) {
		return in.lines.Errorf("only %d of %d queen atoms have the form queen(ROW,COL)", len(atoms), mentions)
	}
	for _, atom := range atoms {
		row, _ := wholeNumber(atom[1])
		col, _ := wholeNumber(atom[2])
		if err := in.addSquare(atomKind, row, col); err != nil {
			return err
		}
	}
	return in.endLine()
}

func (in *boardReader) readAlgebraic(line []byte) error {
	for word := range strings.FieldsFuncSeq(string(line), func(r rune) bool { return !isWordRune(r) }) {
		col, rank, ok := parseAlgebraic(word)
		if !ok { // It starts with Q, for the piece.
			col, rank, _ = parseAlgebraic(word[1:])
		}
		if err := in.addSquare(algebraicKind, rank, col+1); err != nil {
			return err
		}
	}
	return in.endLine()
}

func bareNumbers(line []byte) (count int) {
	for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r < 128 && isSeparator(byte(r)) }) {
		if _, ok := wholeNumber(bytes.TrimPrefix(word, []byte("-"))); ok {
			count++
		}
	}
	return count
}
