package text

import (
	"bytes"
	"iter"
	"strings"
)

// IsComment reports whether a trimmed line starts with a comment mark of any language that our users write, or with a Markdown fence.
func IsComment(line string) bool {
	return line != "" && strings.ContainsRune("$%#", rune(line[0])) || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "``")
}

// BeforeComments yields what precedes each comment mark that follows a blank, the
// last mark first. A mark may also be data, so the caller decides which one counts.
func BeforeComments(line string) iter.Seq[string] {
	const longest = 400 // so that a line of marks takes no quadratic time
	return func(yield func(string) bool) {
		for i := len(line) - 1; i > max(len(line)-longest, 0); i-- {
			if (line[i-1] == ' ' || line[i-1] == '\t') && IsComment(line[i:]) && !yield(strings.TrimSpace(line[:i])) {
				return
			}
		}
	}
}

// Words returns a line of words and numbers without its comment, and with blanks for its semicolons. It changes the line.
func Words(line []byte) []byte {
	for i, c := range line {
		if c == ';' {
			line[i] = ' '
		} else if (c == '#' || c == '%' || c == '$' || c == '/') && IsComment(string(line[i:min(i+2, len(line))])) {
			return bytes.TrimSpace(line[:i])
		}
	}
	return bytes.TrimSpace(line)
}
