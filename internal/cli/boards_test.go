package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
)

func shownPuzzle(t *testing.T, onTerminal bool, term, noColor string) string {
	t.Helper()
	t.Setenv("TERM", term)
	t.Setenv("NO_COLOR", noColor)
	regions, err := board.NumberedRegions(4, []int{0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	w, err := format.NewWriter(&out, "grid", board.Problem{N: 4, Rule: board.PuzzleRule(regions)})
	if err != nil {
		t.Fatal(err)
	}
	dress(w, onTerminal)
	if err := w.Write(board.Board{1, 3, 0, 2}); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAPuzzleIsPlainOffATerminal(t *testing.T) {
	if got := shownPuzzle(t, false, "xterm", ""); got != ".Q..\n...Q\nQ...\n..Q.\n" {
		t.Errorf("got %q", got)
	}
}

func TestAPuzzleHasLettersOnATerminalWithoutColour(t *testing.T) {
	const want = " A [A] B  B \n A  A  B [B]\n[C] C  D  D \n C  C [D] D \n"
	for _, got := range []string{shownPuzzle(t, true, "dumb", ""), shownPuzzle(t, true, "xterm", "1")} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPuzzleHasColoursOnATerminal(t *testing.T) {
	shown := shownPuzzle(t, true, "xterm", "")
	letters, regions, marks := map[string]string{}, "", ""
	blackOnColour := regexp.MustCompile(`38;5;16;48;5;(\d+)m(?:\x1b\[1m)? (.) `)
	for _, square := range blackOnColour.FindAllStringSubmatch(shown, -1) {
		if letters[square[1]] == "" {
			letters[square[1]] = board.RegionName(len(letters))
		}
		regions += letters[square[1]]
		marks += square[2]
	}
	if regions != "AABBAABBCCDDCCDD" {
		t.Errorf("the colours make the regions %s", regions)
	}
	if marks != ".Q.....QQ.....Q." {
		t.Errorf("the squares are %s", marks)
	}
	if strings.Count(shown, "\x1b[0m\n") != 4 {
		t.Errorf("a colour runs past its row in %q", shown)
	}
}
