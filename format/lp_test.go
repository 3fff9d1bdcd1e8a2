package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/format"
	"github.com/nqueens/nqueens/internal/dev/testkit"
)

// satisfies evaluates the constraints of an LP file, with the squares of a set of bits at 1.
func satisfies(model string, n int, queens uint) bool {
	_, rest, _ := strings.Cut(model, "Subject To")
	constraints, _, _ := strings.Cut(rest, "Binary")
	sum, words := 0, strings.Fields(constraints)
	for i, word := range words {
		switch {
		case strings.HasSuffix(word, ":"):
			sum = 0
		case strings.HasPrefix(word, "x_"):
			sum += int(queens >> (int(word[2]-'0')*n + int(word[4]-'0')) & 1)
		case word == "=" && sum != int(words[i+1][0]-'0'), word == "<=" && sum > int(words[i+1][0]-'0'):
			return false
		}
	}
	return true
}

func TestTheZeroOneModelHasJustTheSolutions(t *testing.T) {
	corner := []board.Square{{}}
	problems := []board.Problem{{N: 1}, {N: 2}, {N: 3}, {N: 4}, {N: 5}, {N: 1, Queens: corner, Blocked: corner}}
	r := testkit.Random(23)
	for i := range 20 {
		problems = append(problems, testkit.Problem(r, 1+i%5))
	}
	for _, p := range problems {
		var model strings.Builder
		if err := format.WriteLP(&model, p); err != nil {
			t.Fatal(err)
		}
		// Each row has one queen or, on the smallest boards, any number.
		var found int
		var place func(row int, queens uint)
		place = func(row int, queens uint) {
			if row == p.N {
				if satisfies(model.String(), p.N, queens) {
					found++
				}
				return
			}
			for set := range uint(1) << p.N {
				if p.N <= 3 || set != 0 && set&(set-1) == 0 {
					place(row+1, queens|set<<(row*p.N))
				}
			}
		}
		place(0, 0)
		if want := len(testkit.BruteForce(p)); found != want {
			t.Errorf("%+v: the model has %d solutions, want %d", p, found, want)
		}
	}
}

func TestTheZeroOneModelKeepsToItsLimits(t *testing.T) {
	var model bytes.Buffer
	if err := format.WriteLP(&model, board.Problem{N: format.MaxLPSize + 1}); !errors.Is(err, format.ErrTooLarge) || model.Len() > 0 {
		t.Errorf("past the limit: %d bytes, %v", model.Len(), err)
	}
	if format.WriteLP(nil, board.Problem{N: 4}) == nil || format.WriteLP(io.Discard, board.Problem{}) == nil {
		t.Error("a nil writer or an invalid problem was taken")
	}
	if err := format.WriteLP(&model, board.Problem{N: 120}); err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(model.Bytes()) {
		if len(line) > 255 {
			t.Fatalf("a line has %d characters", len(line))
		}
	}
	if got, want := bytes.Count(model.Bytes(), []byte("= 1\n")), 6*120-2; got != want {
		t.Errorf("%d constraints, want %d", got, want)
	}
}

// values writes the board 1 3 0 2 with a pattern for a name and a value, in the ways that solvers write 0 and 1.
func values(pattern string) string {
	var lines []string
	for _, pair := range [][2]string{{"x_0_0", "-0"}, {"x_0_1", "0.9999999"}, {"x_1_1", "1e-10"}, {"x_1_3", "1"}, {"x_2_0", "1.0000001"}, {"x_3_2", "1.0"}} {
		lines = append(lines, fmt.Sprintf(pattern, pair[0], pair[1]))
	}
	return strings.Join(lines, "")
}

const (
	theBoard = "[1 3 0 2]"
	cplex    = "<?xml version = \"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n<CPLEXSolution version=\"1.2\">\n <header\n" +
		"   solutionStatusString=\"integer optimal solution\"\n   MIPNodes=\"0\"/>\n <quality\n   maxPrimalInfeas=\"0\"/>\n" +
		" <linearConstraints>\n  <constraint name=\"row_0\" index=\"0\" slack=\"0\"/>\n </linearConstraints>\n <variables>\n"
	cplexEnd = " </variables>\n</CPLEXSolution>\n"
	glpk     = "Problem:    \nRows:       22\nColumns:    16 (16 integer, 16 binary)\nNon-zeros:  64\nStatus:     INTEGER "
)

func lpSolutions() map[string]string {
	xml := cplex + values("  <variable name=\"%s\" index=\"7\" value=\"%s\"/>\n")
	gurobi := "# Solution for model obj\n# Objective value = 0\n" + values("%s %s\n")
	asJSON := func(variable string) string {
		return "{\n\"SolutionInfo\": {\"Status\": 2},\n\"Vars\": [" + strings.TrimSuffix(values(variable), ",\n") + "]\n}"
	}
	return map[string]string{
		values("%s %s\n"): theBoard,
		gurobi:            theBoard,
		gurobi + gurobi:   theBoard + theBoard,
		xml + cplexEnd:    theBoard,
		strings.ReplaceAll(xml+cplexEnd, "\n", ""):        theBoard,
		asJSON("{\"VarName\": \"%s\", \"X\": %s},\n"):     theBoard,
		asJSON("{\"VarName\": \"%s\", \"X\": \"%s\"},\n"): theBoard,
		"Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 0\n# Columns 16\n" + values("%s %s\n") +
			"# Rows 22\nrow_0 1\n\n# Dual solution values\nx_0_0 0.5\n": theBoard,
		"Optimal - objective value 0.00000000\n" + values("      7 %s   %s    0\n"):                      theBoard,
		"Stopped on time - objective value 0.00000000\n" + values("**    7 %s   %s    0\n"):              theBoard,
		"solution status: optimal solution found\nobjective value:  0\n" + values("%s   %s \t(obj:0)\n"): theBoard,
		glpk + "OPTIMAL\n     1 row_0   1   1   =\n" + values("     7 %s   *   %s   0   1\n"):            theBoard,

		"Model status\nInfeasible\n\n# Primal solution values\nNone\n":               "none",
		"Integer infeasible - objective value 0.00000000\n   0 x_0_0    0.5    0\n":  "none",
		"solution status: infeasible\nno solution available\n":                       "none",
		glpk + "EMPTY\n     1 x_0_0   *   0   0   1\n":                               "none",
		"Gurobi Optimizer version 12.0.0\nSolution count 0\n\nModel is infeasible\n": "none",
		"Welcome to IBM(R) ILOG(R) CPLEX(R)\nMIP - Integer infeasible.\n":            "none",
		`{"SolutionInfo": {"Status": 3}}`:                                            "none",

		"Model status\nTime limit reached\n\n# Primal solution values\nNone\n":                                       "stopped",
		"Stopped on time (no integer solution - continuous used) - objective value 0\n 0 x_0_0 0.5 0\n":              "stopped",
		"solution status: time limit reached\nno solution available\n":                                               "stopped",
		glpk + "UNDEFINED\n     1 x_0_0   *   0   0   1\n":                                                           "stopped",
		"Gurobi Optimizer version 12.0.0\nSolution count 0\n\nTime limit reached\n":                                  "stopped",
		"Welcome to IBM(R) ILOG(R) CPLEX(R)\nMIP - Time limit exceeded, no integer solution.\nNo solution exists.\n": "stopped",
		"Welcome to the CBC MILP Solver\nResult - Stopped on time limit\nNo feasible solution found\n":               "stopped",
		`{"SolutionInfo": {"Status": 9}}`:                                                                            "stopped",

		"x_0_0 0\nx_0_1 0.5\n":      `line 2: x_0_1 is "0.5", but must be 0 or 1`,
		"x_0_0 0\nx_0_1 2\n":        `line 2: x_0_1 is "2", but must be 0 or 1`,
		"x_0_0 0\nx_0_1 NaN\n":      `line 2: x_0_1 is "NaN", but must be 0 or 1`,
		"x_0_0 0\nx_0_1\n":          `line 2: x_0_1 is "", but must be 0 or 1`,
		"x_0_0 1\nx_0_0 1\n":        "line 2: x_0_0 is given twice",
		"x_0_1000000000 1\n":        fmt.Sprint("line 1: n must be at most ", board.MaxSize),
		xml:                         "line 17: the solution is never closed: the text is cut off",
		"Model status\nSolve error": `line 2: the solver's text ends with no value of a variable such as x_0_0, and no verdict of "infeasible"`,
	}
}

func TestSolutionsOfIntegerProgrammingSolvers(t *testing.T) {
	for file, want := range lpSolutions() {
		for _, form := range []string{"", "lp"} {
			var got string
			for p, err := range format.ReadBoards(strings.NewReader(file), format.ReadOptions{Format: form}) {
				switch {
				case errors.Is(err, format.ErrStopped):
					got += "stopped"
				case err != nil:
					got += err.Error()
				case p.None:
					got += "none"
				default:
					got += fmt.Sprintf("[%v]", p.Board)
				}
			}
			if got != want {
				t.Errorf("%q in the form %q: got %s, want %s", file, form, got, want)
			}
		}
	}
}

func FuzzLPSolutions(f *testing.F) {
	for file := range lpSolutions() {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for p, err := range format.ReadBoards(strings.NewReader(file), format.ReadOptions{Format: "lp"}) {
			if err != nil || p.Form != "lp" {
				continue
			}
			if slices.ContainsFunc(append(p.Board.Queens(), p.Queens...), func(s board.Square) bool { return !s.On(p.N) }) {
				t.Errorf("a queen is off the board: %+v", p)
			}
		}
	})
}
