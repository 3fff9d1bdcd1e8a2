package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/decode"
	"github.com/nqueens/nqueens/encode"
	"github.com/nqueens/nqueens/internal/dev/testkit"
	"github.com/nqueens/nqueens/internal/engine/sat/formula"
)

// saying returns a program that is given a formula or not, prints a text, and runs the rest of a script.
func saying(t *testing.T, withCNF bool, output, rest string) *Engine {
	if _, err := exec.LookPath("sh"); err != nil {
		testkit.Missing(t, "the program sh")
	}
	path := filepath.Join(t.TempDir(), "output")
	if err := os.WriteFile(path, []byte(output), 0o600); err != nil {
		t.Fatal(err)
	}
	command := []string{"sh", "-c", `cat "$0";` + rest, path}
	if withCNF {
		command = append(command, "{cnf}")
	}
	return &Engine{Program: Program{Command: command}, Formulas: new(formula.Maker)}
}

const (
	first, second = "v 2 8 9 15 0\n", "v 3 5 12 14 0\n"
	atoms         = "queen(1,2) queen(2,4) queen(3,1) queen(4,3)\n"
	refused       = -1
	unknown       = -2
	wrong         = -3
)

var answers = []struct {
	task         task
	cnf          bool
	output, rest string
	want         int
}{
	{count, false, "2\n", "", 2},
	{count, false, "4 queens\n2\ntook 0.1 s", "", 2},
	{count, false, "1000\n", "", 1000},
	{count, false, "302\n", "", 302},
	{count, false, "666090624\n", "", 666090624},
	{count, false, "Board size:\n4\nFound 2 solutions in 0.012s\n", "", 2},
	{count, false, "Number of solutions for N=4: 2,680\n", "", 2680},
	{count, false, "Solutions for N=4\n1 3 0 2\n2 0 3 1\ncount: 17\n", "", 2},
	{count, false, "Count: 2\nTotal: 15\n", "", refused},
	{count, false, "4 2\n", "", refused},
	{count, false, "q = [2, 4, 1, 3];\n----------\n", "", unknown},
	{all, false, "Initial board:\n....\n....\n....\n....\n\n1 3 0 2\n----------\n2 0 3 1\n", "", 2},
	{count, false, "Total solutions: 2\n", "", 2},
	{count, false, "1 3 0 2\nFound 2 solutions.\n", "", 2},
	{count, false, "2413\n3142\n", "", 2},
	{count, false, "[1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\n\n[2, 0, 3, 1]\n", "", 2},
	{count, false, "4\n2\n", "", refused},
	{count, false, "error 42\n", "", refused},
	{count, false, "", "", refused},
	{count, false, "2\n", "kill -9 $$", refused},
	{count, false, "2\n", "exit 1", refused},
	{count, false, "99999999999999999999\n", "", refused},
	{count, false, "SATISFIABLE\n\nModels       : 1+\n", "", unknown},
	{count, true, "c o counting\ns SATISFIABLE\nc s type mc\nc s exact arb int 2\n", "", 2},
	{count, true, "s mc 2\n", "", 2},
	{count, true, "s UNSATISFIABLE\nc s exact arb int 0\n", "", 0},
	{count, true, "Solving x.cnf\nvariables (all/used/free): \t16/16/0\n\n# solutions \n2\n# END\n\ntime: 0.1s\n", "", 2},
	{count, true, "2\n", "", 2},
	{count, true, "0\n", "", 0},
	{count, true, "s SATISFIABLE\nc s approx arb int 2\n", "", refused},
	{count, true, "s SATISFIABLE\n" + first, "exit 10", unknown},
	{count, false, "The number of solutions is 2\n", "", 2},
	{count, false, "Took 0.01 s\nResult: 2\n", "", 2},
	{count, false, "There are 2 ways to place 4 queens.\n", "", 2},
	{count, false, "4-queens has 2 distinct solutions (17 nodes)\n", "", 2},
	{count, false, "Total number of solutions for a 4x4 board = 2\n", "", 2},
	{count, false, "Solutions: 2, nodes: 17, time: 3 ms\n", "", 2},
	{count, false, "nodes: 17 solutions: 2\n", "", 2},
	{count, false, "n=4 solutions=2 time=0.1\n", "", 2},
	{count, false, "N=4: 2\n", "", 2},
	{count, false, "Q(4) = 2\n", "", 2},
	{count, false, "Answer = 2\n", "", 2},
	{count, false, "Found 2 in 3 ms\n", "", 2},
	{count, false, "{\"n\": 4, \"count\": 2}\n", "", 2},
	{count, false, "{\"n\": 4, \"solutions\": 2, \"nodes\": 17}\n", "", 2},
	{count, false, "Unique solutions: 1\nTotal solutions: 2\n", "", 2},
	{count, false, "2 solutions, 1 unique solutions\n", "", 2},
	{count, false, "Solutions: 2 (1 unique)\n", "", 2},
	{count, false, "Found 1 solutions so far\nFound 2 solutions\n", "", 2},
	{count, false, "Boards tried: 17\nValid boards: 2\n", "", 2},
	{count, false, "Total nodes: 17\nTotal: 2\n", "", 2},
	{count, false, "The total is 2.\n", "", 2},
	{count, false, "Number of solutions for 4 queens is 2\n", "", 2},
	{count, false, "[info] 2 solutions found in 5 seconds\n", "", 2},
	{count, false, "num_solutions = 2\n", "", 2},
	{count, false, "Solutions -> 2\n", "", 2},
	{count, false, "2 solution(s) found\n", "", 2},
	{count, false, "2 in total\n", "", 2},
	{count, false, "ans=2\n", "", 2},
	{count, false, "N=4 Total=2 Unique=1\n", "", 2},
	{count, false, "solutions=2 timeout=60\n", "", 2},
	{count, false, "Time limit: 60 s\nSolutions: 2\n", "", 2},
	{count, false, "Solutions: 1 (timeout)\n", "", unknown},
	{count, false, "Timed out. Solutions: 1\n", "", unknown},
	{count, false, "Found 1 solutions before the time limit\n", "", unknown},
	{count, false, "Lower bound: 1 solutions\n", "", unknown},
	{count, false, "Solutions: 1+\n", "", unknown},
	{count, false, "Solutions: 2 +/- 1\n", "", refused},
	{count, false, "2 ± 1 solutions\n", "", refused},
	{count, false, "Estimate:\n2\n", "", refused},
	{count, true, "c ApproxMC version 4.1\ns mc 2\n", "", refused},
	{count, true, "s mc 2\n", "# approxmc", refused},
	{count, false, "Nodes: 17\n", "", refused},
	{count, false, "Solution 2\n", "", refused},
	{count, false, "About 2 solutions\n", "", refused},
	{count, false, "Estimated number of solutions: 2\n", "", refused},
	{count, false, "At least 2 solutions\n", "", unknown},
	{count, false, "Solutions: 1\nTime limit reached\n", "", unknown},
	{count, true, "c [appmc] Number of solutions is: 2*2**0\ns SATISFIABLE\ns mc 2\n", "", refused},
	{count, true, "c [appmc] Number of solutions is: 0*2**0\ns UNSATISFIABLE\ns mc 0\n", "", 0},
	{count, true, "c o [appmc] unused\ns SATISFIABLE\nc s exact arb int 2\n", "", 2},
	{count, true, "c Number of models: 7\nc Final time: 0.01\ns 2\n", "", 2},
	{count, true, "s SATISFIABLE\n" + first + "c Number of solutions found until now: 1\n", "", unknown},
	{count, true, "s SATISFIABLE\n" + first + "c Number of solutions found until now: 1\nc maxsol reached\n", "exit 10", unknown},
	{count, false, atoms + "SATISFIABLE\n", "exit 10", unknown},
	{count, false, atoms + "SATISFIABLE\n", "", unknown},
	{count, false, atoms + "SATISFIABLE\n", "exit 30", 1},
	{count, false, "q = [2, 4, 1, 3];\n----------\n%%%mzn-stat: nSolutions=1\n", "", unknown},
	{count, false, "1 3 0 2\n2 0 3 1\n1 3 0 2\n", "", wrong},
	{count, false, "1 3 0 2\n1 3 0 2\n", "", wrong},
	{all, true, first + second + "s SOLUTIONS 2\n", "exit 20", 2},
	{all, false, "", "echo No solution exists >&2; exit 1", 0},
	{all, false, "", "echo No solution exists >&2; echo Killed >&2", refused},
	{all, true, "1 3 0 2\n2 0 3 1\n", "", 2},
	{all, true, "s UNSATISFIABLE\n", "exit 20", 0},
	{all, true, "s UNKNOWN\n", "", unknown},
	{all, true, "v 1 6 11 16 0\n", "", wrong},
	{all, false, "No solution\n", "exit 1", 0},
	{all, false, "No solution\n", "echo Traceback >&2; exit 1", refused},
	{all, false, "0 solutions\n", "", 0},
	{all, false, "0\n", "", refused},
	{all, false, "2 solutions\n", "", refused},
	{all, false, "1 3 0 2\n2 solutions\n", "", unknown},
	{all, false, "1 3 0 2\nNo solution\n", "", refused},
	{all, false, "q = [2, 4, 1, 3];\n----------\n=====UNKNOWN=====\n", "", unknown},
	{all, false, "1 3 0 2\n", "exit 124", refused},
	{all, false, "1 3 0 2\n0 2 4 1 3\n", "", refused},
	{all, false, "1 3 0 2\n0 2 3 1\n", "", wrong},
}

// outcomeOf returns the number of boards, or what stands for the kind of the error.
func outcomeOf(boards int, err error) int {
	switch {
	case errors.Is(err, decode.ErrWrongModel):
		return wrong
	case errors.Is(err, decode.ErrUnknown):
		return unknown
	case err != nil:
		return refused
	}
	return boards
}

func TestOnlyAWholeAnswerIsTaken(t *testing.T) {
	for _, c := range answers {
		total, err := saying(t, c.cnf, c.output, c.rest).run(t.Context(), board.Problem{N: 4}, c.task, func(board.Board) bool { return true })
		if got := outcomeOf(int(total), err); got != c.want {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

func TestASlowCallerLosesNoBoard(t *testing.T) {
	p := board.Problem{N: 10} // Its boards, written widely, are more than our buffers hold, and fit in the pipe.
	all := testkit.BruteForce(p)
	var output strings.Builder
	for _, b := range all[1:] {
		fmt.Fprintf(&output, "%-66v\n", b.String())
	}
	e, boards := saying(t, false, output.String(), ""), 0
	e.Command[2] = fmt.Sprintf("echo %v; sleep 0.1; %s", all[0], e.Command[2])
	err := e.List(t.Context(), p, func([]board.Board) bool {
		if boards++; boards == 1 {
			time.Sleep(1500 * time.Millisecond)
		}
		return true
	})
	if boards != len(all) || err != nil {
		t.Errorf("%d boards, %v", boards, err)
	}
}

func FuzzAnswer(f *testing.F) {
	for _, c := range answers {
		f.Add(c.output, c.cnf, c.task == count)
	}
	p := board.Problem{N: 4}
	cnf, _ := encode.New(p, encode.Options{})
	f.Fuzz(func(t *testing.T, output string, withCNF, counting bool) {
		a := answer{problem: p, task: map[bool]task{true: count, false: all}[counting], checker: board.NewChecker(p), stop: func() {}}
		a.yield = func(b board.Board) bool {
			if !b.Solves(p) {
				t.Errorf("it passed on %v", b)
			}
			return true
		}
		if withCNF {
			a.cnf = cnf
		}
		a.read(strings.NewReader(output), func() {})
		if total, err := a.claim(); err == nil && (!counting && total != a.boards || strings.TrimSpace(output) == "") {
			t.Errorf("the total is %d, with %d boards", total, a.boards)
		}
	})
}

// A model that knows only blocked squares, as the published ones do, reads what we write for any problem.
func TestRealSystemsReadOurInstances(t *testing.T) {
	models := map[string]string{
		"blocked.mzn": `include "alldifferent.mzn"; int: n; int: m; array[1..m] of int: row; array[1..m] of int: col; array[1..n] of var 1..n: q;
			constraint alldifferent(q) /\ alldifferent([q[i]+i | i in 1..n]) /\ alldifferent([q[i]-i | i in 1..n]) /\ forall(i in 1..m)(q[row[i]] != col[i]);`,
		"blocked.lp": `1 { queen(R,C) : num(C) } 1 :- num(R). :- queen(R,C), block(R,C). #show queen/2.
			:- queen(R,C), queen(S,C), R < S. :- queen(R,C), queen(S,D), R < S, S-R = |C-D|.`,
	}
	for name, command := range map[string]string{"blocked.mzn": "minizinc -a {dzn}", "blocked.lp": "clingo 0 {asp}"} {
		path, words := filepath.Join(t.TempDir(), name), strings.Fields(command)
		if _, err := exec.LookPath(words[0]); err != nil {
			testkit.Missing(t, "the program "+words[0])
		}
		if err := os.WriteFile(path, []byte(models[name]), 0o600); err != nil {
			t.Fatal(err)
		}
		p := board.Problem{N: 8, Queens: []board.Square{{Row: 0, Col: 3}}, Blocked: []board.Square{{Row: 1, Col: 1}}, Diagonals: []board.Diagonal{{Index: 3}, {Rising: true, Index: 12}}}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		e := Engine{Program: Program{Command: append(words, path)}, Formulas: new(formula.Maker)}
		total, err := e.run(ctx, p, all, func(board.Board) bool { return true })
		if cancel(); err != nil || total == 0 || int(total) != len(testkit.BruteForce(p)) {
			t.Errorf("%s: %d boards, %v", command, total, err)
		}
	}
}
