package cli

import (
	"bytes"
	"testing"

	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/search/strategy"
)

// FuzzValues gives one text to each parser of an argument or a flag.
func FuzzValues(f *testing.F) {
	for _, seed := range []string{"3/16", "1.5GiB", "1e9", "90s", "b4", "(3, 4)", "sat:product:single", `a=b 'c d' {cnf}`, "=", "NaN"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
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
		if s := new(outsiders); s.Set(text) == nil && (strategy.Options{Added: strategy.Added{Solvers: *s}}).Validate() == nil && len((*s)[0].Command) == 0 {
			t.Error("a solver with no command")
		}
		if (strategy.Options{Strategy: strategy.Spec(text)}).Validate() == nil && len(bytes.Fields([]byte(text))) > 1 {
			t.Error("a strategy of several words")
		}
	})
}
