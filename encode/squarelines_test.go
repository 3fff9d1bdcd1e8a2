package encode_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/text"
)

const squaresCNF = `c nqueens square 0 0 -1 3
c nqueens square 0 1 1 3 0
c nqueens square 1 1 4
c nqueens square 1 0 -4
p cnf 4 1
2 3 0
`

func numbersOf(literals [][]z.Lit) [][]int {
	return text.Map(literals, func(lits []z.Lit) []int { return text.Map(lits, z.Lit.Dimacs) })
}

func TestGivensAreStatedInTheLiterals(t *testing.T) {
	p := board.Problem{N: 2, Queens: []board.Square{{Row: 0, Col: 1}}, Blocked: []board.Square{{Row: 0, Col: 0}}}
	for how, saved := range testkit.AsSaved(squaresCNF) {
		n, err := encode.ReadNumbering(strings.NewReader(saved))
		if want := [][]int{{-1, 3}, {1, 3}, {-4}, {4}}; err != nil || !reflect.DeepEqual(numbersOf(n.Literals), want) {
			t.Errorf("%s: got %+v, %v, want the literals %v", how, n, err, want)
		}
		if how == "semicolons" || how == "comments" { // Clauses are not read so.
			continue
		}
		if got, err := rewritten(t, saved, p); got != "p cnf 4 4\n2 3 0\n1 0\n3 0\n1 -3 0\n" {
			t.Errorf("%s: %q, %v", how, got, err)
		}
	}
}

func TestWrongSquareLinesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"":                                 `line 4: the "c nqueens square" lines end with none for square (1,1)`,
		"c nqueens square 0 1 4":           "line 3: square (0,1) was given on line 2 already",
		"c nqueens square 1 2 4":           "line 3: square (1,2) is off a board of size 2",
		"c nqueens square -1 1 4":          "line 3: square (-1,1) is off a board of size 2",
		"c nqueens square 1 1":             "line 3: square (1,1) has no literal",
		"c nqueens square 1":               `line 3: expected "c nqueens square ROW COLUMN LITERALS"`,
		"c nqueens square b 1 4":           `line 3: "b" and "1" are not a row and a column`,
		"c nqueens square 1 1 -5":          "line 3: literal -5 is past the header's 4 variables",
		"c nqueens square 1 1 0 4":         `line 3: "0" is not a literal`,
		"c nqueens square 1 1 x4":          `line 3: "x4" is not a literal`,
		"c nqueens square 1 1 4294967300 ": "line 3: literal 4294967300 is past the limit",
	} {
		file := strings.Replace(squaresCNF, "c nqueens square 1 1 4", line, 1)
		_, encoding := rewritten(t, file, board.Problem{N: 2})
		_, decoding := encode.ReadNumbering(strings.NewReader(file))
		for _, err := range []error{encoding, decoding} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", line, err, want)
			}
		}
	}
	_, err := encode.ReadCNF(strings.NewReader("p cnf 1 0\nc nqueens square 0 0 1\n"))
	if err == nil || !strings.Contains(err.Error(), `line 2: the "c nqueens square" lines must come before`) {
		t.Errorf("a line after the header: got %v", err)
	}
}

func TestReadsVersion3(t *testing.T) {
	file, err := os.ReadFile("testdata/version3.cnf")
	if err != nil {
		t.Fatal(err)
	}
	n, err := encode.ReadNumbering(strings.NewReader(string(file)))
	if err != nil {
		t.Fatal(err)
	}
	want := board.Problem{N: 4, Blocked: []board.Square{{Row: 0, Col: 0}, {Row: 0, Col: 3}}}
	if !reflect.DeepEqual(n.Problem, want) || !slices.Equal(n.Lex, want.Symmetries()) {
		t.Errorf("got %+v under %v, want %+v under its symmetries", n.Problem, n.Lex, want)
	}
	if len(n.Literals) != 16 || len(n.Variables()) != 8 {
		t.Errorf("got %d squares in %d variables, want 16 in 8", len(n.Literals), len(n.Variables()))
	}
}

// Whatever is read can be shuffled and written, and the written file has the formula's numbering.
func FuzzSquareLines(f *testing.F) {
	f.Add(squaresCNF, uint64(1))
	f.Fuzz(func(t *testing.T, file string, seed uint64) {
		_, _ = encode.ReadNumbering(strings.NewReader(file))
		cnf, err := encode.ReadCNF(strings.NewReader(file))
		if err != nil {
			return
		}
		p := board.Problem{N: 2, Blocked: []board.Square{{Row: 0, Col: 0}}}
		options := encode.Options{CNF: cnf, Shuffle: seed > 0, Seed: seed}
		if seed%2 == 1 {
			options.Lex = p.Symmetries()
		}
		made, err := encode.New(p, options)
		if err != nil {
			return
		}
		written := dimacs(t, made)
		if _, err := encode.ReadCNF(strings.NewReader(written)); err != nil {
			t.Fatalf("%q: %v", written, err)
		}
		n, err := encode.ReadNumbering(strings.NewReader(written))
		if err != nil || !slices.EqualFunc(n.Literals, made.Numbering().Literals, slices.Equal) {
			t.Errorf("%q: got %+v, %v", written, n, err)
		}
	})
}
