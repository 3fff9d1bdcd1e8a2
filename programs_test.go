package nqueens_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

func answersEachKindOfProblem(t *testing.T, o nqueens.Options, random int) {
	whole := board.Board{1, 3, 0, 2}.Queens()
	problems := []board.Problem{
		{N: 1}, {N: 3}, {N: 4, Queens: whole}, {N: 4, Queens: whole[:1], Blocked: whole[:1]},
		{N: 7, Queens: []board.Square{{Row: 0, Col: 1}}, Blocked: []board.Square{{Row: 1, Col: 3}}, Diagonals: []board.Diagonal{{Index: 11}, {Rising: true, Index: 1}}},
	}
	for r := testkit.Random(15); random > 0 && !testing.Short(); random-- {
		problems = append(problems, testkit.Problem(r, 6))
	}
	for _, p := range problems {
		contender{Options: o}.answers(t, p, testkit.BruteForce(p))
	}
}

func TestOutsidePrograms(t *testing.T) {
	for strategy, program := range map[nqueens.Strategy]string{
		"clingo": "clingo", "minizinc:gecode": "minizinc", "clasp:own": "clasp", "clasp:own:product": "clasp", "clasp:own:nosym": "clasp",
		"picosat:own": "picosat", "cryptominisat:own:sequential": "cryptominisat5",
	} {
		t.Run(string(strategy), func(t *testing.T) {
			t.Parallel()
			need(t, program)
			answersEachKindOfProblem(t, nqueens.Options{Strategy: strategy, Seed: 1 << 60}, 3)
		})
	}
}

func TestSlowTheExamples(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	need(t, "python3")
	halves := filepath.Join(t.TempDir(), "halves.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", halves, "./examples/halves").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, strategy := range []nqueens.Strategy{"sat:halves", "sat:ladder", "sat:log", "python"} {
		t.Run(string(strategy), func(t *testing.T) {
			t.Parallel()
			answersEachKindOfProblem(t, nqueens.Options{
				Strategy: strategy,
				Encoders: []nqueens.Encoder{
					{Name: "halves", Command: []string{halves, "{n}"}},
					{Name: "ladder", Command: strings.Fields("python3 examples/ladder.py {n}")},
					{Name: "log", Command: strings.Fields("python3 examples/log.py {n}")},
				},
				Programs: []nqueens.Program{{Name: "python", Command: strings.Fields("python3 examples/backtrack.py {task} {json}")}},
			}, 0)
		})
	}
}

func TestSlowTheLogEncodingHasThePublishedCounts(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	need(t, "python3")
	o := nqueens.Options{Strategy: "sat:log", Encoders: []nqueens.Encoder{{Name: "log", Command: strings.Fields("python3 examples/log.py {n}")}}}
	for n := 1; n <= 9; n++ {
		if got := count(t, board.Problem{N: n}, o); got != testkit.Solutions(n) {
			t.Errorf("n=%d: counted %d, want %d", n, got, testkit.Solutions(n))
		}
	}
}

// Whatever clause an encoding has too many or too few, its count is right or is refused as wrong.
func TestAWrongEncodingIsCaught(t *testing.T) {
	need(t, "cat")
	p, r, path := board.Problem{N: 5}, testkit.Random(16), filepath.Join(t.TempDir(), "mine.cnf")
	formula, err := nqueens.Formula(p, nqueens.Options{Strategy: "sat:pairwise:rows"})
	var right strings.Builder
	if err = errors.Join(err, formula.WriteDIMACS(t.Context(), &right)); err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(right.String(), fmt.Sprintf("p cnf 25 %d\n", formula.Clauses()))
	caught := 0
	for range 100 {
		clauses := strings.SplitAfter(body, "\n")
		literal := func() int { return (1 + r.IntN(27)) * (1 - 2*r.IntN(2)) }
		for range 1 + r.IntN(3) {
			clauses[r.IntN(formula.Clauses())] = fmt.Sprintln(literal(), literal(), 0)
		}
		if err := os.WriteFile(path, fmt.Append(nil, "p cnf 28 ", formula.Clauses(), "\n", strings.Join(clauses, "")), 0o600); err != nil {
			t.Fatal(err)
		}
		total, err := nqueens.Count(t.Context(), p, nqueens.Options{Strategy: "sat:mine", Encoders: []nqueens.Encoder{{Name: "mine", Command: []string{"cat", path}}}})
		if _, wrong := errors.AsType[*nqueens.WrongError](err); wrong && strings.Contains(err.Error(), "[") {
			caught++
		} else if err != nil || total.Int64() != 10 {
			t.Fatalf("got %v, %v", total, err)
		}
	}
	if caught < 30 {
		t.Errorf("only %d were wrong", caught)
	}
}
