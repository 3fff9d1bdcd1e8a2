package cli

import (
	"archive/tar"
	"bytes"
	"io"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/format"
)

// FuzzValues gives one text to each parser of an argument or a flag.
func FuzzValues(f *testing.F) {
	for _, seed := range []string{"4..12:2", "-2147483648..2147483647", "3/16", "1.5GiB", "1e9", "90s", "b4", "(3, 4)", "sat:product:single", `a=b 'c d' {cnf}`, "=", "NaN"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if numbers, err := parseRange(text); err == nil && (len(numbers) == 0 || len(numbers) > maxRange) {
			t.Errorf("a range of %d numbers", len(numbers))
		}
		if square, err := format.ParseSquare(text, 8); err == nil && !square.On(8) {
			t.Errorf("the square %v", square)
		}
		if s := new(shardValue); s.Set(text) == nil && (s.Index < 0 || s.Index >= s.Count) {
			t.Errorf("the shard %v", s)
		}
		if d := new(duration); d.Set(text) == nil && *d <= 0 {
			t.Errorf("the time %v", d)
		}
		if b := new(bytesValue); b.Set(text) == nil && *b < 1<<20 {
			t.Errorf("the size %d", *b)
		}
		if s := new(solvers); s.Set(text) == nil && (nqueens.Options{Solvers: *s}).Validate() == nil && len((*s)[0].Command) == 0 {
			t.Error("a solver with no command")
		}
		if (nqueens.Options{Strategy: nqueens.Strategy(text)}).Validate() == nil && len(bytes.Fields([]byte(text))) > 1 {
			t.Error("a strategy of several words")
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
		instances, _, err := (&call{stdin: &archive, stderr: io.Discard}).readInstances(t.Context(), "-")
		for _, in := range instances {
			if err == nil && in.Problem.Validate() != nil {
				t.Errorf("%+v", in)
			}
		}
	})
}
