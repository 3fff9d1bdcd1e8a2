package proof

import (
	"bytes"
	"fmt"
	"io"

	"github.com/nqueens/nqueens/internal/text"
)

// A numberFile has a list of integers on each line. Blank lines are skipped.
type numberFile struct {
	name    string
	lines   *text.Lines
	numbers []int32
	// word is what the line starts with, if that is no number, such as "d" or "p cnf".
	word string
	err  error
}

func newNumberFile(name string, r io.Reader) *numberFile {
	const longest = 64 << 20
	return &numberFile{name: name, lines: text.NewLines(r, longest)}
}

// next reports whether there is another line. The numbers of a comment are not read.
func (f *numberFile) next() bool {
	for f.err == nil && f.lines.Next() {
		line := bytes.TrimSpace(f.lines.Bytes())
		if len(line) == 0 {
			continue
		}
		f.numbers = f.numbers[:0]
		f.word, line = cutWord(line)
		return f.word == "c" || f.parse(line)
	}
	if err := f.lines.Err(); f.err == nil && err != nil {
		f.err = fmt.Errorf("%s: %w", f.name, err)
	}
	return false
}

// cutWord takes the word off a line that is not empty. Anything may follow the "c" of a comment, but only a blank the others.
func cutWord(line []byte) (word string, rest []byte) {
	switch line[0] {
	case 'c':
		return "c", nil
	case 'd':
		if len(line) > 1 && isBlank(line[1]) {
			return "d", line[1:]
		}
	case 'p':
		if header := headerStart().Find(line); header != nil {
			return "p cnf", line[len(header):]
		}
	}
	return "", line
}

var headerStart = text.Pattern(`^p[ \t]+cnf[ \t]`)

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func (f *numberFile) parse(line []byte) bool {
	const largest = 1 << 30
	for i := 0; i < len(line); i++ {
		if isBlank(line[i]) {
			continue
		}
		sign, value := int64(1), int64(0)
		if line[i] == '-' {
			sign, i = -1, i+1
		}
		start := i
		for ; i < len(line) && line[i]-'0' < 10 && value < largest; i++ {
			value = 10*value + int64(line[i]-'0')
		}
		isNumber := i > start && (i == len(line) || isBlank(line[i]))
		isMinusZero := sign < 0 && value == 0 // It could be a literal, or the end of a clause.
		if !isNumber || isMinusZero || value >= largest {
			return f.reject("%s is not a list of integers below 2^30", text.Quote(line))
		}
		f.numbers = append(f.numbers, int32(sign*value))
	}
	return true
}

// reject keeps the first fault, and returns false.
func (f *numberFile) reject(format string, args ...any) bool {
	if f.err == nil {
		f.err = fmt.Errorf("%w: %s: %w", ErrRejected, f.name, f.lines.Errorf(format, args...))
	}
	return false
}
