package text_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"

	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/text"
)

func TestQuotedTextStaysText(t *testing.T) {
	words := []string{"", "a b", "it's", `"$(exit 1)"`, "`x`;*~!#{a,b}", "line\nbreak", `back\slash`, "plain-1.0"}
	if split, err := shlex.Split(text.ShellQuote(words...)); err != nil || !slices.Equal(split, words) {
		t.Errorf("--solver reads %q: %v", split, err)
	}
	if _, err := exec.LookPath("bash"); err != nil {
		testkit.Missing(t, "the program bash")
	}
	got, err := exec.CommandContext(t.Context(), "bash", "-c", `printf '%s\0' `+text.ShellQuote(words...)).Output()
	if err != nil || string(got) != strings.Join(words, "\x00")+"\x00" {
		t.Errorf("bash reads %q: %v", got, err)
	}
}
