package instance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/identity"
	"github.com/nqueens/nqueens/internal/text"
)

// literalsOf returns the clauses that a file gives to a board of size 4.
func literalsOf(file string) (string, error) {
	var clauses Clauses
	if err := clauses.Read("file", strings.NewReader(file)); err != nil {
		return "", err
	}
	p, err := Givens{Clauses: &clauses}.Apply(board.Problem{N: 4})
	return fmt.Sprint(text.Map(p.Clauses, func(c board.Clause) []int { return identity.Literals(c, 4) })), err
}

func clauseFiles() map[string]string {
	return map[string]string{
		"p cnf 16 2\n1 -16 0\n2 0":                 "[[1 -16] [2]]",
		"My wishes\nc first\n1\n-16 0 2":           "[[1 -16] [2]]",
		"For n=4\np cnf 16 2\n1 -16 0\n2 0\n%\n0":  "[[1 -16] [2]]",
		"1, -16, 0 # corners\n+2 0 c the next, b4": "[[1 -16] [2]]",
		"p cnf 2 1\n1\n2":                          "[[1 2]]",
		"1 0\n0":                                   "[[1] []]",
		"p cnf 0 0":                                "[]",
	}
}

func TestClausesHoweverSaved(t *testing.T) {
	for file, want := range clauseFiles() {
		for how, saved := range testkit.AsSaved(file) {
			if got, err := literalsOf(saved); got != want || err != nil {
				t.Errorf("%q, %s: got %s, %v, want %s", file, how, got, err, want)
			}
		}
	}
}

func TestBadClauses(t *testing.T) {
	for file, want := range map[string]string{
		"c nothing":                    "there are no clauses",
		"1 0\n-17 0":                   "file: line 2: a clause has the variable 17",
		"p cnf 64 1\n1 0":              "file: line 1: the header has the variable 64",
		"p cnf 4 1\n5 0":               "line 2: literal 5 is past the header's 4 variables",
		"p cnf 4 2\n1 0":               "the header declares 2 clauses, but there are 1",
		"p cnf 4 99999999999":          "line 1: a problem may have at most",
		"1 2\n3 4":                     "line 1: the lines from here on may be one clause or several",
		"(1 2)\n3 0":                   `line 1: "(1 2)" is not a clause`,
		"1 0\nx2 0":                    `line 2: "x2" is not a literal`,
		"1 0\n%\n0":                    "line 2: a lone %",
		"-9223372036854775808 0":       "is not a literal",
		strings.Repeat("0 ", 1000_001): "line 1: a problem may have at most",
	} {
		if got, err := literalsOf(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %.40s, %v, want %q", text.Quote(file), got, err, want)
		}
	}
}

func FuzzClauses(f *testing.F) {
	for file := range clauseFiles() {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		var clauses Clauses
		if clauses.Read("file", strings.NewReader(file)) != nil {
			return
		}
		p, err := Givens{Clauses: &clauses}.Apply(board.Problem{N: 4})
		if err == nil && (p.Validate() != nil || len(p.Clauses) != clauses.count) {
			t.Errorf("accepted %+v", p)
		}
	})
}
