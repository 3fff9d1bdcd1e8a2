package nqueens_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		testkit.Missing(t, "the program "+program)
	}
}

func TestOutsideSolvers(t *testing.T) {
	for strategy, program := range map[nqueens.Strategy]string{
		"cadical": "cadical", "minisat": "minisat", "picosat": "picosat", "cryptominisat": "cryptominisat5", "clasp": "clasp", "z3": "z3",
	} {
		t.Run(string(strategy), func(t *testing.T) {
			t.Parallel()
			need(t, program)
			r := testkit.Random(4)
			for i, options := range []nqueens.Strategy{"", "", ":single", ":single:product", ":full:rows", ":sequential", ":nosym", ":block-minimal", ":block-squares", ":lex", ":lean:block-model"} {
				p := board.Problem{N: []int{1, 7, 3, 5}[i%4]}
				if i >= 4 {
					p = testkit.Problem(r, 6)
				}
				contender{Options: nqueens.Options{Strategy: strategy + options, Seed: uint64(i) << 60}}.answers(t, p, testkit.BruteForce(p))
			}
			for i, p := range fewBoardsUnderOtherRules() {
				options := []nqueens.Strategy{"", ":product:block-minimal", ":lex:lean"}[i]
				contender{Options: nqueens.Options{Strategy: strategy + options}}.answers(t, p, testkit.BruteForce(p))
				if slices.Contains([]string{"clasp", "picosat", "cryptominisat5"}, program) {
					contender{Options: nqueens.Options{Strategy: strategy + ":own"}}.answers(t, p, testkit.BruteForce(p))
				}
			}
		})
	}
}

func fewBoardsUnderOtherRules() []board.Problem {
	return []board.Problem{
		{N: 7, Rule: board.Rule{Torus: true}, Queens: []board.Square{{Row: 1, Col: 2}}},
		{N: 5, Rule: board.PuzzleRule(testkit.Regions(testkit.Random(2), 5))},
		{N: 4, Rule: board.Rule{Piece: testkit.Piece("semiqueen")}},
	}
}

func TestOutsideSolversTellTheirWork(t *testing.T) {
	for strategy, program := range map[nqueens.Strategy]string{
		"cadical": "cadical", "minisat": "minisat", "picosat": "picosat", "cryptominisat": "cryptominisat5", "clasp": "clasp", "clasp:own": "clasp", "z3": "z3",
	} {
		t.Run(string(strategy), func(t *testing.T) {
			t.Parallel()
			need(t, program)
			var s nqueens.Stats
			p := board.Problem{N: 8, Diagonals: []board.Diagonal{{Rising: true, Index: 7}, {Index: 7}, {Index: 6}}}
			if count(t, p, nqueens.Options{Strategy: strategy + ":single", Stats: &s}); s.Conflicts == 0 || s.Decisions < s.Conflicts/2 {
				t.Errorf("%+v", s)
			}
		})
	}
}

func TestRepeatedBoardsShowInTheBlockingClauses(t *testing.T) {
	need(t, "picosat")
	p := board.Problem{N: 4}
	for _, solver := range []nqueens.Strategy{"sat", "picosat"} {
		strategy := solver + ":sequential"
		formula, _ := nqueens.Formula(p, nqueens.Options{Strategy: strategy})
		for kind, literals := range map[nqueens.Strategy]int{"queens": 4, "squares": 16, "model": formula.Variables(), "minimal": 1} {
			var s nqueens.Stats
			got := count(t, p, nqueens.Options{Strategy: strategy + ":block-" + kind, Stats: &s})
			if got != 2 || (s.BlockingClauses > 2) != (kind == "model") || s.BlockingLiterals != s.BlockingClauses*uint64(literals) {
				t.Errorf("%s, %s: %d boards, %+v", solver, kind, got, s)
			}
		}
	}
}

func TestLexLeavesAnOutsideSolverOneBoardOfEachClass(t *testing.T) {
	need(t, "clasp")
	for _, n := range []int{8, 10} {
		formula, err := nqueens.Formula(board.Problem{N: n}, nqueens.Options{Strategy: "sat:pairwise:lex"})
		var cnf bytes.Buffer
		if err = errors.Join(err, formula.WriteDIMACS(t.Context(), &cnf)); err != nil {
			t.Fatal(err)
		}
		solver := exec.CommandContext(t.Context(), "clasp", "--time-limit=60", "0")
		solver.Stdin = &cnf
		output, _ := solver.Output() // Its exit code is not 0.
		if models := bytes.Count(output, []byte("c Answer:")); uint64(models) != testkit.Classes(n) {
			t.Errorf("n=%d: %d models", n, models)
		}
	}
}

// Each solver's own way of listing models must decode to the boards, and the projection lines must cut the repeats.
func TestEncodedFilesInOutsideSolvers(t *testing.T) {
	p := board.Problem{N: 5}
	formula, err := nqueens.Formula(p, nqueens.Options{Strategy: "sat:sequential", Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]struct {
		projection     encode.Projection
		models, boards int
	}{
		"cadical": {encode.ProjectShow, 1, 1}, "z3 -dimacs": {encode.ProjectShow, 0, 1},
		"picosat --all": {encode.ProjectShow, 930, 10}, "clasp 0": {encode.ProjectShow, 930, 10},
		"clasp 0 --parse-ext --project": {encode.ProjectClasp, 10, 10}, "cryptominisat5 --maxsol 1000": {encode.ProjectInd, 10, 10},
	} {
		t.Run(command, func(t *testing.T) {
			var cnf bytes.Buffer
			path := filepath.Join(t.TempDir(), "queens.cnf")
			if err := errors.Join(formula.WriteProjected(t.Context(), &cnf, want.projection), os.WriteFile(path, cnf.Bytes(), 0o600)); err != nil {
				t.Fatal(err)
			}
			words := append(strings.Fields(command), path)
			need(t, words[0])
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			output, _ := exec.CommandContext(ctx, words[0], words[1:]...).Output() // Their exit codes are not 0.
			boards, models := 0, 0
			for _, err := range decode.New(formula.Numbering()).Output(bytes.NewReader(output)) {
				if boards++; err != nil {
					t.Fatal(err)
				}
			}
			for line := range strings.Lines(string(output)) {
				if strings.HasPrefix(line, "v") && strings.HasSuffix(strings.TrimSpace(line), " 0") {
					models++
				}
			}
			if models != want.models || boards != want.boards {
				t.Errorf("%d models and %d boards, want %+v", models, boards, want)
			}
		})
	}
}

// A listing that a solver's own limit stops must not pass for a whole one.
func TestStoppedListingsOfOutsideSolvers(t *testing.T) {
	formula, err := nqueens.Formula(board.Problem{N: 9}, nqueens.Options{Strategy: "sat:pairwise:rows"})
	var cnf bytes.Buffer
	if err = errors.Join(err, formula.WriteDIMACS(t.Context(), &cnf)); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]struct{ all, stopped bool }{
		"clasp 0": {all: true}, "clasp 5": {}, "picosat --all": {all: true}, "picosat --all -P 5000": {stopped: true},
		"cryptominisat5 --maxsol 400": {all: true}, "cryptominisat5 --maxsol 5": {}, "cryptominisat5 --verb 0 --maxsol 5": {},
	} {
		t.Run(command, func(t *testing.T) {
			words := strings.Fields(command)
			need(t, words[0])
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			solver := exec.CommandContext(ctx, words[0], words[1:]...)
			solver.Stdin = bytes.NewReader(cnf.Bytes())
			output, _ := solver.Output() // Their exit codes are not 0.
			boards := 0
			all, err := decode.New(formula.Numbering()).Each(bytes.NewReader(output), func(board.Board) bool { boards++; return true })
			if all != want.all || (boards == 352) != all || boards < 2 || (err != nil) != want.stopped || want.stopped && !errors.Is(err, decode.ErrUnknown) {
				t.Errorf("%d boards, all %v, %v", boards, all, err)
			}
		})
	}
}

func TestOneBoardStrategies(t *testing.T) {
	for n := 1; n <= 300; n++ {
		for strategy, none := range map[nqueens.Strategy]error{"construct": nqueens.ErrNoSolution, "local": nqueens.ErrUnknown} {
			p := board.Problem{N: n}
			b, err := nqueens.Solve(t.Context(), p, nqueens.Options{Strategy: strategy, Seed: uint64(n)})
			if solvable := n != 2 && n != 3; solvable && !b.Solves(p) || !solvable && !errors.Is(err, none) {
				t.Errorf("%s, n=%d: got %v, %v", strategy, n, b, err)
			}
		}
	}
}

func TestLocalSearchObeysTheGivens(t *testing.T) {
	r := testkit.Random(5)
	p := testkit.Completion(r, 1000, 500)
	for range 5000 {
		if s := (board.Square{Row: r.IntN(p.N), Col: r.IntN(p.N)}); !slices.Contains(p.Queens, s) {
			p.Blocked = append(p.Blocked, s)
		}
	}
	diagonals := board.Problem{N: 100, Diagonals: []board.Diagonal{{Rising: true, Index: 99}, {Index: 99}, {Index: 90}}}
	for _, p := range []board.Problem{p, diagonals} {
		o := nqueens.Options{Strategy: "local", Seed: 9}
		b, err := nqueens.Solve(t.Context(), p, o)
		if again, _ := nqueens.Solve(t.Context(), p, o); !b.Solves(p) || !slices.Equal(b, again) {
			t.Errorf("n=%d: %v", p.N, err)
		}
	}
}
