package format_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/format"
)

// Without its first or its last queen, this board is still a solution, so a dropped line would pass unseen.
var (
	cornerLast  = []int{1, 3, 0, 2, 4}
	cornerFirst = []int{0, 2, 4, 1, 3}
)

func TestABadCellIsNeverDropped(t *testing.T) {
	layouts := []struct{ heading, square, between, end string }{
		{"", "%v,%v", "\n", ""}, {"row,col\n", "%v,%v", "\n", ""}, {"x;y\n", "%v;%v", "\n", ""}, {"", "%v\t%v", "\n", ""},
		{"", "%v %v", "\n", ""}, {"", "%v,%v", "\n\n", ""}, {"", `"%v","%v"`, "\n", ""}, {"", "%v,%v,,", "\n", ""},
		{"id,row,col\n", "7,%v,%v", "\n", ""}, {"row,col,note\n", "%v,%v,fine", "\n", ""}, {"", "%v,%v,fine", "\n", ""},
		{"| row | col |\n|---|---|\n", "| %v | %v |", "\n", ""}, {"", "(%v, %v)", " ", ""}, {"", "(%v, %v)", "\n", ""},
		{"[", "[%v, %v]", ", ", "]"}, {"[\n", "  (%v, %v)", ",\n", "\n]"}, {"[", `{"row": "%v", "col": "%v"}`, ",", "]"},
		{"", "row %v, column %v", "\n", ""},
	}
	for _, l := range layouts {
		for _, bad := range []string{"n/a", "", "?", "NaN", "#REF!", "#N/A", "x", "None", "four", "4a", "oops", "2.5"} {
			for _, b := range [][]int{cornerLast, cornerFirst} {
				for cell := range 2 * len(b) {
					if bad == "" && l.square == "%v %v" { // A lone number is a size or a count.
						continue
					}
					var squares []string
					for row, col := range b {
						cells := []any{row, col}
						if row == cell/2 {
							cells[cell%2] = bad
						}
						squares = append(squares, fmt.Sprintf(l.square, cells...))
					}
					text := l.heading + strings.Join(squares, l.between) + l.end
					if got := read(text, format.ReadOptions{}); got == "1 3 0 2" {
						t.Errorf("%q is read as the smaller board %s", text, got)
					}
				}
			}
		}
	}
}

func TestSpoiltLinesAreNamed(t *testing.T) {
	for text, line := range map[string]int{
		"row,col\nn/a,0\n1,2\n2,4\n3,1\n4,3": 2, "0,1\n1,3\n2,0\n3,2\n4,": 5, "0,1\n1,3\n2,0\n3,2\n?,?": 5,
		"row,col\n0,1\n1,3\n2,0\n3,2\n4": 6, "1\n3\n0\n2\nn/a": 5, "NaN\n2\n4\n1\n3": 1, "1,3,,0,2": 1, "n/a 2 4 1 3": 1,
		"0,1\n1,3\n2,0\n3,2\nn/a": 5, "0,1\n1,3\n2,0\n3,2\n4,not found": 5, "0,1\n1,3\n2,0\n3,2\n4,Q": 5, "x,y\n0,1\n1,3\n2,0\n3,2\n4.4": 6,
		"1,3,0,2,4\n1,3,0,2,": 2, ",2,4,1,3\n1,3,0,2,4": 1, "1 3 0 2 4\noops 2 4 1 3": 2,
		"Queen 1 at (1, 2)\nQueen 2 at (2, 4)\nQueen 3 at (3, 1)\nQueen 4 at (4, 3)\nQueen 5 at (5, ?)": 5,
		"1,3,0,2\n2,?,?,1": 2, "1 x y 2\n2 0 3 1": 1, "[1, 3, 0, 2]\n[2, None, None, 1]": 2, "1 3 0 2 #N/A": 1,
		"id,q1,q2,q3,q4,q5\n1,2,4,1,3,": 2, "2413\n31x2": 2, "a2 b4 c1 d3\na3 b1 c? d2": 2, "a2\nb4\nc1\nd3\ne?": 5,
		"1Q2/3Q/Q3/2Q1\n2Q1/Q3/3X/1Q2": 2, "Q1 = 2\nQ2 = 4\nQ3 = 1\nQ4 = 3\nQ5 = lost": 5, "Q0 = ?\nQ1 = 2\nQ2 = 4\nQ3 = 1\nQ4 = 3": 1,
		"{0: 1, 1: 3, 2: 0, 3: 2, 4: None}": 1, "q1=2, q2=4, q3=1, q4=3, q5=-1": 1, "q(1,2) q(2,4) q(3,1) q(4,3) q(5,x)": 1,
		"queen(1,2).\nqueen(2,4).\nqueen(3,1).\nqueen(4,3).\nqueen(5,_).": 5, "Q_0[1], Q_1[3], Q_2[0], Q_3[2], Q_4[?]": 1,
	} {
		if got, want := read(text, format.ReadOptions{}), fmt.Sprintf("error: line %d: ", line); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestATitleIsNeverData(t *testing.T) {
	titles := []string{
		"No. 1", "No.1", "Nr. 1", "#1", "# 1", "1)", "Sol 1", "Sol. 1", "N=4", "n 4", "n = 4", "4x4", "4 x 4", "-- 1 --", "== 1 ==",
		"*** 1 ***", "--1--", "1/2", "1 of 2", "Done", "OK", "Solving...", "Solution 1", "Lösung 1", "Case #1:", "4 queens", "4-Queens", "Board 1 of 2",
		"12:30", "2024-01-05", "Jan 5, 2024", "took 5 ms", "Time: 0.01", "1 solution", "Total,1", "Queens,4", "No. 10", "Try 1", "1st", "Run 1: 0.53",
		"S1",
	}
	boards := []string{
		".Q..\n...Q\nQ...\n..Q.", ". Q . .\n. . . Q\nQ . . .\n. . Q .", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "- X - -\n- - - X\nX - - -\n- - X -",
		"1 3 0 2", "1,3,0,2", "0 1\n1 3\n2 0\n3 2", "0,1\n1,3\n2,0\n3,2", "(0,1) (1,3) (2,0) (3,2)", "1\n3\n0\n2", "a2 b4 c1 d3",
		"Q1 = 2\nQ2 = 4\nQ3 = 1\nQ4 = 3", "queen(1,2) queen(2,4) queen(3,1) queen(4,3)",
	}
	for _, title := range titles {
		for _, b := range boards {
			for _, gap := range []string{"\n", "\n\n"} {
				text := title + gap + b + "\n\n" + title + gap + b
				if got := read(text, format.ReadOptions{}); got != "1 3 0 2; 1 3 0 2" {
					t.Errorf("%q: got %s", text, got)
				}
			}
		}
	}
}

func TestPiecesAddUp(t *testing.T) {
	b := []int{0, 4, 7, 5, 2, 6, 1, 3}
	const want = "0 4 7 5 2 6 1 3"
	for _, item := range []string{"%[2]d", "%[2]d,", "(%d,%d)", "queen(%[3]d,%[4]d)", "q%d=%d", "%[5]c%[6]d"} {
		var items []string
		for row, col := range b {
			items = append(items, strings.ReplaceAll(fmt.Sprintf(item+"%[1]T", row, col, row+1, col+1, 'a'+col, 8-row), "int", ""))
		}
		for _, perLine := range []int{1, 3, 4, 5, 6, 7} {
			var lines []string
			for part := range slices.Chunk(items, perLine) {
				lines = append(lines, strings.Join(part, " "))
			}
			for _, between := range []string{"\n", "\n\n"} {
				for _, n := range []int{0, 8} {
					text := strings.Join(lines, between)
					if got := read(text+"\n\n"+text, format.ReadOptions{N: n}); got != want+"; "+want {
						t.Errorf("%q twice, with n=%d: got %s", text, n, got)
					}
				}
			}
		}
	}
}

func TestTablesAndPieces(t *testing.T) {
	const both = "1 3 0 2; 2 0 3 1"
	for _, c := range []struct {
		text string
		n    int
		want string
	}{
		{"col,row\n1,0\n3,1\n0,2\n2,3", 0, "1 3 0 2"},
		{"   row  col\n0    0    1\n1    1    3\n2    2    0\n3    3    2", 0, "1 3 0 2"},
		{"note,Row,Column\n\"a, b\",0,1\n,1,3\nsee 2,2,0\nok,3,2\nTotal,6,6", 0, "1 3 0 2"},
		{"solution,row,col\n1,0,1\n1,1,3\n1,2,0\n1,3,2\n2,0,2\n2,1,0\n2,2,3\n2,3,1", 0, both},
		{"id,q1,q2,q3,q4,seconds\n1,2,4,1,3,0.5\n2,3,1,4,2,0.7", 0, both},
		{"0,1\n1,3\n2,0\n3,2\n4,4,check this", 0, "1 3 0 2 4"},
		{"0,1\n1,3\n2,0\n3,2\n\n4,4", 0, "1 3 0 2 4"},
		{"0 1\n1 3\n2 0\n3 2\n4 4 (corner)", 0, "1 3 0 2 4"},
		{"queen,x,y\nA,0,1\nB,1,3\nC,2,0\nD,3,2", 0, "1 3 0 2"},
		{"1,3,0,2,\n1,3,0,2,4,", 0, "1 3 0 2; 1 3 0 2 4"},
		{"4 4\n1 3 0 2", 0, "1 3 0 2"},
		{"1 3 0 2 4\nAnswer: 1004\n0 2 4 1 3\nAnswer: 2413", 0, "1 3 0 2 4; 0 2 4 1 3"},
		{"1 3 0 2\n4", 5, "1 3 0 2 4"},
		{"0 1 1 3 2 0 3 2", 4, "1 3 0 2"},
		{"4\n\n1\n3\n0\n2\n\n1 3 0 2", 4, "1 3 0 2; 1 3 0 2"},
		{"1 3 0 9\n2 0 3 1", 0, "1 3 0 9; 2 0 3 1"},
		{"1 2 0\n2 0 3 1", 4, "1 2 0; 2 0 3 1"},
		{"[1, 3, 0, 2]\n[2, 0, 3, 1]", 8, both},
		{"Q0 = 1\nQ1 = 3\nQ2 = 0\nQ3 = 9", 4, "1 3 0 9"},
	} {
		if got := read(c.text, format.ReadOptions{N: c.n}); got != c.want {
			t.Errorf("%q with n=%d: got %s, want %s", c.text, c.n, got, c.want)
		}
	}
}

func TestClaimsInAnyWords(t *testing.T) {
	for want, texts := range map[string][]string{
		"none": {
			"There is no solution for this input.", "Sorry, no solutions were found!", "No valid placement exists for n = 3 (0.01 s)", "Solution not found",
			"The 3-queens problem has no solution.", "A 3x3 board does not have a solution", "Could not find a solution", "Couldn't find any solution.",
			"It is impossible to place 3 queens", "Not possible", "Status: INFEASIBLE", "The problem is unsolvable.", "Found 0 solutions in 2 ms",
			"Number of solutions: 0", "N=3: no solution", "Solution doesn't exist", "This board cannot be solved", "No solution found. Time: 0.01s",
		},
		"": {
			"No more solutions.", "No solution yet", "No solution with a queen in row 2, backtracking", "Prints -1 if there is no solution",
			"n = 2 and 3 have no solution", "No two queens attack each other", "No solution is repeated", "Invalid solutions: 0", "10 solutions",
			"Cannot place queen in row 2", "No. 1",
		},
		"error: line 1: the search was stopped, so there may be more boards": {
			"No solution found within the time limit", "No solution after 1000 iterations", "Timeout", "Search stopped after 5 solutions",
			"No solution found (search incomplete)", "No solution found: out of memory", "Stuck in a local minimum, no solution found",
		},
	} {
		for _, text := range texts {
			if got := read(text, format.ReadOptions{N: 3}); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestOnlyAnotherFormShowsABoardAgain(t *testing.T) {
	const list, drawing, chess = "[2, 4, 1, 3]\n", ".Q..\n...Q\nQ...\n..Q.\n", "a2 b4 c1 d3\n"
	for text, want := range map[string][]bool{
		list + drawing + chess:          {false, true, true},
		list + list:                     {false, false},
		drawing + list + drawing + list: {false, true, false, true},
		list + "2 0 3 1\n" + drawing:    {false, false, false},
	} {
		var got []bool
		for p := range format.ReadBoards(strings.NewReader(text), format.ReadOptions{}) {
			got = append(got, p.Again)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestAMangledCornerIsNoTitle(t *testing.T) {
	const first, last = "\n1,2\n2,4\n3,1\n4,3", "0,1\n1,3\n2,0\n3,2\n"
	const side, nested = "(0,1) (1,3) (2,0) (3,2) ", "[[0,1],[1,3],[2,0],[3,2],"
	for text, line := range map[string]int{
		last + "44": 5, last + "4.4": 5, last + "4": 5, last + "4:4": 5, last + "4-4": 5, last + "4/4": 5, last + "4，4": 5, last + "4-Apr": 5,
		"00" + first: 1, "0" + first: 1, "0.0" + first: 1, "row,col\n" + last + "foo,bar": 6,
		side + "(44)": 1, side + "(4.4)": 1, side + "4,4": 1, nested + "null]": 1, nested + "\nNone\n]": 2, "[null,[1,2],[2,4],[3,1],[4,3]]": 1,
	} {
		if got, want := read(text, format.ReadOptions{}), fmt.Sprintf("error: line %d: ", line); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{
		last + "2", last + "4 queens", last + "4x4", last + "4 ms", last + "\n4", "4\n" + last + "4", "n = 4\n" + last + "44", side + "(0.5 s)", "1" + first,
	} {
		if got := read(text, format.ReadOptions{}); got != "1 3 0 2" {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestAHeadingGivesTheSize(t *testing.T) {
	const four, five = "1 3 0 2", "1 3 0 2 4"
	for text, want := range map[string]string{
		"n = 5\n" + four:                        "error: line 2: line 1 gives n as 5",
		"Board size: 5\n.Q..\n...Q\nQ...\n..Q.": "error: line 2: line 1 gives n as 5",
		"5x5\n\n0,1\n1,3\n2,0\n3,2":             "error: line 3: line 1 gives n as 5",
		"N=5\n" + five + "\nN=5\n" + four:       five + "; error: line 4: line 3 gives n as 5",
		"n=3\nn=4\n" + four + "\nn=5\n" + five:  four + "; " + five,
		four + "\nn = 4\n" + five + "\nn = 5":   four + "; " + five,
		"8 queens, CP version:\n" + four:        four,
	} {
		if got := read(text, format.ReadOptions{}); !strings.HasPrefix(got, want) || strings.Contains(got, "error") != strings.Contains(want, "error") {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestNumberedTitles(t *testing.T) {
	for _, title := range []string{"(%d)", "%d.", "S%d"} {
		for _, b := range []string{"2\n4\n1\n3", "1\n3\n0\n2", "a2 b4 c1 d3", "a2\nb4\nc1\nd3", "0 1\n1 3\n2 0\n3 2"} {
			const boards = 6
			text := ""
			for i := range boards {
				text += fmt.Sprintf(title+"\n%s\n", i+1, b)
			}
			if got := read(text, format.ReadOptions{}); got+"; " != strings.Repeat("1 3 0 2; ", boards) {
				t.Errorf("%q: got %s", text, got)
			}
		}
	}
	for text, want := range map[string]string{
		"A1\n1 3 0 2": "1 3 0 2", "a1": "0", "1.\n3.\n0.\n2.": "1 3 0 2", "1\n3\n0\n2\n4.": "1 3 0 2 4",
	} {
		if got := read(text, format.ReadOptions{}); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
