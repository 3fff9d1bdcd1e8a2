package text

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A JSON turns an object that a person has edited back into JSON, line for line. It drops a title and
// comments, takes semicolons for commas or for nothing, and takes TRUE for true. Strings stay as they are,
// but for tabs, which JSON forbids, and for the no-break spaces of a text that has those for its own blanks.
type JSON struct {
	in     *bufio.Reader
	out    []byte
	breaks int  // lines that have ended
	latest rune // read
	last   rune // the latest that is no blank, comment or title

	skipping, inString, escaped bool
	comma                       bool // is held back, in case nothing follows it
	pasted                      bool
}

// NewJSON returns a reader of r as JSON.
func NewJSON(r io.Reader) *JSON { return &JSON{in: bufio.NewReader(r)} }

// RelaxJSON is [NewJSON] for a whole text.
func RelaxJSON(text []byte) []byte {
	relaxed, _ := io.ReadAll(NewJSON(bytes.NewReader(text))) // Memory cannot fail.
	return relaxed
}

// Line returns the number of the line that Read has reached, from 1.
func (j *JSON) Line() int { return j.breaks + 1 }

// Read never passes the end of a line, so that Line tells where a decoder stopped.
func (j *JSON) Read(p []byte) (n int, err error) {
	for len(j.out) < len(p) {
		var c rune
		if c, _, err = j.in.ReadRune(); err != nil {
			break
		}
		if j.latest == '\n' || j.latest == '\r' && c != '\n' {
			j.breaks++
		}
		if j.latest = c; c == '\n' || c == '\r' {
			j.out, j.skipping = append(j.out, '\n'), false
			break
		}
		j.take(c)
	}
	n = copy(p, j.out)
	j.out = append(j.out[:0], j.out[n:]...)
	return n, err
}

func (j *JSON) take(c rune) {
	const noBreakSpace = '\u00a0'
	switch {
	case j.skipping:
		return
	case j.inString:
		if c == '\t' || c == noBreakSpace && j.pasted {
			c = ' '
		}
		j.inString, j.escaped = j.escaped || c != '"', !j.escaped && c == '\\'
	case c <= ' ' || c == noBreakSpace:
		j.pasted, c = j.pasted || c == noBreakSpace, ' '
	case j.last == 0 && c != '{' || j.startsComment(c):
		j.skipping = true
		return
	case c == ';' && strings.ContainsRune(",[{", j.last):
		return
	case (c == ',' || c == ';') && !j.comma:
		j.comma, j.last = true, ','
		return
	default:
		if j.comma && c != ']' && c != '}' {
			j.out = append(j.out, ',')
		}
		c = unicode.ToLower(c)
		j.comma, j.inString, j.last = false, c == '"', c
	}
	j.out = utf8.AppendRune(j.out, c)
}

func (j *JSON) startsComment(c rune) bool {
	if c != '#' && c != '%' && c != '$' && c != '/' && c != '`' {
		return false
	}
	next, _ := j.in.Peek(1)
	return IsComment(string(c) + string(next))
}
