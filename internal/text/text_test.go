package text

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLines(t *testing.T) {
	long := strings.Repeat("x", 4095) // Its CRLF lies across two searches.
	for _, c := range []struct {
		text    string
		then    error
		want    []string
		failure string
	}{
		{"", io.EOF, nil, ""},
		{"a\nb\r\nc\r\rd\n\re", io.EOF, []string{"a", "b", "c", "", "d", "", "e"}, ""},
		{long + "\r\n" + long + long + "\r", io.EOF, []string{long, long + long}, ""},
		{"a\nb", errors.New("broken"), []string{"a"}, "line 2: broken"},
		{"a\rb\x00\rc", io.EOF, []string{"a"}, "line 2: this is not text"},
		{"a\n" + long + long + long, io.EOF, []string{"a"}, "line 2: longer than"},
	} {
		for _, in := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			var got []string
			lines := NewLines(io.MultiReader(in, iotest.ErrReader(c.then)), 10_000)
			for lines.Next() {
				got = append(got, lines.Text())
			}
			err := lines.Err()
			if !slices.Equal(got, c.want) || lines.Next() || (err == nil) != (c.failure == "") || err != nil && !strings.HasPrefix(err.Error(), c.failure) {
				t.Errorf("%.20q gives %.20q and %v", c.text, got, err)
			}
		}
	}
}
