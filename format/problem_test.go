package format_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func instances() map[string]board.Problem {
	squares := []board.Square{{Row: 0, Col: 1}, {Row: 3, Col: 2}}
	blocked := board.Problem{N: 4, Blocked: squares}
	return map[string]board.Problem{
		"8": {N: 8}, "n = 8;": {N: 8}, "% size\n#const n = 8.": {N: 8}, `{"n": 8, "blocks": []}`: {N: 8}, "Q": {N: 1, Queens: []board.Square{{}}},
		"letting n = 4\nletting blocks = [[1,2],\n[4,3],\n]":                             blocked,
		"language ESSENCE' 1.0 letting blocks be [[1, 2], [4, 3]] $ two\nletting n be 4": blocked,
		"{\n \"n\": 4,\n \"blocks\": [\n [0, 1],\n [3, 2]\n ]\n}":                        blocked,
		"num(1). num(3). num(2). num(4).\nblock(1,2). block(4,3).":                       blocked,
		"%* not\nblock(1,1). *% num(1..4). block(1,2). block(4,3).":                      blocked,
		"board(4). % contest\nblock(1,2).\nblock(4,3).":                                  blocked,
		"/* two\nblocks */ n = 4; m = 2;\nrow = [1, 4];\ncol = [2, 3];":                  blocked,
		"My puzzle\n\n. x . .\n. . . .\n. . . .\n. . x .":                                blocked,
		"letting n = 4\nletting init = [[0, 1], [3, 2]]":                                 {N: 4, Queens: squares},
		".,Q,.,.\n.,.,.,.\n.,.,.,.\n.,.,x,.\n,,,":                                        {N: 4, Queens: squares[:1], Blocked: squares[1:]},
		"n =  4\nnumdiags =  2\ndiags =  [[4, 1], [6, 0]]":                               {N: 4, Diagonals: []board.Diagonal{{Rising: true, Index: 4}, {Index: 6}}},
	}
}

func TestInstancesHoweverSaved(t *testing.T) {
	for text, want := range instances() {
		for how, saved := range testkit.AsSaved(text) {
			if got, err := format.ReadProblem(strings.NewReader(saved)); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q, %s: got %+v, %v", text, how, got, err)
			}
		}
	}
}

func TestBadInstancesNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "no size is given",
		"n = 4\nblokcs = [[1,1]]":              `line 2: unknown key "blokcs"; did you mean blocks?`,
		`{"n": 4, "knights": [[1,1]]}`:         `line 1: unknown key "knights"`,
		"n = 4\nblocks = [[1,1],\n[0,2]]":      `line 3: square [0,2] is off the board: here "blocks" counts from 1 to 4`,
		"n = 4\ninit = [[4,1]]":                `line 2: square [4,1] is off the board: here "init" counts from 0 to 3`,
		"n = 4\nblocks = [[1,1],\n[2,":         "line 3: expected a whole number, but found the end of the file",
		"n = 4\nblocks = [[1,1,2]]":            "line 2: expected the end of the pair",
		"n = 4\nn = 5":                         "line 2: n is given twice",
		"n = 4\nboard(5).":                     "line 2: the size is given as both 4 and 5",
		"n = 4.5":                              `line 1: unknown key "5"`,
		"n = 1,000":                            `line 1: unknown key "000"`,
		"num(1). num(3).":                      "line 1: the num facts must run from 1 to n",
		"n = 4\nnumdiags = 2\ndiags = [[1,1]]": "line 2: numdiags is 2, but diags has 1 entries",
		"n = 4\ndiags = [[7,1]]":               "line 2: [7,1] is not a diagonal",
		"n = 4;\nrow = [1,2];\ncol = [1];":     "line 2: row has 2 entries, but col has 1",
		"n = 4 /* blocks = [[1,1]]":            `unknown key "/"`,
		"2000000000":                           "line 1: n must be from 1 to 100000000",
		"n = 99999999999999":                   "line 1: the number",
		"Q,,,\n,,,\n,,,\n,,,":                  "an open square needs a dot", "blocked 1 2\nn=4": "line 1: unknown key", "Queens at j10 k12\n12": "line 1: unknown key",
		"..o.\n....\n....\n....\n....": "may be more than a title", "#include \"more.lp\".\nboard(4).": "line 1: unknown key",
		"board(4). #show queen/2. block(1,9).": "is off the board", strings.Repeat("Q", 1<<20): "line 1: unknown key",
		"8 9":                               "line 1: bare pairs",
		"....\n....\n....":                  "line 3: the grid must be square",
		"..\n.?":                            `line 2: ".?" is not a row of the grid`,
		"block 0,1\n....\n....\n....\n....": `line 1: "block 0,1" may be more than a title`,
		"8\n....\n....\n....\n....":         `line 1: "8" may be more than a title`,
		"n\x00=\x004\x00":                   "line 1: this is not text",
		"n = 4\nblocks = " + strings.Repeat("[", 1e5): "line 2: expected a whole number",
	} {
		if _, err := format.ReadProblem(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestSquares(t *testing.T) {
	for _, text := range []string{"b4", "B4", "4,1", "(4, 1)"} {
		if got, err := format.ParseSquare(text, 8); err != nil || got != (board.Square{Row: 4, Col: 1}) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "b", "b0", "b9", "i1", "8,0", "-1,0", "4", "1,2,3"} {
		if got, err := format.ParseSquare(text, 8); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestJSONAndEssenceCopiesAreOneProblem(t *testing.T) {
	content, err := os.ReadFile(testkit.Data(t, "formats/blocked-28-1449787798.json"))
	if err != nil {
		t.Fatal(err)
	}
	fromJSON, errJSON := format.ReadProblem(strings.NewReader(string(content)))
	fromEssence, err := format.ReadProblem(strings.NewReader(testkit.Member(t, "blocked/instances.tar.gz", "blockedqueens.28.1449787798.param")))
	if errJSON != nil || err != nil || len(fromJSON.Blocked) != 595 || !reflect.DeepEqual(fromJSON, fromEssence) {
		t.Errorf("they differ: %v, %v", errJSON, err)
	}
}

func FuzzReadProblem(f *testing.F) {
	for text := range instances() {
		f.Add(text)
	}
	f.Add(`{"piece": "rook+rider:1,3", "torus": true, "regions": ["a b", [1, "a"]], "clauses": [[1, -4], []]}`)
	f.Add(`{"regions": ["ab", ["b", "a"]], "clauses": [[1, -4], []]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := format.ReadProblem(strings.NewReader(text)); err == nil && p.Validate() != nil {
			t.Errorf("accepted %+v", p)
		}
		if s, err := format.ParseSquare(text, 8); err == nil && !s.On(8) {
			t.Errorf("accepted %v", s)
		}
	})
}
