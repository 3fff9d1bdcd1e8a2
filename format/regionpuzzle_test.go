package format_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// puzzles are all the same regions.
func puzzles() []string {
	return []string{
		"AABB\nACBB\nCCDB\nCDDD", "a a b b\na c b b\n\nc c d b\nc d d d", "AAaa\nAbaa\nbbBa\nbBBB",
		"0011\n0211\n2231\n2333", "10\t10\t11\t11\n10\t12\t11\t11\n12\t12\t13\t11\n12\t13\t13\t13.0",
		"XXQQ\nXPQQ\nPPRQ\nPRRR", "AABB/ACBB/CCDB/CDDD", "level\tn\tregions\n2\t4\tAABB/ACBB/CCDB/CDDD",
		"Easy\nAABB\nACBB\nCCDB\nCDDD", "4\nAABB\nACBB\nCCDB\nCDDD", "n = 4\nAABB\nACBB\nCCDB\nCDDD",
		"# a b c\nMy first puzzle\n=====\nAABB # the top\nACBB\nCCDB\nCDDD\n# the end",
		"Level 3,,,,\n\"A\",\"A\",\"B\",\"B\",\nA,C,B,B,\nC,C,D,B,\nC,D,D,D,\n,,,,",
		",0,1,2,3\n0,A,A,B,B\n1,A,C,B,B\n2,C,C,D,B\n3,C,D,D,D",
		"+---+---+\n| A | A | B | B |\n|---|---|\n| A | C | B | B |\n│ C │ C │ D │ B │\n| C | D | D | D |\n+---+---+",
		"[A][A][B][B]\n[A][C][B][B]\n[C][C][D][B]\n[C][D][D][D]",
		`["AABB", "ACBB", "CCDB", "CDDD"]`, "[[0,0,1,1],[0,2,1,1],[2,2,3,1],[2,3,3,3]]",
		"board = [\n [\n 'A',\n 'A', 'B', 'B'\n ],\n ['A','C','B','B'], # second\n ['C','C','D','B'],\n ['C','D','D','D'],\n]",
		"🟥🟥⬜\ufe0f⬜\n🟥🟦⬜⬜\ufe0f\n🟦🟦🟩⬜\n🟦🟩🟩🟩",
		"red red blue blue\nred pink blue blue\npink pink grey blue\npink grey grey grey",
		"red,red,light blue,light blue\nred,pink,light blue,light blue\npink,pink,blue,light blue\npink,blue,blue,blue",
		"0,1,2,3\n0,0,1,1\n0,2,1,1\n2,2,3,1\n2,3,3,3",
		"| | | | |\n|-|-|:-:|-|\n|A|A|B|B|\n|A|C|B|B|\n|C|C|D|B|\n|C|D|D|D|",
	}
}

func TestPuzzlesAsPeopleWriteThem(t *testing.T) {
	want := []int{0, 0, 1, 1, 0, 2, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}
	for _, text := range puzzles() {
		for how, saved := range testkit.AsSaved(text) {
			if strings.HasPrefix(text, "AAaa") && !strings.Contains(saved, "AAaa") {
				continue // A change of case makes it another puzzle.
			}
			p, err := format.ReadProblem(strings.NewReader(saved))
			if err != nil || p.Rule.String() != "rook+king with regions" || p.Givens() > 0 || !reflect.DeepEqual(p.Rule.Regions.Numbers(), want) {
				t.Errorf("%q, %s: got %+v, %v", text, how, p, err)
			}
		}
	}
}

func TestQueensHideTheirRegions(t *testing.T) {
	for text, want := range map[string]string{
		"A#AB\nAAB#\n#CDD\nCC#D":           `"regions":["AAAB","AABB","CCDD","CCDD"],"init":[[0,1],[1,3],[2,0],[3,2]]`,
		"A Q A B\nA A B Q\nQ C D D\nCCQD":  `"regions":["AAAB","AABB","CCDD","CCDD"],"init":[[0,1],[1,3],[2,0],[3,2]]`,
		"# solved\n#ABB\nAABB\nCCDD\nCCDD": `"regions":["AABB","AABB","CCDD","CCDD"],"init":[[0,0]]`,
		"QABB\nAABB\nCCDD\nCCDD":           `"regions":["AABB","AABB","CCDD","CCDD"],"init":[[0,0]]`,
		"QBBB\nBBBB\nCCDD\nCCDD":           `"regions":["QBBB","BBBB","CCDD","CCDD"]}`,
	} {
		var got strings.Builder
		p, err := format.ReadProblem(strings.NewReader(text))
		if err != nil || format.WriteProblem(&got, p, "json") != nil || !strings.Contains(got.String(), want) {
			t.Errorf("%q: got %s, %v", text, &got, err)
		}
	}
}

func TestBadPuzzlesNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"AABB\nACB\nCCDB\nCDDD":                 "line 2: bad region puzzle: this row has 3 squares, but the others have 4",
		"AAB\nACBB\nCCDB\nCDDD":                 "line 1: bad region puzzle: this row has 3 squares",
		"[\"AABB\",\n\"ACB\",'CCDB','CDDD']":    "line 2: bad region puzzle: this row has 3 squares",
		"AABB\nACBB\nCCDB":                      "has 3 rows of 4 squares",
		"EEEE\nAABB\nACBB\nCCDB\nCDDD":          "has 5 rows of 4 squares",
		"Title\nAABB\nACBB\nCCCB\nCCCC":         "line 2: bad region puzzle: a board of size 4 needs 4 regions, but it has 3",
		"1 1 2 2\n1 3 2 2\n3 3 5 2\n3 4 4 4":    `line 3: bad region puzzle: a board of size 4 needs 4 regions, but it has 5`,
		"AABB\nACbB\nCCDB\nCDDD":                `"b" and "B" are different regions`,
		"BQBB\nBBBQ\nQCDD\nCCQD":                "which may be B or one of its own",
		"A,A,B,B\nA,C,B,B\nC,C,D,B\nC,#N/A,D,D": "line 4: bad region puzzle",
		"AABB\nACxB\nCCDB\nCDDD":                "--block crosses a square out",
		"A#BB\nAABB\nCCDD\nCCDD":                "line 1: bad region puzzle: the queen on (0,1) hides its region, which may be A or B",
		"AABB\nACBB\nCCDB\nCDDD\nqueen 0 1":     "line 5: bad region puzzle",
	} {
		_, err := format.ReadProblem(strings.NewReader(text))
		if !errors.Is(err, format.ErrBadPuzzle) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOtherNumbersAreNoPuzzle(t *testing.T) {
	for text, want := range map[string]string{
		"0 1\n1 0":                           "bare pairs",
		"0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0": "a 1 may be a queen",
		"1 3 0 2\n2 0 3 1":                   "a list of numbers",
		"0 2 4 1 3\n0 3 1 4 2\n1 3 0 2 4\n1 4 2 0 3\n2 0 3 1 4": "a list of numbers",
	} {
		if _, err := format.ReadProblem(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAWrittenPuzzleReadsBack(t *testing.T) {
	r := testkit.Random(25)
	for n := 1; n <= 30; n++ {
		regions, err := board.NumberedRegions(n, testkit.Regions(r, n).Numbers())
		if err != nil {
			t.Fatal(err)
		}
		var file strings.Builder
		p := board.Problem{N: n, Rule: board.PuzzleRule(regions)}
		err = format.WriteProblem(&file, p, "grid")
		if back, _ := format.ReadProblem(strings.NewReader(file.String())); err != nil || !reflect.DeepEqual(back, p) {
			t.Errorf("n=%d: %q, %v", n, &file, err)
		}
		p.Blocked = []board.Square{{}}
		if err := format.WriteProblem(&file, p, "grid"); err == nil || !strings.Contains(err.Error(), "json can") {
			t.Errorf("n=%d: a given was lost: %v", n, err)
		}
	}
}

func FuzzReadPuzzle(f *testing.F) {
	for _, text := range append(puzzles(), "A#BB\nAAB#\n#CDD\nCC#D", "BQBB\nBBBQ\nQCDD\nCCQD") {
		f.Add(text)
	}
	regions, _ := board.NumberedRegions(4, []int{0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3})
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := format.ReadProblem(strings.NewReader(text)); err == nil && p.Validate() != nil {
			t.Errorf("accepted %+v", p)
		}
		for p, err := range format.ReadBoards(strings.NewReader(text), format.ReadOptions{N: 4, Regions: regions}) {
			if err == nil && p.Board != nil && len(p.Board) != p.N {
				t.Errorf("yielded %+v", p)
			}
		}
	})
}
