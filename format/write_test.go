package format_test

import (
	"io"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
)

func TestAWriterThatWasNotMadeFails(t *testing.T) {
	for _, w := range []*format.Writer{nil, {}} {
		for i, err := range []error{w.Write(nil), w.Write(board.Board{0}), w.Flush(), w.Close()} {
			if err == nil {
				t.Errorf("%v: call %d succeeded", w, i)
			}
		}
	}
}

func TestEveryWriterRefusesBadArguments(t *testing.T) {
	for _, name := range format.WriterFormats() {
		if _, err := format.NewWriter(nil, name, board.Problem{N: 2}); err == nil {
			t.Errorf("%s writes to nil", name)
		}
		for _, p := range []board.Problem{{}, {N: -1}, {N: 2, Queens: []board.Square{{Row: 2}}}, {N: 2, Blocked: []board.Square{{Col: -1}}}} {
			if _, err := format.NewWriter(io.Discard, name, p); err == nil {
				t.Errorf("%s takes %v", name, p)
			}
		}
		var out strings.Builder
		w, err := format.NewWriter(&out, name, board.Problem{N: 2})
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range []board.Board{nil, {0}, {0, 2}, {-1, 0}} {
			if w.Write(b) == nil {
				t.Errorf("%s takes the board %v", name, b)
			}
		}
		if err := w.Close(); err != nil || out.Len() > 0 {
			t.Errorf("%s wrote %q: %v", name, out.String(), err)
		}
	}
}
