package format_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func write(t testing.TB, name string, p board.Problem, boards ...board.Board) string {
	t.Helper()
	var out strings.Builder
	w, err := format.NewWriter(&out, name, p)
	if err != nil {
		t.Fatal(err)
	}
	w.Spaced = len(boards) > 1
	for _, b := range boards {
		if err := w.Write(b); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// read describes each board of a text, and the error that ends it.
func read(text string, options format.ReadOptions) string {
	var found []string
	for p, err := range format.ReadBoards(strings.NewReader(text), options) {
		switch {
		case err != nil:
			found = append(found, "error: "+err.Error())
		case p.None:
			found = append(found, "none")
		case p.Board != nil:
			found = append(found, p.Board.String())
		default:
			found = append(found, fmt.Sprint(p.N, p.Queens))
		}
	}
	return strings.Join(found, "; ")
}

func TestEachFormatOfTheFirstBoard(t *testing.T) {
	for name, want := range map[string]string{
		"grid": ".Q..\n...Q\nQ...\n..Q.", "dashes": " -  Q  -  - \n -  -  -  Q \n Q  -  -  - \n -  -  Q  - ",
		"matrix": "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "list": "[[.Q.., ...Q, Q..., ..Q.]]", "perm": "1 3 0 2", "perm1": "2 4 1 3",
		"pairs": "(0,1) (1,3) (2,0) (3,2)", "algebraic": "a2 b4 c1 d3", "fen": "1Q2/3Q/Q3/2Q1", "json": `{"n":4,"columns":[1,3,0,2]}`,
	} {
		if got := write(t, name, board.Problem{N: 4}, board.Board{1, 3, 0, 2}); got != want+"\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWhatWeWriteReadsBack(t *testing.T) {
	r := testkit.Random(1)
	for _, n := range []int{1, 4, 5, 9, 10, 11, 26, 130, 1000} {
		boards := []board.Board{r.Perm(n), r.Perm(n), r.Perm(n)}
		for _, name := range format.WriterFormats() {
			if name == "svg" || name == "algebraic" && n > 26 || n == 1000 && name != "list" && !strings.HasPrefix(name, "p") {
				continue
			}
			for count := 1; count <= 3; count += 2 {
				var want []string
				for _, b := range boards[:count] {
					want = append(want, b.String())
				}
				text := write(t, name, board.Problem{N: n}, boards[:count]...)
				if got := read(text, format.ReadOptions{Format: name}); got != strings.Join(want, "; ") && n+count != 4 {
					t.Errorf("%s, n=%d, with its form named: got %.200s", name, n, got)
				}
				if got := read(text, format.ReadOptions{}); got != strings.Join(want, "; ") && n+count != 4 {
					t.Errorf("%s, n=%d: got %.200s", name, n, got)
				}
			}
		}
	}
}

func otherPeoplesBoards() []string {
	return []string{
		". Q . .\n. . . Q\nQ . . .\n. . Q .", ".*..\n...*\n*...\n..*.\n", " -  Q  -  -\n -  -  -  Q\n Q  -  -  -\n -  -  Q  -",
		"+---------+\n| . Q . . |\n| . . . Q |\n| Q . . . |\n| . . Q . |\n+---------+",
		"+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   | Q |\n| Q |   |   |   |\n|   |   | Q |   |",
		"Solution 1:\n\n.q..\n\n...q\n\nq...\n\n..q.\n\nTotal solutions: 1", "8 queens, CP version:\n. Q . . \n. . . Q \nQ . . . \n. . Q . \n----------\n==========",
		"0100\n0001\n1000\n0010", "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n,,,", "0;1;0;0\n0;0;0;1\n1;0;0;0\n0;0;1;0",
		"[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]", "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]", "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
		`[[".Q..","...Q","Q...","..Q."]]`, "[\n  [\n    \".Q..\",\n    \"...Q\",\n    \"Q...\",\n    \"..Q.\"\n  ]\n]", `['.Q..', '...Q', 'Q...', '..Q.']`,
		"['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']",
		"[1, 3, 0, 2]", "(1, 3, 0, 2)", "2413", "2\t4\t1\t3", "[[1,3,0,2]]", "1\n3\n0\n2", "Solution 1: [1, 3, 0, 2]", "Board #1: 2 4 1 3", "# n = 4\n1 3 0 2",
		"n = 4\n1 3 0 2", "[[0,1],[1,3],[2,0],[3,2]]", "3 1\n1 2\n4 3\n2 4", "[(2, 0), (0, 1),\n (3, 2), (1, 3)]", "(1,2)\n(2,4)\n(3,1)\n(4,3)",
		"b4 d3 a2 c1", "B4,D3,A2,C1", "b4\nd3\na2\nc1", "Queens: b4, d3, a2, c1", "1Q2/3Q/Q3/2Q1 w - - 0 1", "1q2/3q/q3/2q1",
		"q = [2, 4, 1, 3];\n----------", "{\n  \"q\" : [2, 4, 1, 3]\n}\n----------", "{\n \"n\": 4,\n \"columns\": [\n 1,\n 3,\n 0,\n 2\n ]\n}",
		"clingo version 5.4.1\nReading from queens.lp\nSolving...\nAnswer: 1\nqueen(1,2) queen(3,1) queen(2,4) queen(4,3)\nSATISFIABLE\n\nModels       : 1+\nCalls        : 1\nTime         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\nCPU Time     : 0.003s",
		"oQoo\noooQ\nQooo\nooQo", "#Q##\n###Q\nQ###\n##Q#", "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0", ".X..\n...X\nX...\n..X.", "4\n1 3 0 2",
		"4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d", "┌────┐\n│.Q..│\n│...Q│\n│Q...│\n│..Q.│\n└────┘",
		"-----------------\n|   | Q |   |   |\n-----------------\n|   |   |   | Q |\n| Q |   |   |   |\n|   |   | Q |   |\n-----------------",
		"1: 1 3 0 2", "1. 1 3 0 2", "1) [1, 3, 0, 2]", "array([1, 3, 0, 2])", "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]", "2.0,4.0,1.0,3.0",
		"```\n1 3 0 2 # the first\n```", "q = array1d(1..4, [2, 4, 1, 3]);", "letting q be [2, 4, 1, 3; int(1..4)]", "Qa2 Qb4 Qc1 Qd3", "row0,row1,row2,row3\n1,3,0,2",
		"1-3-0-2", "1E+00,3E+00,0E+00,2E+00", "2 -> 4 -> 1 -> 3", "[1] 2 4 1 3", "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]", "q0,q1,q2,q3\n1,3,0,2", "2024/03/01 12:30:45 [1 3 0 2]",
		"     [,1] [,2] [,3] [,4]\n[1,] 0 1 0 0\n[2,] 0 0 0 1\n[3,] 1 0 0 0\n[4,] 0 0 1 0", "  V1 V2 V3 V4\n1 0 1 0 0\n2 0 0 0 1\n3 1 0 0 0\n4 0 0 1 0",
		"1 2 3 4\n\n1 - Q - -\n\n2 - - - Q\n\n3 Q - - -\n\n4 - - Q -", "# Q . #\n. # . Q\nQ . # .\n. # Q #",
		"sat\n((q0 1)\n (q1 3)\n (q2 0)\n (q3 2))", "x_0_0 = 0.0\nx_0_1 = 1.0\nx_1_3 = 1.0\nx_2_0 = 1.0\nx_3_2 = 1.0", "1.000e+00 3.000e+00 0.000e+00 2.000e+00",
		"Queen 1: column 2\nQueen 2: column 4\nQueen 3: column 1\nQueen 4: column 3",
		"queen(1,2).\nqueen(2,4).\nqueen(3,1).\nqueen(4,3).", "language ESSENCE' 1.0\n$ Minion SolverNodes: 3\nletting q1 be [1, 3, 0, 2]",
	}
}

func TestOtherPeoplesBoardsHoweverSaved(t *testing.T) {
	for _, text := range otherPeoplesBoards() {
		for how, saved := range testkit.AsSaved(text) {
			if got := read(saved, format.ReadOptions{}); got != "1 3 0 2" {
				t.Errorf("%q, %s: got %s", text, how, got)
			}
		}
	}
}

func TestStreamsAndTroubledTexts(t *testing.T) {
	const both = "1 3 0 2; 2 0 3 1"
	for text, want := range map[string]string{
		".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..":        both,
		"0 1\n1 3\n2 0\n3 2\n\n0 2\n1 0\n2 3\n3 1":              both,
		"[[[0,1],[1,3],[2,0],[3,2]],[[0,2],[1,0],[2,3],[3,1]]]": both,
		"2413\n3142":                     both,
		"[[2,4,1,3],[3,1,4,2]]":          both,
		"1 3 0 2\n2 4 1 3":               "1 3 0 2; 1 3 0 2",
		"[]":                             "none",
		"0 0 0":                          "none",
		"=====UNSATISFIABLE=====":        "none",
		"No solution exists":             "none",
		".Q..\n....\nQ...\n..Q.":         "4 [(0,1) (2,0) (3,2)]",
		"b4 d3 a2":                       "4 [(0,1) (1,3) (2,0)]",
		"1 3 0 2\nSolution 2: 0 -1 3 -1": "1 3 0 2; error: line 2: ", "2413\n1235": "1 3 0 2; 0 1 2 4", "1 3 0 2\n\ufeff2 0 3 1 #second": both,
		",Q,,\n,,,Q\nQ,,,\n,,Q,\n\t\tQ\t\nQ\t\t\t\n\t\t\tQ\n\tQ\t\t": both, "answer: 0123": "0 1 2 3",
		"0 4 1 3":                     "error: line 1: the numbers hold both 0 and 4",
		"0 1\n1 0":                    "error: line 1: lines of two small numbers",
		".Q..\n...Q\nQ...":            "error: line 1: the board that starts here has 3 rows of 4",
		".Q..\n...Q.\nQ...\n..Q.":     "error: line 2: this row has 5 squares",
		".Q..\n..?Q\nQ...\n..Q.":      `error: line 2: "?" is neither the queen nor`,
		"1 3 zero 2":                  `error: line 1: "zero" is neither a number`,
		"1 3 -1 2":                    `error: line 1: "-1" is neither a number`,
		"[[1,3,0,2],\n[2,0":           "1 3 0 2; error: line 1: this bracket is never closed",
		"1Q2/3Q/Q4/2Q1":               `error: line 1: the FEN has 4 ranks, but "Q4"`,
		`{"n":5,"columns":[1,3,0,2]}`: "error: line 1: n is given as 5",
		"s SATISFIABLE\nv 1 -2 0":     "error: line 1: \"s SATISFIABLE\" is a SAT solver's output",
		"Solution 2 [0, 1, 2, 3]":     "0 1 2 3", "Solution 2 - 0 1 2 3": "0 1 2 3", "Solution 2: 0123": "0 1 2 3", "Qa1 Qb2 Qc3 Qd4": "3 2 1 0",
		`{"n":4,"solution":{"columns":[0,1,2,3]}}`: "0 1 2 3", "Solution 2: QQ.. .... .... ....": "4 [(0,0) (0,1)]",
		"nan,3,0,2": `error: line 1: "nan" is neither`, "#REF!,3,0,2": "error: line 1: ", "1,3,#N/A,2": "error: line 1: ", "0 0": "error: line 1: lines of two small numbers",
		" Q .\n. .Q\nQ. .\n. Q ": "1 3 0 2", "1: 2 4 1 3\n2: 1 2 3 4": "1 3 0 2; 0 1 2 3", "2413\n14524\n246135": "1 3 0 2; 0 3 4 1 3; 1 3 5 0 2 4",
		"1 3 0 2\n14200": "1 3 0 2", "X": "0", "array([[1]], dtype=int8)": "0", "{0: 0}": "0", `[[".Q..","...Q","Q...","..Q."],["....","....","....","...."]]`: "1 3 0 2; 4 []",
		"[1-2,2-4,3-1,4-3]\n[1-3,2-1,3-4]": "1 3 0 2; 4 [(0,2) (1,0) (2,3)]", "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 1": "4 [(0,1) (1,3) (2,0) (3,2) (3,3)]",
		"1   Q\n2       Q\n3 Q\n4     Q": "1 3 0 2", "1,,1,,\n2,,,,1\n3,1,,,\n4,,,1,": "1 3 0 2", `[{"row":0,"col":1},{"row":1,"col":3},{"row":2,"col":0},{"row":3,"col":2}]`: "1 3 0 2",
		"1 3 0 2\n=====UNKNOWN=====": "1 3 0 2; error: line 2: the search was stopped",
		"=====UNKNOWN=====":          "error: line 1: ", ".Q..\n...Q\nQ...\n..Q.\n----\n..Q.\nQ...\n...Q\n.Q..\n*****": both,
		strings.Repeat("[", 99) + "1 3 0": "error: line 1: brackets may nest",
	} {
		if got := read(text, format.ReadOptions{}); !strings.HasPrefix(got, want) || !strings.Contains(want, "error") && got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	for form, want := range map[string]string{"matrix": "1 0", "perm": "0 1; 1 0", "fen": "error: line 1: this is not in the form fen"} {
		if got := read("0 1\n1 0", format.ReadOptions{Format: form}); got != want {
			t.Errorf("as %s: got %s", form, got)
		}
	}
}

func TestPictureShowsEveryQueenAndGiven(t *testing.T) {
	p := board.Problem{N: 6, Queens: []board.Square{{Row: 0, Col: 1}}, Blocked: []board.Square{{Row: 1, Col: 1}}, Diagonals: []board.Diagonal{{Rising: true, Index: 9}}}
	b := board.Board{1, 3, 5, 0, 2, 4}
	svg := write(t, "svg", p, b, b)
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
		t.Fatal(err)
	}
	got := []int{strings.Count(svg, `"#board0"`), strings.Count(svg, `"#given"`), strings.Count(svg, `"#queen"`), strings.Count(svg, `"#out"`)}
	if !slices.Equal(got, []int{2, 1, 2 * 5, 3}) {
		t.Errorf("boards, given queens, other queens and ruled-out squares: %v", got)
	}
}

func FuzzReadBoards(f *testing.F) {
	for i, text := range otherPeoplesBoards() {
		f.Add(text, uint8(i%3*i))
	}
	for _, text := range []string{"id,row,col\n1,0,1\n\n2,n/a,3", "id,q1,q2,q3,q4\n1,2,4,1,3", "0 4 7\n5 2\n\n6\n1 3", "No solution for 3", "Q1=2\nQ2=?"} {
		f.Add(text, uint8(0))
	}
	forms := append([]string{""}, format.ReaderFormats()...)
	f.Fuzz(func(t *testing.T, text string, form uint8) {
		for p, err := range format.ReadBoards(strings.NewReader(text), format.ReadOptions{Format: forms[int(form)%len(forms)], N: int(form) / 32}) {
			if err == nil && (p.Line < 1 || p.N > board.MaxSize || p.N < 1 && !p.None || p.Board != nil && len(p.Board) != p.N) {
				t.Errorf("got %+v", p)
			}
		}
	})
}
