package instance

import (
	"archive/tar"
	"bytes"
	"io"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
)

func FuzzNames(f *testing.F) {
	f.Add("4..12:2")
	f.Add("-2147483648..2147483647")
	f.Fuzz(func(t *testing.T, text string) {
		if numbers, err := ParseRange(text); err == nil && (len(numbers) == 0 || len(numbers) > MaxRange) {
			t.Errorf("a range of %d numbers", len(numbers))
		}
		if compareNames(text, text+"0") >= 0 || compareNames(text, text) != 0 {
			t.Error("names are out of order")
		}
	})
}

// FuzzArchive packs a file properly, since a fuzzer would not find a header's checksum, and then adds any bytes.
func FuzzArchive(f *testing.F) {
	f.Add("set/8.param", byte(tar.TypeReg), []byte("letting n = 8"), []byte{})
	f.Add("../.hidden/x", byte(tar.TypeSymlink), []byte{}, []byte("\x1f\x8b"))
	f.Fuzz(func(t *testing.T, name string, kind byte, content, rest []byte) {
		var archive bytes.Buffer
		w := tar.NewWriter(&archive)
		if w.WriteHeader(&tar.Header{Name: name, Typeflag: kind, Size: int64(len(content))}) == nil {
			_, _ = w.Write(content)
			_ = w.Flush()
		}
		archive.Write(rest)
		set := Set{Parse: func(_ string, r io.Reader) (board.Problem, error) { return format.ReadProblem(r) }, Read: func(_ string, use func(io.Reader) error) error { return use(&archive) }}
		err := set.Add("-")
		for _, in := range set.Instances {
			if err == nil && in.Problem.Validate() != nil {
				t.Errorf("%+v", in)
			}
		}
	})
}
