package proof

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func verify(t *testing.T, stored, name string, change func(string) string) (Claim, error) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", stored))); err != nil {
		t.Fatal(err)
	}
	if name != "" {
		before, _ := os.ReadFile(filepath.Join(dir, name))
		after := change(string(before))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(after), 0o600); err != nil || after == string(before) {
			t.Fatalf("%s is not changed: %v", name, err)
		}
	}
	return Verify(t.Context(), dir, func(float64) {})
}

func TestVersion1(t *testing.T) {
	for stored, boards := range map[string]int{"list": 3, "weights": 0, "ladder": 0} {
		if claim, err := verify(t, "version1/"+stored, "", nil); err != nil || claim.Boards != boards {
			t.Errorf("%s: %+v, %v", stored, claim, err)
		}
	}
	for _, name := range []string{BoardsName, FormulaName, LemmasName, ManifestName, ProblemName} {
		if _, err := verify(t, "version1/list", name, func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", " \r\n\r\n") }); err != nil {
			t.Errorf("%s, as Windows saves it: %v", name, err)
		}
	}
}

func TestChangesAreRejected(t *testing.T) {
	replace := func(old, by string) func(string) string {
		return func(s string) string { return strings.Replace(s, old, by, 1) }
	}
	dropLast := func(s string) string { return s[:strings.LastIndex(s[:len(s)-1], "\n")+1] }
	for _, test := range []struct {
		stored, name string
		change       func(string) string
		want         string
	}{
		{"version1/list", BoardsName, dropLast, "does not follow"},
		{"version1/list", BoardsName, func(s string) string { return s + strings.SplitAfter(s, "\n")[0] }, "there twice"},
		{"version1/list", BoardsName, func(s string) string { return s + "0 1 2 3 4 5\n" }, "(0,0) is not on an open square"},
		{"version1/list", BoardsName, func(s string) string { return s + "1 2 3 4 5 0\n" }, "attacked"},
		{"version1/list", FormulaName, replace("\n-1 -2 0", "\n-1 2 0"), "line 3: the problem's next clause is [-1 -2]"},
		{"version1/list", FormulaName, dropLast, "by line 3 of boards.txt"},
		{"version1/list", FormulaName, func(s string) string { return s + "1 0\n" }, "and no more"},
		{"version1/list", FormulaName, replace("\n-1 -2 0", "\nc\n-1 -2 0"), "next clause"},
		{"version1/list", ProblemName, replace("6", "7"), "header"},
		{"version1/list", LemmasName, func(string) string { return "" }, "ends before the empty clause"},
		{"version1/list", LemmasName, dropLast, "ends before the empty clause"},
		{"version1/list", LemmasName, func(s string) string { return s[:strings.LastIndex(s, " 0")] }, "ends with 0"},
		{"version1/list", LemmasName, func(string) string { return "0\n" }, "line 1: the clause does not follow"},
		{"version1/list", LemmasName, func(s string) string { return "2000000 0\n" + s }, "past the limit"},
		{"version1/list", LemmasName, func(s string) string { return "a 0\n" + s }, "not a list of integers"},
		{"version1/weights", WeightsName, replace(`"rows":[1`, `"rows":[0`), "no more than the diagonals"},
		{"version1/weights", WeightsName, replace(`"rows":[1`, `"rows":[2`), "on the open square"},
		{"version1/weights", WeightsName, replace(`"rising":[0`, `"rising":[-9`), "negative"},
		{"version1/weights", WeightsName, replace(`"rising":[0`, `"rising":[9223372036854775807`), "past the limit"},
		{"version1/weights", WeightsName, replace(`"rows":[1`, `"rows":[1.5`), "1.5"},
		{"version1/weights", WeightsName, replace(`"rising":[0`, `"rising":[null`), "not null"},
		{"version1/weights", WeightsName, replace(`"rows"`, `"Rows"`), `the key "Rows"`},
		{"version1/weights", WeightsName, replace(`{`, `{"rows":[],`), "there twice"},
		{"version1/weights", WeightsName, func(s string) string { return s + "{}" }, "line 2: there is more"},
		{"version1/list", FormulaName, replace("\n-1 -2 0", "\n-1 -2 -0"), "not a list of integers"},
		{"version1/list", FormulaName, replace("p cnf ", "p cnf"), "not a list of integers"},
		{"version1/list", LemmasName, replace("\nd ", "\nd"), "not a list of integers"},
		{"version1/list", LemmasName, replace("\nd ", "\ndc "), "not a list of integers"},
		{"version1/list", LemmasName, func(s string) string { return "1 2 0 3 0\n" + s }, "one clause"},
		{"version2/classes", ManifestName, replace(`"classes":2`, `"classes":3`), "as 3, but it is 2"},
		{"version1/weights", ManifestName, replace(`:1`, `:2,"classes":1`), "as 1, but it is 0"},
		{"version1/weights", WeightsName, func(string) string { return "{}" }, "takes 6 weights"},
	} {
		if _, err := verify(t, test.stored, test.name, test.change); !errors.Is(err, ErrRejected) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
}

// A list that lacks a board has a satisfiable formula, so no lemmas may refute it, even if all else is made to fit.
func TestADroppedBoardIsMissed(t *testing.T) {
	file := func(name string) []string {
		content, _ := os.ReadFile(filepath.Join("testdata", "version1", "list", name))
		return slices.Collect(strings.Lines(string(content)))
	}
	for drop := range 3 {
		boards, cnf := slices.Delete(file(BoardsName), drop, drop+1), file(FormulaName)
		cnf = slices.Delete(cnf, len(cnf)-3+drop, len(cnf)-2+drop)
		cnf[0] = fmt.Sprintln("p cnf 34", len(cnf)-1)
		if _, err := check(t, strings.Join(boards, ""), strings.Join(cnf, ""), strings.Join(file(LemmasName), "")); err == nil || !strings.Contains(err.Error(), "does not follow") {
			t.Errorf("without board %d: %v", drop, err)
		}
	}
}

var listed = board.Problem{N: 6, Blocked: []board.Square{{}, {Col: 4}}}

func check(t *testing.T, boards, cnf, lemmas string) (count int, err error) {
	found := func([]int32) { count++ }
	err = checkRefutation(t.Context(), listed, strings.NewReader(boards), strings.NewReader(cnf), strings.NewReader(lemmas), found)
	return count, err
}

func FuzzCheckRefutation(f *testing.F) {
	var files [3]string
	for i, name := range []string{BoardsName, FormulaName, LemmasName} {
		content, _ := os.ReadFile(filepath.Join("testdata", "version1", "list", name))
		files[i] = string(content)
	}
	f.Add(files[0], files[1], files[2])
	f.Add(files[0], files[1], solverFile(f, "cadical-binary.drat"))
	f.Fuzz(func(t *testing.T, boards, cnf, lemmas string) {
		if count, err := check(t, boards, cnf, lemmas); err == nil && count != 3 {
			t.Errorf("%d boards are proved", count)
		}
	})
}

func FuzzWeights(f *testing.F) {
	stored, _ := os.ReadFile(filepath.Join("testdata", "version1", "weights", WeightsName))
	f.Add(string(stored))
	f.Fuzz(func(t *testing.T, text string) {
		if w, err := readWeights(strings.NewReader(text)); err == nil && CheckWeights(listed, w) == nil {
			t.Error("weights refute a problem that has solutions")
		}
	})
}

// Whatever comes in whatever order, the checker must see just what plain unit propagation does, and keep a formula satisfiable.
func TestTheCheckerAgainstPlainPropagation(t *testing.T) {
	const variables = 9
	r, accepted := testkit.Random(1), 0
	for range 400 {
		c := checker{byHash: map[uint64]*clause{}}
		c.makeRoom(variables)
		var clauses [][]literal
		var lemma []literal
		for step := range 80 {
			lemma = randomClause(r, lemma[:r.IntN(len(lemma)+1)], variables)
			follows := c.follows(lemma)
			if follows != conflicts(clauses, lemma) {
				t.Fatalf("%v from %v: %v", lemma, clauses, follows)
			}
			redundant := !follows && step > 20 && c.isRedundant(lemma)
			if redundant && satisfiable(clauses, variables) && !satisfiable(append(slices.Clip(clauses), lemma), variables) {
				t.Fatalf("%v is not redundant in %v", lemma, clauses)
			}
			if redundant {
				accepted++
			}
			if follows || redundant || step <= 20 && len(lemma) > 1 {
				clauses = append(clauses, slices.Clone(lemma))
				c.add(slices.Clone(lemma))
			}
		}
	}
	if accepted < 100 {
		t.Errorf("only %d lemmas were redundant without following", accepted)
	}
}

func randomClause(r *rand.Rand, start []literal, variables int) []literal {
	for size := 1 + r.IntN(4); len(start) < size; {
		if l := literal(2 + r.IntN(2*variables)); !slices.Contains(start, l) && !slices.Contains(start, l^1) {
			start = append(start, l)
		}
	}
	return start
}

func conflicts(clauses [][]literal, denied []literal) bool {
	denied = slices.Clone(denied)
	for i := 0; i < len(clauses); i++ {
		left := slices.DeleteFunc(slices.Clone(clauses[i]), func(l literal) bool { return slices.Contains(denied, l) })
		if len(left) == 0 {
			return true
		}
		if len(left) == 1 && !slices.Contains(denied, left[0]^1) {
			denied, i = append(denied, left[0]^1), -1
		}
	}
	return false
}

func satisfiable(clauses [][]literal, variables int) bool {
	for model := range 1 << variables {
		holds := func(l literal) bool { return model>>(l/2-1)&1 != int(l&1) }
		if !slices.ContainsFunc(clauses, func(c []literal) bool { return !slices.ContainsFunc(c, holds) }) {
			return true
		}
	}
	return false
}

func TestOpenSquaresAreThoseOfTheDefinition(t *testing.T) {
	r := testkit.Random(2)
	for i := range 500 {
		p := testkit.Problem(r, 1+i%8)
		var want []board.Square
		for at, ruledOut := 0, p.RuledOut(); at < p.N*p.N; at++ {
			if s := (board.Square{Row: at / p.N, Col: at % p.N}); !ruledOut(s) && !slices.ContainsFunc(p.Queens, s.Attacks) {
				want = append(want, s)
			}
		}
		if got := OpenSquares(p); !slices.Equal(got, want) {
			t.Fatalf("%+v: %v", p, got)
		}
	}
}
