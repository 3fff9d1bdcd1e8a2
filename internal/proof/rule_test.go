package proof

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func TestVersion3(t *testing.T) {
	for stored, want := range map[string]struct{ boards, classes int }{
		"torus": {10, 2}, "semiqueen": {7, 3}, "leaps": {0, 0}, "regions": {0, 0},
	} {
		claim, err := verify(t, "version3/"+stored, "", nil)
		if err != nil || claim.Boards != want.boards || claim.Classes != want.classes {
			t.Errorf("%s: got %+v, %v; want %+v", stored, claim, err, want)
		}
	}
}

func TestAChangedRuleIsRejected(t *testing.T) {
	for _, test := range []struct{ stored, name, old, by, want string }{
		{"version3/torus", ProblemName, `"torus":true`, `"torus":false`, "not that of the rule"},
		{"version3/torus", ProblemName, `,"torus":true`, ``, "not that of the rule"},
		{"version3/torus", ProblemName, `"torus"`, `"piece":"semiqueen","torus"`, FormulaName},
		{"version3/torus", ManifestName, `:3`, `:1`, "not that of the rule"},
		{"version3/torus", BoardsName, "\n", "\n0 1 2 3 4\n", "attacked"},
		{"version3/semiqueen", ProblemName, `semiqueen`, `rook`, FormulaName},
		{"version3/semiqueen", ManifestName, `"classes":3`, `"classes":2`, "as 2, but it is 3"},
		{"version3/leaps", ProblemName, `superqueen`, `queen+leaper:1,3`, FormulaName},
		{"version3/regions", ProblemName, `"DDDDD"`, `"DDDDA"`, "on the open square"},
		{"version3/regions", ProblemName, `rook+king`, `queen`, "not one for each line"},
		{"version3/regions", WeightsName, `"lines"`, `"rising":[0],"lines"`, "not one for each line"},
		{"version1/list", ProblemName, `{`, `{"torus":true,`, "not that of the rule"},
		{"version1/list", ManifestName, `:1`, `:3`, "not that of the rule"},
	} {
		_, err := verify(t, test.stored, test.name, func(s string) string { return strings.Replace(s, test.old, test.by, 1) })
		if !errors.Is(err, ErrRejected) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

// Only a line that needs a queen may weigh less than nothing. This board has a solution.
func TestALineThatMayStayEmptyHasNoNegativeWeight(t *testing.T) {
	p := board.Problem{N: 2, Rule: board.Rule{Piece: testkit.Piece("semiqueen")}, Blocked: []board.Square{{Col: 1}, {Row: 1}}}
	w := Weights{Rows: []int64{0, 0}, Columns: []int64{0, 0}, Lines: [][]int64{{0, -1, 0}}}
	if err := CheckWeights(p, w); err == nil || !strings.Contains(err.Error(), "negative") {
		t.Errorf("got %v, want a negative weight", err)
	}
}

func TestTheFormulaOfARuleIsItsPlainDefinition(t *testing.T) {
	r := testkit.Random(5)
	for i := range 400 {
		p := testkit.Ruled(r, 1+i%8)
		p.Clauses = nil
		var open []board.Square
		for at, ruledOut := 0, p.RuledOut(); at < p.N*p.N; at++ {
			s := board.Square{Row: at / p.N, Col: at % p.N}
			if !ruledOut(s) && !slices.ContainsFunc(p.Queens, func(q board.Square) bool { return p.Attacks(q, s) }) {
				open = append(open, s)
			}
		}
		f := NewFormula(p)
		if !slices.Equal(f.Squares, open) {
			t.Fatalf("%+v: the open squares are %v, want %v", p, f.Squares, open)
		}
		share := map[[2]int32]bool{}
		for _, line := range f.Lines {
			for _, x := range line {
				for _, y := range line {
					share[[2]int32{x, y}] = x != y
				}
			}
		}
		for x, s := range open {
			for y, other := range open {
				if got := share[[2]int32{int32(x + 1), int32(y + 1)}]; got != p.Attacks(s, other) {
					t.Fatalf("%+v: that %v and %v share a line is %v", p, s, other, got)
				}
			}
		}
		if group, _ := symmetriesOf(t.Context(), p); len(group) != len(p.Symmetries()) {
			t.Fatalf("%+v: got the symmetries %v, want %v", p, group, p.Symmetries())
		}
	}
}
