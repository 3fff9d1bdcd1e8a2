package format_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/identity"
)

func asJSON(t *testing.T, p board.Problem) string {
	t.Helper()
	var file strings.Builder
	if err := format.WriteProblem(&file, p, "json"); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(file.String())
}

func TestAnInstanceStatesItsRule(t *testing.T) {
	const puzzle = `{"n":2,"piece":"rook+king","regions":["aA","aA"]}`
	for file, want := range map[string]string{
		`{"n": 8, "piece": "Queen + Knight", "torus": TRUE}`:      `{"n":8,"piece":"superqueen","torus":true}`,
		`{"piece": "rook+leaper:3,1", "n": 8, "torus": false}`:    `{"n":8,"piece":"rook+leaper:1,3"}`,
		"n = 8; piece = rook+king; torus = true;":                 `{"n":8,"piece":"rook+king","torus":true}`,
		`{"regions": ["aA", "aA"]}`:                               puzzle,
		"{'regions': [\r\n'a A', # top\r\n[“a”, A],\r\n], n: 2 }": puzzle,
		`{"regions": [[1, 20], ["1", 20.0]], "piece": "queen"}`:   `{"n":2,"piece":"queen","regions":[["1","20"],["1","20"]]}`,
		`{"regions": ["#\"", "#\u0022"]}`:                         `{"n":2,"piece":"rook+king","regions":[["#","\""],["#","\""]]}`,
		"{\"regions\": [\"🟥⬜\ufe0f\", \"🟥⬜\"]}":                   `{"n":2,"piece":"rook+king","regions":[["🟥","⬜"],["🟥","⬜"]]}`,
		`{"clauses": [[1, -16.0], [], [2, 0]], "n": 4}`:           `{"n":4,"clauses":[[1,-16],[],[2]]}`,
	} {
		if p, err := format.ReadProblem(strings.NewReader(file)); err != nil {
			t.Errorf("%s: %v", file, err)
		} else if got := asJSON(t, p); got != want {
			t.Errorf("%s reads as %s, want %s", file, got, want)
		}
	}
}

func TestABadRuleNamesItsLine(t *testing.T) {
	for second, want := range map[string]string{
		`"piece": "rock"}`:                         `did you mean rook`,
		`"piece": }`:                               "expected the name of a piece",
		`"piece": "rook}`:                          "a string does not end",
		`"torus": "maybe"}`:                        "expected true or false",
		`"torus": true, "torus": false}`:           "torus is given twice",
		`"regions": "AB"}`:                         "expected a list of rows",
		`"regions": ["AB", "A"]}`:                  "has 1 square, but the first has 2",
		`"regions": ["AB", "AC"]}`:                 "needs 2 regions, but it has 3",
		`"regions": ["AB", "AB"`:                   "found the end of the file",
		`"regions": [[null]]}`:                     "expected the name of a region",
		`"regions": ["A"]}`:                        "the size is given as both 2 and 1",
		`"clauses": [[1], [-5]]}`:                  "-5 is no square",
		`"clauses": [[1, 0, 2]]}`:                  "the end of the clause",
		`"clauses": [1, 2]}`:                       `expected "["`,
		`"regions": [` + strings.Repeat("A,", 300): "a size of at most 256",
	} {
		_, err := format.ReadProblem(strings.NewReader("{\"n\": 2,\n" + second))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q on line 2", second, err, want)
		}
	}
}

func TestOnlyJSONStatesARule(t *testing.T) {
	r := testkit.Random(24)
	for i := range 200 {
		p := testkit.Ruled(r, 1+i%30)
		back, err := format.ReadProblem(strings.NewReader(asJSON(t, p)))
		if err != nil || !identity.Equal(p, back) || !reflect.DeepEqual(p.Rule.Regions, back.Rule.Regions) {
			t.Fatalf("%s reads as %+v, %v", asJSON(t, p), back, err)
		}
		for _, name := range format.ProblemFormats()[1:] {
			var file bytes.Buffer
			err := format.WriteProblem(&file, p, name)
			if back, _ := format.ReadProblem(bytes.NewReader(file.Bytes())); name == "grid" && p.Rule.Regions != nil && identity.Equal(p, back) {
				continue // A puzzle with no givens has a grid of its own.
			}
			if refused := err != nil && strings.Contains(err.Error(), "json can") && file.Len() == 0; refused == p.Classic() {
				t.Fatalf("%s as %s is %q, %v", asJSON(t, p), name, &file, err)
			}
		}
	}
}
