package encode_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

const someCNF = "c mine\np cnf 5 3\n1 2\n0 -1 5 0\n0\n"

func rewritten(t *testing.T, text string, p board.Problem) (string, error) {
	cnf, err := encode.ReadCNF(strings.NewReader(text))
	if err != nil {
		return "", err
	}
	f, err := encode.New(p, encode.Options{CNF: cnf})
	if err != nil {
		return "", err
	}
	var out bytes.Buffer
	if err := f.WriteProjected(t.Context(), &out, encode.ProjectNone); err != nil {
		t.Fatal(err)
	}
	_, clauses, _ := strings.Cut(out.String(), "p cnf")
	return "p cnf" + clauses, nil
}

func TestACNFKeepsItsClausesAndGetsTheGivens(t *testing.T) {
	p := board.Problem{N: 2, Queens: []board.Square{{Row: 0, Col: 1}}, Blocked: []board.Square{{Row: 1, Col: 0}}}
	for how, saved := range testkit.AsSaved(someCNF) {
		got, err := rewritten(t, saved, p)
		if refusedByLine := err != nil && strings.HasPrefix(err.Error(), "line "); how == "semicolons" && refusedByLine || how == "comments" && refusedByLine {
			continue
		}
		if got != "p cnf 5 7\n1 2 0\n-1 5 0\n1 0\n-1 2 0\n-1 -2 0\n2 0\n-3 0\n" {
			t.Errorf("%s: %q, %v", how, got, err)
		}
	}
}

func TestACNFThatMayNotBeWholeIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "there is no formula",
		"1 2 0\n":              `line 1: expected "p cnf`,
		"p cnf 4 2\n1 0\n":     "declares 2 clauses, but there are 1",
		"p cnf 4 1\n1 0\n2":    "line 3: the last clause does not end in 0",
		"p cnf 4 1\n1 5 0\n":   "line 2: literal 5 is past",
		"p cnf 4 1\n[1, 2] 0 ": `line 2: "[1," is not a literal`,
		"p cnf 3 0\n":          "the squares of n=2 take 4",
	} {
		if _, err := rewritten(t, text, board.Problem{N: 2}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := encode.ReadCNF(strings.NewReader("p cnf 2000000000 1\n")); !errors.Is(err, encode.ErrTooLarge) {
		t.Error(err)
	}
}

func FuzzReadCNF(f *testing.F) {
	f.Add(someCNF)
	f.Add("p cnf 1 1\n1 0\n%\n0\n")
	f.Fuzz(func(t *testing.T, text string) {
		once, err := rewritten(t, text, board.Problem{N: 1})
		if twice, _ := rewritten(t, once, board.Problem{N: 1}); err == nil && once != twice {
			t.Errorf("%q became %q", once, twice)
		}
	})
}
