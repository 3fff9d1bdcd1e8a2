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
	read int64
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
		if f.read += int64(len(line)) + 1; len(line) == 0 {
			continue
		}
		f.word, f.numbers = "", f.numbers[:0]
		for _, word := range [...]string{"d", "p cnf", "c"} {
			if len(line) >= len(word) && string(line[:len(word)]) == word {
				f.word, line = word, line[len(word):]
			}
		}
		return f.word == "c" || f.parse(line)
	}
	if err := f.lines.Err(); f.err == nil && err != nil {
		f.err = fmt.Errorf("%s: %w", f.name, err)
	}
	return false
}

func (f *numberFile) parse(line []byte) bool {
	const largest = 1 << 30
	for i := 0; i < len(line); i++ {
		if line[i] == ' ' || line[i] == '\t' {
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
		if i == start || value >= largest || i < len(line) && line[i] != ' ' && line[i] != '\t' {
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
