// Package text reads files as people save them. Every reader in the project
// goes through it, so that each takes gzip, UTF-16, a byte order mark and any
// line ending, and has the same limits and the same style of error.
package text

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Clean returns r as UTF-8 with no byte order mark, unpacked if it is gzipped.
func Clean(r io.Reader) io.Reader {
	in := bufio.NewReaderSize(r, 1<<16)
	// Looking at one byte first keeps a terminal from waiting for more than was typed.
	if first, _ := in.Peek(1); len(first) == 0 || first[0] != 0x1f && first[0] < 0xef {
		return in
	}
	if magic, _ := in.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(in)
		if err != nil {
			return failed{err}
		}
		r = &bounded{unpacked, maxUnpacked}
	} else {
		r = in
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// maxUnpacked keeps a small file from unpacking into more than memory holds.
const maxUnpacked = 128 << 20

type bounded struct {
	in   io.Reader
	left int
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.in.Read(p)
	if b.left -= n; b.left < 0 {
		return 0, fmt.Errorf("a gzipped file may unpack to at most %d MiB; unpack it first", maxUnpacked>>20)
	}
	return n, err
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// Lines reads a text line by line, and counts the lines for error messages.
type Lines struct {
	in              *bufio.Reader
	pending, line   []byte
	number, longest int
	ending          byte // of the line, or 0 if it had none
	err             error
}

// NewLines returns the lines of r, after [Clean]. None may be over longest bytes.
func NewLines(r io.Reader, longest int) *Lines {
	return &Lines{in: bufio.NewReader(Clean(r)), longest: longest}
}

// Next moves to the next line, and reports whether there is one. A line ends at LF, CRLF or CR.
func (l *Lines) Next() bool {
	l.pending = l.pending[:0]
	if l.ending == '\r' && l.err == nil && bytes.HasPrefix(l.peek(), []byte("\n")) {
		_, _ = l.in.Discard(1)
	}
	for l.ending = 0; l.ending == 0 && l.err == nil; {
		l.take(l.peek())
	}
	if l.err != nil && (l.Err() != nil || len(l.pending) == 0) { // A line that a failure cut short is no line.
		return false
	}
	l.number++
	// Text pasted from a web page has no-break spaces.
	if l.line = l.pending; bytes.Contains(l.line, []byte("\u00a0")) {
		l.line = bytes.ReplaceAll(l.line, []byte("\u00a0"), []byte(" "))
	}
	l.line = bytes.TrimPrefix(l.line, []byte("\ufeff")) // Files that were joined each bring their mark.
	return true
}

// peek returns some of the input that has arrived: so little that a text with no LF is not searched far for each line.
func (l *Lines) peek() []byte {
	_, l.err = l.in.Peek(1)
	data, _ := l.in.Peek(min(l.in.Buffered(), 4096))
	return data
}

// take consumes data up to the first line break. A search for one byte is many times as fast as one for a set.
func (l *Lines) take(data []byte) {
	part := data
	for _, c := range []byte("\n\r") {
		if i := bytes.IndexByte(part, c); i >= 0 {
			part, l.ending = part[:i], c
		}
	}
	switch {
	case bytes.IndexByte(part, 0) >= 0:
		l.err = errors.New("this is not text: it has a zero byte, as in an archive or in UTF-16 with no byte order mark")
	case len(l.pending)+len(part) > l.longest:
		l.err = fmt.Errorf("longer than the limit of %d MiB", l.longest>>20)
	default:
		if len(l.pending)+len(part) > cap(l.pending) { // append would copy a huge line more often, and touch its spare room.
			l.pending = append(make([]byte, 0, min(max(2*cap(l.pending), 4096), l.longest)), l.pending...)
		}
		l.pending = append(l.pending, part...)
		_, _ = l.in.Discard(min(len(part)+1, len(data)))
	}
}

// Bytes returns the line without its ending. It is valid until Next.
func (l *Lines) Bytes() []byte { return l.line }

// Text returns the line without its ending.
func (l *Lines) Text() string { return string(l.line) }

// Number returns the number of the line, from 1.
func (l *Lines) Number() int { return l.number }

// Ended reports whether the line had a line break after it.
func (l *Lines) Ended() bool { return l.ending != 0 }

// Err returns the error that made Next stop, if any.
func (l *Lines) Err() error {
	if l.err == nil || errors.Is(l.err, io.EOF) {
		return nil
	}
	if _, isFile := errors.AsType[*fs.PathError](l.err); isFile {
		return l.err
	}
	return Errorf(l.number+1, "%w", l.err)
}

// Errorf returns an error about the current line.
func (l *Lines) Errorf(format string, args ...any) error { return Errorf(l.number, format, args...) }

// Errorf returns an error about a line.
func Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

// Quote makes a user's text safe and short enough for a message.
func Quote[Text string | []byte](s Text) string {
	const longest = 40
	if len(s) > longest {
		return strconv.Quote(strings.ToValidUTF8(string(s[:longest]), "")) + "..."
	}
	return strconv.Quote(string(s))
}

// Map returns what a function makes of each item.
func Map[T, R any](items []T, convert func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

// Plural returns a count with its noun.
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// Either lists some alternatives, at least one, as in "a, b or c".
func Either(names []string) string { return list(names, " or ") }

// All lists some things, at least one, as in "a, b and c".
func All(names []string) string { return list(names, " and ") }

func list(names []string, beforeLast string) string {
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+beforeLast, beforeLast) + names[last]
}

// Pattern returns a regular expression that is compiled at its first use. All of ours would take milliseconds.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
