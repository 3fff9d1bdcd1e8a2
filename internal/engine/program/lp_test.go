package program

import (
	"testing"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine"
)

// These stand in for Gurobi and CPLEX, which print a log and write their file only if there is a solution.
func TestOnlyInfeasibleMeansNoSolution(t *testing.T) {
	const write = `case $2 in *.sol) printf 'x_0_1 1\nx_1_3 1\nx_2_0 1\nx_3_2 %s\n' `
	for _, c := range []struct {
		log, rest string
		want      int
	}{
		{"Optimal solution found (tolerance 1.00e-04)\n", write + `0.9999999 > "$2"; esac`, 1},
		{"Optimal solution found (tolerance 1.00e-04)\n", write + `0.5 > "$2"; esac`, refused},
		{"Optimal solution found (tolerance 1.00e-04)\n", write + `0 > "$2"; esac`, wrong},
		{"Optimal solution found (tolerance 1.00e-04)\n", "", refused},
		{"Solution count 0\n\nModel is infeasible\nUnable to retrieve attribute 'X'\n", "", 0},
		{"Model is infeasible\n", "kill -9 $$", refused},
		{"MIP - Integer infeasible.\n", "echo 'CPLEX Error  1217: No solution exists.' >&2", 0},
		{"MIP - Time limit exceeded, no integer solution.\n", "echo 'CPLEX Error  1217: No solution exists.' >&2", unknown},
		{"Solution count 0\n\nTime limit reached\n", "", unknown},
		{"CPLEX Error  1016: Problem size limits exceeded.\n", "echo 'No solution exists.' >&2", refused},
		{"", `printf 'Model status\nSolve error\n0 solutions\n' > "$2"`, refused},
	} {
		e, boards := saying(t, false, c.log, c.rest), 0
		e.Command = append(e.Command, "{lp}", "{out}")
		_, err := e.run(t.Context(), board.Problem{N: 4}, solve, func(board.Board) bool { boards++; return false })
		if got := outcomeOf(boards, err); got != c.want {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

func TestCostsOfEachProgram(t *testing.T) {
	told := engine.Figure{Count: 17, Told: true}
	for line, want := range map[string]engine.Program{
		"%%%mzn-stat: nodes=17":      {Nodes: told},
		"%%%mzn-stat: failures=17":   {Failures: told},
		"%%%mzn-stat: flatTime=0.25": {Modelling: time.Second / 4},
		"%%%mzn-stat: solveTime=0.5": {},
		"Time         : 1.750s (Solving: 1.50s 1st Model: 0.00s Unsat: 0.00s)": {Modelling: time.Second / 4},
		"Nodes             17":                                     {Nodes: told},
		"Enumerated nodes:               17":                       {Nodes: told},
		"Solving Nodes      : 17":                                  {Nodes: told},
		"Explored 17 nodes (5 simplex iterations) in 0.01 seconds": {Nodes: told},
		"Solution time =    0.01 sec.  Iterations = 5  Nodes = 17": {Nodes: told},
		"Nodes      |    B&B Tree     |":                           {},
	} {
		var got engine.Program
		if readCost(&got, []byte(line)); got != want {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
}
