package encode_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/irifrance/gini/z"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/identity"
)

// clauses keeps what it is given.
type clauses struct {
	all  [][]z.Lit
	open []z.Lit
}

func (c *clauses) Add(lit z.Lit) {
	if lit == z.LitNull {
		c.all, c.open = append(c.all, c.open), nil
	} else {
		c.open = append(c.open, lit)
	}
}

func TestAPairwiseFormulaForbidsJustTheAttacks(t *testing.T) {
	r := testkit.Random(5)
	for i := range 400 {
		n := 1 + i%8
		p := board.Problem{N: n, Rule: testkit.Rule(r, n)}
		f := formula(t, p, encode.Options{Encoding: encode.Encodings()[0]})
		var written clauses
		if err := f.AddTo(t.Context(), &written); err != nil {
			t.Fatal(err)
		}
		forbidden, squares := map[[2]z.Lit]bool{}, f.Numbering().Squares
		for _, c := range written.all {
			if len(c) == 2 {
				forbidden[[2]z.Lit{min(c[0], c[1]), max(c[0], c[1])}] = true
			}
		}
		for a, s := range squares {
			for b, other := range squares[:a] {
				if forbidden[[2]z.Lit{z.Var(b + 1).Neg(), z.Var(a + 1).Neg()}] != p.Rule.Attacks(s, other, n) {
					t.Fatalf("%v, n=%d: the formula is wrong about %v and %v", p.Rule, n, s, other)
				}
			}
		}
	}
}

func TestAFormulaHasTheClausesOfItsProblem(t *testing.T) {
	p := board.Problem{N: 4, Clauses: []board.Clause{{Empty: []board.Square{{Row: 0, Col: 1}}}}}
	if got := models(t, formula(t, p, encode.Options{})); got != 1 {
		t.Errorf("got %d models, want 1", got)
	}
}

func TestLinesContradictOnlyOnce(t *testing.T) {
	for _, rule := range []board.Rule{{}, {Torus: true}} {
		for _, queens := range [][]board.Square{{{Row: 7, Col: 0}, {Row: 6, Col: 1}}, {{Row: 0, Col: 0}, {Row: 0, Col: 1}}} {
			file := dimacs(t, formula(t, board.Problem{N: 8, Queens: queens, Rule: rule}, encode.Options{}))
			if !strings.HasSuffix(file, "p cnf 2 3\n1 0\n-1 2 0\n-1 -2 0\n") {
				t.Errorf("%v, with queens on %v:\n%s", rule, queens, file)
			}
		}
	}
}

func TestMovesCountTowardsTheLimits(t *testing.T) {
	if err := encode.Fits(board.Problem{N: 2000}, encode.Options{}); err != nil {
		t.Fatal(err)
	}
	for n, piece := range map[int]string{2000: "queen+nightrider", 4000: "queen+nightrider+leaper:1,3+leaper:1,4+leaper:1,5"} {
		p := board.Problem{N: n, Rule: board.Rule{Piece: testkit.Piece(piece)}}
		if err := encode.Fits(p, encode.Options{}); !errors.Is(err, encode.ErrTooLarge) {
			t.Errorf("%s, n=%d: got %v", piece, n, err)
		}
	}
}

func quarters(t *testing.T) board.Problem {
	regions, err := board.NumberedRegions(4, []int{0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3})
	if err != nil {
		t.Fatal(err)
	}
	return board.Problem{
		N: 4, Blocked: []board.Square{{}}, Rule: board.Rule{Piece: testkit.Piece("rook+leaper:2,2"), Torus: true, Regions: regions},
		Clauses: []board.Clause{{Queen: []board.Square{{Row: 0, Col: 1}}, Empty: []board.Square{{Row: 1, Col: 2}}}},
	}
}

func TestTextNamesRegionsAndMoves(t *testing.T) {
	p := quarters(t)
	p.Rule.Piece = testkit.Piece("semiqueen+knight")
	var out strings.Builder
	if err := formula(t, p, encode.Options{}).WriteText(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"for the semiqueen+knight on a torus with regions",
		"Region A has at least one queen:\n  x(0,1) ∨ x(1,0) ∨ x(1,1)\n",
		"Wrapped rising diagonal 0 has at least one queen:\n  x(1,3) ∨ x(2,2) ∨ x(3,1)\n",
		"a knight's move apart, 1 down and 2 to the left around the torus:\n  ¬x(0,1) ∨ ¬x(1,3)\n",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &out)
		}
	}
}

func TestReadsVersion4(t *testing.T) {
	file, err := os.ReadFile("testdata/version4.cnf")
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range testkit.AsSaved(string(file)) {
		n, err := encode.ReadNumbering(strings.NewReader(saved))
		if err != nil || !identity.Equal(n.Problem, quarters(t)) || len(n.Squares) != 15 {
			t.Errorf("%s: got %+v, %v", name, n, err)
		}
	}
}

func TestTheLongestRegionsReadBack(t *testing.T) {
	const n = board.MaxRegions
	p := board.Problem{N: n, Rule: board.Rule{Regions: testkit.Regions(testkit.Random(1), n)}}
	p.Queens = []board.Square{{Row: 0, Col: 0}, {Row: 0, Col: 1}} // They clash, so the formula is short.
	read, err := encode.ReadNumbering(strings.NewReader(dimacs(t, formula(t, p, encode.Options{}))))
	if err != nil || !identity.Equal(read.Problem, p) {
		t.Errorf("the problem is lost: %v", err)
	}
}
