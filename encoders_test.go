package nqueens_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// encoderOf returns the encoder "mine", which prints the formulas of these sizes.
func encoderOf(t *testing.T, formula func(n int) string, sizes ...int) []nqueens.Encoder {
	need(t, "cat")
	dir := t.TempDir()
	for _, n := range sizes {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(n)), []byte(formula(n)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return []nqueens.Encoder{{Name: "mine", Command: []string{"cat", filepath.Join(dir, "{n}")}}}
}

// orderEncoding has a variable for "the row's queen is in this column or past it". It is awkward on purpose:
// every row shares the true variable 1, the last is in no clause, and variable 2 is free but in a square's literals.
func orderEncoding(n int) string {
	from := func(row, col int) int {
		switch col {
		case 0:
			return 1
		case n:
			return -1
		}
		return 2 + row*(n-1) + col
	}
	var comments strings.Builder
	clauses := []string{"1 0"}
	for i := range n * n {
		row, col := i/n, i%n
		fmt.Fprintln(&comments, "c nqueens square", row, col, from(row, col), -from(row, col+1), cornerGuard(i))
		clauses = append(clauses, fmt.Sprint(from(row, col), -from(row, col+1), 0))
		for j := (row + 1) * n; j < n*n; j++ {
			if down, across := j/n-row, j%n-col; across == 0 || across == down || across == -down {
				clauses = append(clauses, fmt.Sprint(-from(row, col), from(row, col+1), -from(j/n, j%n), from(j/n, j%n+1), 0))
			}
		}
	}
	clauses = append(clauses, fmt.Sprint(from(0, 1), 2, 0))
	return fmt.Sprintf("%sp cnf %d %d\n%s\n", &comments, 3+n*(n-1), len(clauses), strings.Join(clauses, "\n"))
}

// cornerGuard gives the first square variable 2 as well, and ends the other lines.
func cornerGuard(square int) int {
	if square == 0 {
		return 2
	}
	return 0
}

func TestSlowAnEncodingWithoutVariablesForSquares(t *testing.T) {
	testkit.Slow(t)
	encoders := encoderOf(t, orderEncoding, 1, 3, 4, 5, 6, 7)
	for _, strategy := range []nqueens.Strategy{
		"sat:mine", "sat:mine:rows", "sat:mine:block-squares", "sat:mine:block-model", "sat:mine:block-minimal", "sat:mine:cubes",
		"dpll:mine", "dpll:mine:block-squares", "dpll:mine:lex:rows",
		"sat:mine:lex", "sat:mine:lex:rows", "picosat:mine:block-squares", "picosat:mine:own", "clasp:mine:own:rows", "cryptominisat:mine:own:lex",
	} {
		t.Run(string(strategy), func(t *testing.T) {
			t.Parallel()
			if solver, _, _ := strings.Cut(string(strategy), ":"); solver != "sat" && solver != "dpll" {
				need(t, strings.Replace(solver, "cryptominisat", "cryptominisat5", 1))
			}
			o := nqueens.Options{Strategy: strategy, Encoders: encoders, Seed: 5}
			answersEachKindOfProblem(t, o, 2)

			p := board.Problem{N: 5}
			o.Symmetry = board.QuarterTurn
			changes := func(b board.Board) bool { return !slices.Equal(board.QuarterTurn.Board(b), b) }
			contender{Options: o}.answers(t, p, slices.DeleteFunc(testkit.BruteForce(p), changes))

			o.Symmetry = board.Identity
			o.Clauses = []encode.Clause{
				{Queen: []board.Square{{Row: 0, Col: 0}, {Row: 1, Col: 1}, {Row: 2, Col: 2}}},
				{Queen: []board.Square{{Row: 1, Col: 2}}, Empty: []board.Square{{Row: 0, Col: 0}}},
			}
			fails := func(b board.Board) bool { return !o.Clauses[0].Holds(b) || !o.Clauses[1].Holds(b) }
			contender{Options: o}.answers(t, p, slices.DeleteFunc(testkit.BruteForce(p), fails))
		})
	}
}

// We add no clause for the rule, so one that was written for a weaker piece gives wrong boards.
func TestAnEncoderIsTakenToKnowTheRule(t *testing.T) {
	semiqueens := board.Problem{N: 5, Rule: board.Rule{Piece: testkit.Piece("semiqueen")}}
	o := nqueens.Options{Strategy: "sat:mine"}
	o.Encoders = encoderOf(t, func(int) string {
		var file strings.Builder
		f, err := encode.New(semiqueens, encode.Options{})
		if err != nil || f.WriteDIMACS(t.Context(), &file) != nil {
			t.Fatal("the formula was not written: ", err)
		}
		return file.String()
	}, 5)
	given := semiqueens
	given.Queens = []board.Square{{Row: 1, Col: 1}}
	for _, p := range []board.Problem{semiqueens, given} {
		contender{Options: o}.answers(t, p, testkit.BruteForce(p))
	}
	for _, piece := range []string{"queen", "semiqueen+knight"} {
		p := board.Problem{N: 5, Rule: board.Rule{Piece: testkit.Piece(piece)}}
		if total, err := nqueens.Count(t.Context(), p, o); err == nil || !strings.Contains(err.Error(), "attack each other") {
			t.Errorf("%s: got %v, %v; want a wrong model", piece, total, err)
		}
	}
}

func TestOurFormulaAsAnEncoderIsSearchedAsOurs(t *testing.T) {
	p := board.Problem{N: 30}
	written := func(o nqueens.Options) string {
		formula, err := nqueens.Formula(p, o)
		if err != nil {
			t.Fatal(err)
		}
		var file strings.Builder
		if err := formula.WriteDIMACS(t.Context(), &file); err != nil {
			t.Fatal(err)
		}
		_, clauses, _ := strings.Cut(file.String(), "p cnf")
		return "p cnf" + clauses
	}
	inRows := written(nqueens.Options{Strategy: "sat:product:rows"})
	encoders := encoderOf(t, func(int) string { return inRows }, p.N)
	formulas := map[string]bool{}
	for seed := range uint64(3) {
		mine := written(nqueens.Options{Strategy: "sat:mine", Encoders: encoders, Seed: seed})
		if mine != written(nqueens.Options{Strategy: "sat:product", Seed: seed}) {
			t.Errorf("seed %d: the encoder's formula is not numbered as ours is", seed)
		}
		formulas[mine] = true
	}
	if len(formulas) != 3 {
		t.Errorf("three seeds gave %d formulas", len(formulas))
	}
	if written(nqueens.Options{Strategy: "sat:mine:rows", Encoders: encoders, Seed: 1}) != inRows {
		t.Error("rows did not leave the formula as it was written")
	}
}
