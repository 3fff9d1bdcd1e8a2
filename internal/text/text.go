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
	"strconv"
	"strings"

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
	scanner  *bufio.Scanner
	in       watched
	line     []byte
	number   int
	longest  int
	ended    bool
	searched int // bytes of the pending line known to hold no line break
}

// NewLines returns the lines of r, after [Clean]. None may be over longest bytes.
func NewLines(r io.Reader, longest int) *Lines {
	l := &Lines{in: watched{Reader: Clean(r)}, longest: longest}
	l.scanner = bufio.NewScanner(&l.in)
	l.scanner.Buffer(make([]byte, 4096), longest)
	l.scanner.Split(l.split)
	return l
}

// A watched reader tells a failure from the end, which a Scanner does not: a line that a failure cut short is no line.
type watched struct {
	io.Reader
	failed bool
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.failed = err != nil && !errors.Is(err, io.EOF)
	return n, err
}

// split ends a line at LF, CRLF or CR.
func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := lineEnd(data[l.searched:])
	if end < 0 {
		if l.searched = len(data); !atEOF || len(data) == 0 || l.in.failed {
			return 0, nil, nil
		}
		l.searched, l.ended = 0, false
		return len(data), data, nil
	}
	end += l.searched
	if data[end] == 0 {
		return 0, nil, errors.New("this is not text: it has a zero byte, as in an archive or in UTF-16 with no byte order mark")
	}
	if data[end] == '\r' && end+1 == len(data) && !atEOF {
		l.searched = end
		return 0, nil, nil
	}
	l.searched, l.ended = 0, true
	if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

// lineEnd finds the first LF, CR or zero byte. A search for one byte is many times as fast as one for a set.
func lineEnd(data []byte) int {
	const window = 4096 // so that a text with no LF is not searched to its end for each line
	for start := 0; start < len(data); start += window {
		part, found := data[start:min(start+window, len(data))], false
		for _, c := range []byte("\n\r\x00") {
			if i := bytes.IndexByte(part, c); i >= 0 {
				part, found = part[:i], true
			}
		}
		if found {
			return start + len(part)
		}
	}
	return -1
}

// Next moves to the next line, and reports whether there is one.
func (l *Lines) Next() bool {
	if !l.scanner.Scan() {
		return false
	}
	l.number++
	// Text pasted from a web page has no-break spaces.
	if l.line = l.scanner.Bytes(); bytes.Contains(l.line, []byte("\u00a0")) {
		l.line = bytes.ReplaceAll(l.line, []byte("\u00a0"), []byte(" "))
	}
	l.line = bytes.TrimPrefix(l.line, []byte("\ufeff")) // Files that were joined each bring their mark.
	return true
}

// Bytes returns the line without its ending. It is valid until Next.
func (l *Lines) Bytes() []byte { return l.line }

// Text returns the line without its ending.
func (l *Lines) Text() string { return string(l.line) }

// Number returns the number of the line, from 1.
func (l *Lines) Number() int { return l.number }

// Ended reports whether the line had a line break after it.
func (l *Lines) Ended() bool { return l.ended }

// Err returns the error that made Next stop, if any.
func (l *Lines) Err() error {
	err := l.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("longer than the limit of %d MiB", l.longest>>20)
	}
	if _, isFile := errors.AsType[*fs.PathError](err); err != nil && !isFile {
		return Errorf(l.number+1, "%w", err)
	}
	return err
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

// Map returns a text for each item.
func Map[T any](items []T, textOf func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = textOf(item)
	}
	return texts
}

// Plural returns a count with its noun.
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
